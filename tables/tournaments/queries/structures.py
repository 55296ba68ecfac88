"""The structures that a host can choose from."""

from typing import NamedTuple

from django.utils.translation import gettext

from engine.tournament import Level
from engine.tournament.presets import PRESETS
from tables.models import SavedStructure


class OfferedStructure(NamedTuple):
    name: str
    starting_stack: int
    levels: tuple[Level, ...]
    big_blind_ante: bool = True


def offered_structures() -> dict[str, OfferedStructure]:
    """The presets, and then those that the operator has saved."""
    offers = {
        key: OfferedStructure(gettext(preset.name), preset.starting_stack, preset.levels)
        for key, preset in PRESETS.items()
    }
    for saved in SavedStructure.objects.order_by("name"):
        offers[f"saved-{saved.pk}"] = OfferedStructure(
            saved.name, saved.starting_stack, saved.levels, saved.big_blind_ante
        )
    return offers
