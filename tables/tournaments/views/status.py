"""What the pages keep asking for. The part that is the same for everyone comes from the tournament's own row."""

from itertools import dropwhile, islice
from typing import Any

from engine.tournament import Stage, levels
from tables.models import Deal, Player, Tournament
from tables.play.uptime import BREAK_MS
from tables.shared import clock
from tables.tournaments.actions import deals
from tables.tournaments.actions.locking import TICK_MS
from tables.tournaments.queries import standings
from tables.tournaments.queries.standings import Standing
from tables.tournaments.wording import DEAL_METHODS, money

# Pages ask less often in a larger field, so that one for each entrant comes to so many requests a second.
PULSES_A_SECOND = 125
PAGES_A_SECOND = 20
STAGES_AHEAD = 6  # The countdown runs on through these by itself.
TOP_PRIZES = 9

Facts = dict[str, Any]


def pulse(event: Tournament, deal: Deal | None) -> Facts:
    now, prizes = clock.now(), event.prizes
    silence = max(now - event.clocked_at, 0)
    is_held = event.is_paused or event.format.manual or bool(deal and deal.lapses_at)
    is_ticking = event.status == Tournament.Status.RUNNING and not is_held and silence <= TICK_MS + BREAK_MS
    coming = dropwhile(lambda stage: stage.ends <= event.played, levels.stages(event.format.levels))
    next_place = min(max(event.remaining, 1), len(prizes))
    return {
        "now": now,
        "status": event.status,
        "starts_at": event.starts_at and round(event.starts_at.timestamp() * 1000),
        "starts_with": event.format.max_entrants if event.format.sit_and_go else None,
        "paused": event.is_paused,
        "ticking": is_ticking,
        "played": event.played + (silence if is_ticking else 0),
        "stages": [_stage(stage) for stage in islice(coming, STAGES_AHEAD)],
        "hand_for_hand": event.is_hand_for_hand,
        "takes_entries": event.takes_entries,
        "entrants": event.entrants,
        "remaining": event.remaining,
        "average": event.chips_in_play // event.remaining if event.remaining else event.format.starting_stack,
        "pool": money(event, event.prize_pool),
        "paid": len(prizes),
        "prizes": [money(event, prize) for prize in prizes[:TOP_PRIZES] if prize],
        "next_prize": {"place": next_place, "amount": money(event, prizes[next_place - 1])},
        "winners": standings.winners(event),
        "pulse_ms": max(1500, 1000 * event.entrants // PULSES_A_SECOND),
        "page_ms": _page_ms(event.entrants),
    }


def own_pulse(event: Tournament, player: Player | None) -> Facts:
    """For a table's page."""
    deal, standing = standings.pending_deal(event), standings.standing_of(event, player)
    has_seat = standing is not None and standing.entry.table is not None
    elsewhere = None if has_seat else standings.open_tables(event).first()
    return pulse(event, deal) | {
        "me": standing and own_part(event, standing),
        "page_ms": _page_ms(event.remaining if has_seat else event.entrants),
        "is_host": player is not None and player.pk == event.owner_id,
        "deal": deal and _deal(event, deal),
        "elsewhere": elsewhere and {"name": elsewhere.name, "url": elsewhere.get_absolute_url()},
    }


def own_part(event: Tournament, standing: Standing) -> Facts:
    entry, rules = standing.entry, event.format
    is_in = entry.table is not None and not entry.is_removed
    may_re_enter = entry.place and not entry.is_removed and event.takes_entries and entry.re_entries < rules.re_entries
    may_rebuy = is_in and event.sells_rebuys and entry.rebuys < rules.rebuys
    may_add_on = is_in and event.sells_add_ons and not entry.has_add_on

    def offer(chips: int, price: int) -> Facts:
        return {"chips": chips, "price": money(event, price)}

    return {
        "table": entry.table and {"name": entry.table.name, "url": entry.table.get_absolute_url()},
        "rank": standing.rank,
        "place": entry.place,
        "re_entries": entry.re_entries,
        "removed": entry.is_removed,
        "prize": money(event, standing.prize) if standing.prize else None,
        "bounties": money(event, entry.bounties) if entry.bounties else None,
        "re_entry": offer(rules.starting_stack, rules.entry_price) if may_re_enter else None,
        "rebuy": offer(rules.starting_stack, rules.buy_in) if may_rebuy else None,
        "add_on": offer(rules.add_on_chips, rules.add_on_price) if may_add_on else None,
        "may_deal": is_in and deals.is_possible(event),
    }


def _page_ms(askers: int) -> int:
    return max(3000, 1000 * askers // PAGES_A_SECOND)


def _stage(stage: Stage) -> Facts:
    level = stage.level
    blinds = {"small_blind": level.small_blind, "big_blind": level.big_blind, "ante": level.ante}
    return {"number": stage.number, "is_break": stage.is_break, "starts": stage.starts, "ends": stage.ends, **blinds}


def _deal(event: Tournament, deal: Deal) -> Facts:
    shares = sorted(deal.amounts.items(), key=lambda share: -share[1])
    return {
        "id": deal.pk,
        "method": DEAL_METHODS[deal.method],
        "by": deal.proposed_by.username,
        "lapses_at": deal.lapses_at,
        "shares": [
            {"player": who, "amount": money(event, share), "agreed": who in deal.agreed} for who, share in shares
        ],
    }
