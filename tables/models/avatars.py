"""The faces and colours that a player's avatar is made of."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

# Players store these names. Every emoji is from Unicode 9 or earlier, so that old phones can draw it.
FACES = {
    "fox": ("🦊", _("Fox")),
    "panda": ("🐼", _("Panda")),
    "frog": ("🐸", _("Frog")),
    "lion": ("🦁", _("Lion")),
    "owl": ("🦉", _("Owl")),
    "octopus": ("🐙", _("Octopus")),
    "cat": ("🐱", _("Cat")),
    "dog": ("🐶", _("Dog")),
    "koala": ("🐨", _("Koala")),
    "tiger": ("🐯", _("Tiger")),
    "penguin": ("🐧", _("Penguin")),
    "rabbit": ("🐰", _("Rabbit")),
    "bear": ("🐻", _("Bear")),
    "unicorn": ("🦄", _("Unicorn")),
    "turtle": ("🐢", _("Turtle")),
    "wolf": ("🐺", _("Wolf")),
    "shark": ("🦈", _("Shark")),
    "fish": ("🐟", _("Fish")),
    "whale": ("🐳", _("Whale")),
    "cowboy": ("🤠", _("Cowboy")),
    "ghost": ("👻", _("Ghost")),
    "alien": ("👽", _("Alien")),
    "crown": ("👑", _("Crown")),
    "clover": ("🍀", _("Clover")),
}
# A default is one of the first faces. It is never a shark, a fish or a whale, which say how well somebody plays.
DEFAULT_FACES = list(FACES)[:16]
# static/css/shared/layout.css has a shade for each.
COLOURS = {
    "green": _("Green"),
    "blue": _("Blue"),
    "red": _("Red"),
    "gold": _("Gold"),
    "purple": _("Purple"),
    "teal": _("Teal"),
    "pink": _("Pink"),
}


class Avatar(NamedTuple):
    face: str
    colour: str

    @property
    def emoji(self) -> str:
        return FACES[self.face][0]


def avatar_of(player_id: int, face: str, colour: str) -> Avatar:
    """Fills in what the player has not chosen from their id, so that friends who join together look different."""
    return Avatar(face or DEFAULT_FACES[player_id % len(DEFAULT_FACES)], colour or [*COLOURS][player_id % len(COLOURS)])
