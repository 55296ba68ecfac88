"""A tournament's status, as its pages fetch it. The part that is the same for everyone comes from the tournament's own
row.
"""

from itertools import dropwhile, islice
from typing import Any

from engine.tournament import Stage, levels
from tables.access.tournaments import hosts_tournament
from tables.models import Deal, Player, Tournament
from tables.play.uptime import BREAK_MS
from tables.shared import clock
from tables.tournaments.actions.locking import TICK_MS
from tables.tournaments.queries import standings
from tables.tournaments.queries.standings import RankedEntry
from tables.tournaments.rebuy_rules import (
    add_on_refusal,
    re_entry_refusal,
    rebuy_refusal,
    seat_refusal,
    undecided_on_re_entry,
)
from tables.tournaments.wallet_rules import bank_chips_refusal
from tables.tournaments.wording import money, why_paused

# Pages fetch less often in a larger tournament, so that all the entrants together make at most about this many requests
# a second.
STATUS_REQUESTS_A_SECOND = 125
PAGES_A_SECOND = 20
STAGES_AHEAD = 6  # The page's countdown moves through this many levels and breaks without fetching again.
TOP_PRIZES = 9
DEAL_METHODS = {"icm": "ICM", "chips": "chip count"}  # The page has a sentence for each.

Facts = dict[str, Any]


def public_status(tournament: Tournament, deal: Deal | None, stages_ahead: int = STAGES_AHEAD) -> Facts:
    now, prizes = clock.now(), tournament.prizes
    silence = max(now - tournament.clocked_at, 0)
    is_ticking = tournament.is_clock_running and not (deal and deal.lapses_at) and silence <= TICK_MS + BREAK_MS
    coming = dropwhile(lambda stage: stage.ends <= tournament.played, levels.stages(tournament.format.levels))
    next_place = min(max(tournament.remaining, 1), len(prizes))
    return {
        "now": now,
        "status": tournament.status,
        "starts_at": tournament.starts_at and round(tournament.starts_at.timestamp() * 1000),
        "starts_with": tournament.format.max_entrants if tournament.format.sit_and_go else None,
        "paused": tournament.pause_reason is not None,
        "pause_reason": tournament.pause_reason,
        "why_paused": why_paused(tournament),
        "awaits_re_entry": tournament.awaits_re_entry,
        "ticking": is_ticking,
        "played": tournament.played + (silence if is_ticking else 0),
        "stages": [_stage(stage) for stage in islice(coming, stages_ahead)],
        "hand_for_hand": tournament.is_hand_for_hand,
        "takes_entries": tournament.takes_entries,
        "entrants": tournament.entrants,
        "remaining": tournament.remaining,
        "average": tournament.chips_in_play // tournament.remaining
        if tournament.remaining
        else tournament.format.starting_stack,
        "pool": money(tournament, tournament.prize_pool),
        "paid": len(prizes),
        "prizes": [money(tournament, prize) for prize in prizes[:TOP_PRIZES] if prize],
        "next_prize": {"place": next_place, "amount": money(tournament, prizes[next_place - 1])},
        "winners": standings.winners(tournament),
        "pulse_ms": max(1500, 1000 * tournament.entrants // STATUS_REQUESTS_A_SECOND),
        "page_ms": _page_ms(tournament.entrants),
    }


def own_status(tournament: Tournament, player: Player | None) -> Facts:
    """Returns the status with the viewer's own entry, for a table's page."""
    deal, standing = standings.pending_deal(tournament), standings.standing_of(tournament, player)
    has_seat = standing is not None and standing.entry.table is not None
    elsewhere = None if has_seat else standings.open_tables(tournament).first()
    return public_status(tournament, deal) | {
        "me": standing and own_part(tournament, standing),
        "page_ms": _page_ms(tournament.remaining if has_seat else tournament.entrants),
        "is_host": hosts_tournament(tournament, player),
        "deal": deal and _deal(tournament, deal),
        "elsewhere": elsewhere and {"name": elsewhere.name, "url": elsewhere.get_absolute_url()},
    }


def own_part(tournament: Tournament, standing: RankedEntry) -> Facts:
    entry, rules = standing.entry, tournament.format

    def offer(chips: int, price: int) -> Facts:
        return {"chips": chips, "price": money(tournament, price)}

    return {
        "table": entry.table and {"name": entry.table.name, "url": entry.table.get_absolute_url()},
        "rank": standing.rank,
        "place": entry.place,
        "re_entries": entry.re_entries,
        "removed": entry.is_removed,
        "prize": money(tournament, standing.prize) if standing.prize else None,
        "bounties": money(tournament, entry.bounties) if entry.bounties else None,
        "re_entry": None if re_entry_refusal(tournament, entry) else offer(rules.starting_stack, rules.entry_price),
        "is_awaited": tournament.awaits_re_entry and undecided_on_re_entry(tournament).filter(pk=entry.pk).exists(),
        "rebuy": None if rebuy_refusal(tournament, entry) else offer(rules.starting_stack, rules.buy_in),
        "add_on": None if add_on_refusal(tournament, entry) else offer(rules.add_on_chips, rules.add_on_price),
        "may_deal": not seat_refusal(entry) and tournament.allows_deal and not bank_chips_refusal(tournament),
    }


def _page_ms(askers: int) -> int:
    return max(3000, 1000 * askers // PAGES_A_SECOND)


def _stage(stage: Stage) -> Facts:
    level = stage.level
    blinds = {"small_blind": level.small_blind, "big_blind": level.big_blind, "ante": level.ante}
    return {"number": stage.number, "is_break": stage.is_break, "starts": stage.starts, "ends": stage.ends, **blinds}


def _deal(tournament: Tournament, deal: Deal) -> Facts:
    shares = sorted(deal.amounts.items(), key=lambda share: -share[1])
    return {
        "id": deal.pk,
        "method": DEAL_METHODS[deal.method],
        "by": deal.proposed_by.username,
        "lapses_at": deal.lapses_at,
        "shares": [
            {"player": who, "amount": money(tournament, share), "agreed": who in deal.agreed} for who, share in shares
        ],
    }
