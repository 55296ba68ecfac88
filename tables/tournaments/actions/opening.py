"""Opening a tournament, and changing its terms before it starts."""

from dataclasses import fields
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from engine import codec
from engine.errors import Illegal
from engine.tournament import Format
from tables.models import NightId, Player, Tournament
from tables.shared import clock, topics
from tables.shared.transactions import advisory_lock
from tables.tournaments.actions import cashier, seating
from tables.tournaments.actions.announcements import announce
from tables.tournaments.commands import Edit
from tables.tournaments.wallet_rules import bank_chips_refusal

MAX_OPEN_TOURNAMENTS_A_HOST = 20
MAX_PUBLIC_TOURNAMENTS_A_HOST = 5
MAX_PUBLIC_TOURNAMENTS_A_GUEST = 2


@transaction.atomic
def open_tournament(
    owner: Player | None,
    name: str,
    rules: Format,
    *,
    kind: str = Tournament.Kind.HOME,
    is_public: bool = False,
    starts_at: datetime | None = None,
) -> Tournament:
    if owner is not None:
        _check_open_limit(owner)
        if is_public:
            _check_public_limit(owner)
    _check_decimals(kind, rules)
    tournament = Tournament.objects.create(
        owner=owner,
        name=name,
        kind=kind,
        is_public=is_public,
        stored_format=codec.dump(rules),
        starts_at=starts_at,
        due_at=round(starts_at.timestamp() * 1000) if starts_at else None,
    )
    if is_public:
        topics.changed(topics.PUBLIC_GAMES)
    elif owner:
        topics.changed(topics.games_of(owner.pk))
    return tournament


def edit(tournament: Tournament, command: Edit) -> None:
    _check_edit(tournament, command)
    before, rules = tournament.format, command.rules
    terms = {
        "name": command.title,
        "kind": command.kind,
        "is_public": command.is_public,
        "starts_at": command.starts_at,
    }
    changed = [name for name, value in terms.items() if getattr(tournament, name) != value]
    changed += [field.name for field in fields(Format) if getattr(before, field.name) != getattr(rules, field.name)]
    if not changed:
        return
    announce(tournament, "edit", command.by, changed=changed)
    _reprice(tournament, command)
    for name, value in terms.items():
        setattr(tournament, name, value)
    tournament.stored_format, tournament.format = codec.dump(rules), rules
    tournament.idle_since = clock.as_datetime(clock.now())
    tournament.remaining = tournament.entrants = tournament.entries.update(stack=rules.starting_stack)
    tournament.prize_pool = tournament.entrants * rules.buy_in
    tournament.chips_in_play = tournament.entrants * rules.starting_stack
    topics.changed(topics.PUBLIC_GAMES, topics.listing_of(NightId(tournament=tournament.pk)))
    if rules.sit_and_go and tournament.entrants == rules.max_entrants:
        seating.start(tournament)


def _reprice(tournament: Tournament, command: Edit) -> None:
    """Nobody is charged a price that they have not agreed to, so a higher one refunds and withdraws every entry."""
    old, new = tournament.format.entry_price, command.rules.entry_price
    entries = list(tournament.entries.select_related("player"))
    if new == old or not entries:
        return
    prices = {"old": old, "new": new, "decimals": command.rules.decimals}
    if new < old:
        cashier.refund_down_to(tournament, entries, new)
        announce(tournament, "price_cut", command.by, **prices)
    else:
        cashier.refund(tournament, entries)
        tournament.entries.all().delete()
        announce(tournament, "price_rise", command.by, withdrawn=[entry.player_id for entry in entries], **prices)


def _check_edit(tournament: Tournament, command: Edit) -> None:
    rules = command.rules
    if tournament.status != Tournament.Status.REGISTERING:
        raise Illegal("already_started", _("A tournament cannot be edited once it has started."))
    _check_decimals(command.kind, rules)
    if (command.kind, rules.decimals) != (
        tournament.kind,
        tournament.format.decimals,
    ) and tournament.transfers.exists():
        message = _("Entries have been paid, so what the tournament is played for cannot change. Open another one.")
        raise Illegal("bad_setting", message, field="kind")
    if rules.entry_price <= tournament.format.entry_price:  # Otherwise every entry is about to be withdrawn.
        if rules.max_entrants < tournament.entrants:
            message = _("%(count)s have registered already. Remove some of them first.")
            raise Illegal("bad_setting", message % {"count": tournament.entrants}, field="max_entrants")
        if refusal := bank_chips_refusal(tournament):
            raise refusal
    if command.is_public and not tournament.is_public and tournament.owner:
        _check_public_limit(tournament.owner)


def _check_decimals(kind: str, rules: Format) -> None:
    if kind == Tournament.Kind.HOUSE and rules.decimals:
        raise Illegal("bad_setting", _("Wallets hold whole chips only."), field="decimals")


def _check_open_limit(owner: Player) -> None:
    if _count_open(owner) >= MAX_OPEN_TOURNAMENTS_A_HOST:
        message = _("You have %(count)s tournaments under way. Finish or cancel one first.")
        most = MAX_OPEN_TOURNAMENTS_A_HOST
        raise Illegal("too_many_tournaments", message % {"count": most}, maximum=most)


def _check_public_limit(owner: Player) -> None:
    most = MAX_PUBLIC_TOURNAMENTS_A_GUEST if owner.is_guest else MAX_PUBLIC_TOURNAMENTS_A_HOST
    if _count_open(owner, is_public=True) >= most:
        message = _("A host can have %(count)s tournaments on the front page at once. Share this one by its link.")
        raise Illegal("too_many_tournaments", message % {"count": most}, maximum=most)


def _count_open(owner: Player, **filters: bool) -> int:
    """The lock lasts until the commit, so that requests that come together count each other's tournaments."""
    advisory_lock(f"tournaments of {owner.pk}")
    return owner.own_tournaments.filter(ended_at=None, **filters).count()
