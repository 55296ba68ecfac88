"""The steps of a night in person, in words."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.tournament import levels
from tables.clubs.amounts import money
from tables.models import InPersonGame, InPersonStep
from tables.tournaments.wording import span

_SENTENCES = {
    "buy_in": gettext_lazy("%(name)s bought in for %(amount)s."),
    "earlier_buy_in": gettext_lazy("%(name)s had also bought in for %(amount)s."),
    "cash_out": gettext_lazy("%(name)s cashed out %(amount)s."),
    "enter": gettext_lazy("%(name)s entered."),
    "re_enter": gettext_lazy("%(name)s entered again."),
    "withdraw": gettext_lazy("%(name)s withdrew."),
    "rebuy": gettext_lazy("%(name)s took a rebuy."),
    "add_on": gettext_lazy("%(name)s took the add-on."),
    "knock_out": gettext_lazy("%(name)s went out."),
    "move": gettext_lazy("%(name)s moved to balance the tables."),
    "draw": gettext_lazy("The seats were drawn."),
    "start": gettext_lazy("The tournament started."),
    "pause": gettext_lazy("The clock was paused."),
    "resume": gettext_lazy("The clock was started again."),
    "deal": gettext_lazy("The players made a deal."),
}


def sentence(game: InPersonGame, step: InPersonStep, names: Mapping[int, str]) -> str:
    facts, words = step.facts, str(_SENTENCES.get(step.kind))
    parts = {"name": names.get(step.member_id or 0), "amount": money(facts.get("cents", 0))}
    if step.kind == "set_clock":
        stage = levels.stage_at(game.format.levels, facts["played"])
        parts = {"level": str(stage.number), "left": span(max((stage.ends - facts["played"]) // 1000, 1))}
        words = (
            _("The clock was set to the break after level %(level)s, with %(left)s left.")
            if stage.is_break
            else _("The clock was set to level %(level)s, with %(left)s left.")
        )
    elif facts.get("corrects"):
        words = _("%(name)s's cash-out was changed to %(amount)s.")
    elif facts.get("winners"):
        parts["winners"] = ", ".join(names[winner] for winner in facts["winners"])
        words = _("%(name)s was knocked out by %(winners)s.")
    remarks = [
        facts.get("is_tied") and _("They tied with the player who went out before."),
        facts.get("is_exception") and _("A host allowed it as an exception."),
    ]
    return " ".join([words % parts, *filter(None, remarks)])


def seat_changes(step: InPersonStep, names: Mapping[int, str]) -> list[str]:
    """A draw for the whole field is left out, because the tables on the page show it."""
    seats = [] if step.kind in ("draw", "start") else sorted(step.facts.get("seats", ()), key=lambda each: each[1:])
    words = _("%(name)s goes to table %(table)d, seat %(seat)d.")
    return [words % {"name": names[member], "table": table, "seat": seat} for member, table, seat in seats]
