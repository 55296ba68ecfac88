"""The structures that a host can choose from."""

from typing import NamedTuple

from engine.tournament import Level
from engine.tournament.presets import PRESETS
from tables.models import SavedStructure


class Offer(NamedTuple):
    name: str
    starting_stack: int
    levels: tuple[Level, ...]
    big_blind_ante: bool = True


def offered_structures() -> dict[str, Offer]:
    """The presets, and then those that the operator has saved."""
    offers = {key: Offer(preset.name, preset.starting_stack, preset.levels) for key, preset in PRESETS.items()}
    for saved in SavedStructure.objects.order_by("name"):
        offers[f"saved-{saved.pk}"] = Offer(saved.name, saved.starting_stack, saved.levels, saved.big_blind_ante)
    return offers
