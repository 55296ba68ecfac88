"""Quick reactions, which show for a moment at the sender's seat and are never stored."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.errors import Illegal, Malformed
from tables.access.tables import chat_refusal
from tables.models import Player
from tables.play.snapshots import load
from tables.shared import broadcast, clock, redis_client, throttles
from tables.shared.protocol import ReactionMessage

REACTIONS = {
    "thumbs_up": ("👍", gettext_lazy("Thumbs up")),
    "applause": ("👏", gettext_lazy("Applause")),
    "laugh": ("😂", gettext_lazy("Laughing")),
    "wow": ("😮", gettext_lazy("Surprised")),
    "think": ("🤔", gettext_lazy("Thinking")),
    "cry": ("😭", gettext_lazy("Crying")),
}
ID_SECONDS = 600


def react(table_id: int, player: Player, reaction: str, command_id: str) -> None:
    if reaction not in REACTIONS:
        message = _("A reaction is one of these: %(names)s.") % {"names": ", ".join(REACTIONS)}
        raise Malformed("bad_field", message, field="reaction")
    if refusal := chat_refusal(table_id, player, clock.as_datetime(clock.now())):
        raise refusal
    if load(table_id).state.seat_of(player.person.id) is None:
        raise Illegal("not_seated", _("A reaction shows at your seat, so take a seat first."))
    used_id = f"reaction:{table_id}:{player.pk}:{command_id}"
    if redis_client.recall(used_id):
        raise Illegal("duplicate", _("That reaction has been sent already."))
    throttles.REACTIONS.spend(player.pk)
    redis_client.remember(used_id, True, ID_SECONDS)
    broadcast.to_table(table_id, ReactionMessage(type="reaction", player=player.person.id, reaction=reaction))
