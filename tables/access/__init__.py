"""Every answer to "may this player see or do that?", for pages, the API, sockets, exports and the admin.

Being staff gives no right to any game's link, ledger or cards. An `access_` function returns what was asked for, or
raises `Http404`, so that what is hidden looks like what does not exist. Which cards a viewer sees within a hand, and
which commands a table takes from whom, are rules of the game and so are the engine's.
"""

import hashlib
from collections.abc import Collection
from datetime import datetime

from django.db.models import CharField, Exists, F, Func, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.http import Http404
from django.utils.translation import gettext as _

from engine import table as engine
from engine.errors import Illegal
from tables.models import (
    Account,
    Admission,
    Claim,
    Entry,
    Hand,
    Merge,
    NightId,
    Player,
    Share,
    SiteRules,
    Table,
    Token,
    Tournament,
)
from tables.models.clubs import Club, Member
from tables.models.hands import EVERYONE
from tables.models.identifiers import as_id, as_key
from tables.models.settling import combined_with
from tables.models.tournaments import TOURNAMENT_DATE


class ShutOut(Http404):
    """The viewer would have been let in, had a host not removed them. A page may tell them so."""

    def __init__(self, night: NightId) -> None:
        super().__init__(_("A host has removed you from this game."))
        self.night = night


# Tokens


def may_play(token: Token | None) -> bool:
    """A browser's session has no token, and may always play."""
    return token is None or token.can_play


def card_viewer(player: Player | None, token: Token | None) -> str | None:
    """Returns the player whose hole cards a live view shows. A read-only token gets a spectator's view."""
    return player.person.id if player and may_play(token) else None


def key_for(game: Table | Tournament, token: Token | None) -> str:
    """A key is enough to sit down, so a read-only token gets empty text in place of a private game's key."""
    is_public = game.is_public or (isinstance(game, Table) and game.tournament and game.tournament.is_public)
    return game.key if is_public or may_play(token) else ""


# Tables


def access_table(key: str, viewer: Player | None, current: Table | None = None) -> Table:
    """Anyone with a table's link may open it. A replaced link still works for its seated and waiting players and hosts.

    A caller that has already read the table with this key passes it as `current`.
    """
    key = key.lower()
    table = current or Table.objects.filter(key=key).first()
    if table is None and viewer is not None:
        is_known = Q(insiders__contains=[viewer.pk]) | Q(shut_out__contains=[viewer.pk])
        table = Table.objects.filter(is_known, former_keys__contains=[key]).first()
    if table is None:
        raise Http404("There is no table at this link.")
    if viewer and viewer.pk in table.shut_out and (key != table.key or table.state().seat_of(viewer.person.id) is None):
        raise ShutOut(NightId.of(table))
    # A table that takes no more commands has not been told whom its tournament has removed since.
    if table.tournament_id and (table.is_closed or table.is_halted) and _is_shut_out_of([NightId.of(table)], viewer):
        raise ShutOut(NightId.of(table))
    return table


def is_shut_out(shut_out: Collection[str], viewer: Player | None, seated: Collection[str]) -> bool:
    """For an open socket. A removed player stays until the hand that they are in has ended."""
    return viewer is not None and viewer.person.id in shut_out and viewer.person.id not in seated


def access_home_game(key: str, viewer: Player | None) -> Table:
    table = access_table(key, viewer)
    if table.kind != Table.Kind.HOME:
        raise Http404("This is not a home game.")
    return table


def access_table_by_key_or_id(name: str, viewer: Player) -> Table:
    """Ids can be guessed, so an id finds only a table that the viewer may list."""
    try:
        if (pk := as_id(name)) is None:
            return access_table(as_key(name), viewer)
        return visible_tables(viewer).get(pk=pk)
    except (Http404, Table.DoesNotExist):
        raise Http404("There is no such table.") from None


def visible_tables(viewer: Player) -> QuerySet[Table]:
    """Returns the public tables, and the private ones whose current link the viewer has been given."""
    link = Concat(Value("."), Cast(OuterRef("former_keys__len"), CharField()))
    by_this_link = Q(audience__endswith=link) | Q(audience__contains=Concat(link, Value("-")))
    admitted = Exists(Admission.objects.filter(by_this_link, player=viewer, table=OuterRef("pk")))
    inside = Q(insiders__contains=[viewer.pk]) | Q(tournament__in=visible_tournaments(viewer))
    return Table.objects.filter(Q(is_public=True) | inside | admitted).exclude(shut_out__contains=[viewer.pk])


def insiders(state: engine.TableState) -> list[int]:
    """Returns the players who are sent a table's new link: its hosts, and anyone seated or waiting who is not being
    removed.
    """
    seated = [seat.player for seat in state.seats if seat and not seat.bot and not seat.removed]
    return sorted(map(int, {*seated, *state.hosts, *[waiter.player for waiter in state.waiting]}))


def watchers(state: engine.TableState) -> list[int] | None:
    """The hosts and the players who have bought in, if the table allows no spectators. Otherwise None."""
    if not (state.next_settings or state.settings).no_spectators:
        return None
    playing = [seat.player for seat in state.seats if seat and not seat.bot and not seat.reserved]
    return sorted(map(int, {*playing, *state.hosts}))


def may_watch(watchers: Collection[int] | None, viewer: Player | None) -> bool:
    return watchers is None or (viewer is not None and viewer.pk in watchers)


def chat_refusal(table_id: int, player: Player, now: datetime) -> Illegal | None:
    """It reads the database again, because `player` is as old as their socket."""
    table = Table.objects.only("shut_out", "muted", "watchers", "tournament").get(pk=table_id)
    game = table.tournament or table  # A tournament's closed tables do not follow its lists.
    if Player.objects.filter(pk=player.pk, muted_until__gt=now).exists():
        return Illegal("muted", "Whoever runs this site has muted you. You can still play.")
    if player.pk in game.shut_out:
        return Illegal("removed", _("A host has removed you from this game."))
    if player.pk in game.muted:
        return Illegal("muted", _("A host has muted you. You can still play."))
    if not may_watch(table.watchers, player):
        return Illegal("no_spectators", _("Only seated players can chat at this table."))
    return None


def may_know_table_link(table: Table, viewer: Player | None, key: str = "") -> bool:
    """`key` is the one that the viewer came by. Whoever once bought in may know the link until it is replaced."""
    if viewer is not None and viewer.pk in table.shut_out:
        return False
    if key.lower() == table.key or viewer is None:
        return key.lower() == table.key
    return viewer.pk in table.insiders or (not table.former_keys and table.accounts.filter(player=viewer).exists())


def hosts_table(state: engine.TableState, viewer: Player | None) -> bool:
    return viewer is not None and viewer.person.id in state.hosts


# Tournaments


def access_tournament(key: str, viewer: Player | None) -> Tournament:
    """Anyone with a tournament's link may open it. A replaced link still works for its entrants and hosts."""
    tournaments, key = Tournament.objects.select_related("owner"), key.lower()
    tournament = tournaments.filter(key=key).first()
    if tournament is None and viewer is not None:
        is_known = Q(pk__in=viewer.entries.values("tournament")) | hosted_by(viewer) | Q(shut_out__contains=[viewer.pk])
        tournament = tournaments.filter(is_known, former_keys__contains=[key]).first()
    if tournament is None:
        raise Http404("There is no tournament at this link.")
    if viewer and viewer.pk in tournament.shut_out:
        raise ShutOut(NightId(tournament=tournament.pk))
    return tournament


def tournament_open_to_anyone(key: str) -> Tournament | None:
    """The tournament at this link if it has shut nobody out, so that the caller need not find out who is asking."""
    return Tournament.objects.filter(key=key.lower(), shut_out=[]).first()


def access_hosted_tournament(key: str, viewer: Player | None) -> Tournament:
    tournament = access_tournament(key, viewer)
    if not hosts_tournament(tournament, viewer):
        raise Http404("You host no tournament at this link.")
    return tournament


def access_home_tournament(key: str, viewer: Player | None) -> Tournament:
    """For its ledger. Without spectators, the link alone is not enough."""
    tournament = access_tournament(key, viewer)
    if tournament.kind != Tournament.Kind.HOME:
        raise Http404("There is no home tournament at this link.")
    if tournament.no_spectators:
        access_ledger(NightId(tournament=tournament.pk), viewer)
    return tournament


def access_tournament_by_key_or_id(name: str, viewer: Player) -> Tournament:
    try:
        if (pk := as_id(name)) is None:
            return access_tournament(as_key(name), viewer)
        return visible_tournaments(viewer).get(pk=pk)
    except (Http404, Tournament.DoesNotExist):
        raise Http404("There is no such tournament.") from None


def visible_tournaments(viewer: Player | None) -> QuerySet[Tournament]:
    """The public tournaments, and those that the viewer hosts or has entered, unless they were removed."""
    if viewer is None:
        return Tournament.objects.filter(is_public=True)
    entered = Entry.objects.filter(player=viewer).values("tournament")
    tournaments = Tournament.objects.filter(Q(is_public=True) | hosted_by(viewer) | Q(pk__in=entered))
    return tournaments.exclude(shut_out__contains=[viewer.pk])


def hosted_by(player: Player) -> Q:
    """A filter for the tournaments that the player hosts or co-hosts."""
    return Q(owner=player) | Q(co_hosts__contains=[player.pk])


def may_know_tournament_link(tournament: Tournament, viewer: Player | None, players: Collection[int], key: str) -> bool:
    """`players` are all who entered, including those who withdrew. `key` is the key in the viewer's request."""
    if viewer is not None and viewer.pk in tournament.shut_out:
        return False
    took_part = viewer is not None and viewer.pk in players
    if took_part and tournament.former_keys:  # Someone who withdrew is not told a new link.
        took_part = tournament.entries.filter(player=viewer).exists()
    return key.lower() == tournament.key or took_part or hosts_tournament(tournament, viewer)


def hosts_tournament(tournament: Tournament, viewer: Player | None) -> bool:
    return viewer is not None and viewer.pk in tournament.host_ids


# Voice calls. Only a browser's session is ever told a call's link, so no token is.


def may_join_call(game: Table | Tournament, viewer: Player | None) -> bool:
    """For a viewer who has the game's link. Anyone has a listed table's, so there they must have bought in."""
    if viewer is None:
        return False
    if isinstance(game, Tournament):
        has_entered = game.entries.filter(player=viewer, is_removed=False).exists
        return game.ended_at is None and (hosts_tournament(game, viewer) or has_entered())
    if game.is_closed or viewer.pk in game.shut_out:
        return False
    state = game.state()
    is_playing = any(
        seat.player == viewer.person.id and not (seat.reserved or seat.removed) for _number, seat in state.occupied()
    )
    return is_playing or hosts_table(state, viewer) or (not game.is_public and may_watch(game.watchers, viewer))


def may_pin_call(game: Table | Tournament, viewer: Player) -> bool:
    if isinstance(game, Tournament):
        return game.ended_at is None and hosts_tournament(game, viewer)
    return not game.is_closed and hosts_table(game.state(), viewer)


# Ledgers. A game's link opens its own ledger, by `access_home_game` or `access_home_tournament`.


def nights_of(player: Player) -> list[NightId]:
    """The nights that the player hosts, is in, ever bought into or was merged in. Open ones come first, and then the
    latest.
    """
    merged = Merge.objects.filter(Q(source=player) | Q(target=player))
    bought_in = Account.objects.filter(player=player, kind=Account.Kind.RESULT)
    tables = Table.objects.filter(
        Q(insiders__contains=[player.pk])
        | Exists(bought_in.filter(table=OuterRef("pk")))
        | Q(pk__in=merged.values_list(Func("table_ids", function="unnest"))),
        kind=Table.Kind.HOME,
    )
    tournaments = Tournament.objects.filter(
        hosted_by(player)
        | Exists(Entry.objects.filter(player=player, tournament=OuterRef("pk")))
        | Exists(bought_in.filter(tournament=OuterRef("pk")))
        | Q(pk__in=merged.values_list(Func("tournament_ids", function="unnest"))),
        kind=Tournament.Kind.HOME,
    )
    rows = [
        *tables.values_list(~F("is_closed"), "opened_at", "pk", Value(0)),
        *tournaments.annotate(is_open=Q(ended_at=None)).values_list("is_open", TOURNAMENT_DATE, Value(0), "pk"),
    ]
    return [NightId(table, tournament) for _, _, table, tournament in sorted(rows, reverse=True)]


def access_ledger(night: NightId, viewer: Player | None) -> NightId:
    """By its id, a ledger opens only for someone with a part in that night or in one that is settled with it.

    What they then see of it is for `may_read_results` and `may_read_settle_up` to say.
    """
    own = set(nights_of(viewer)) if viewer else set()
    if night not in own and not (own and may_read_settle_up(combined_with([night]), viewer, by_link=False)):
        raise Http404("There is no such game among yours.")
    return night


def access_ledger_by_table_link(key: str, viewer: Player | None) -> NightId:
    """Without spectators, the link alone is not enough."""
    table = access_home_game(key, viewer)
    night = NightId(table=table.pk)
    return night if may_watch(table.watchers, viewer) else access_ledger(night, viewer)


def may_read_results(night: NightId, viewer: Player | None) -> bool:
    """A removed player reads only their own line."""
    return not _is_shut_out_of([night], viewer)


def may_read_settle_up(nights: Collection[NightId], viewer: Player | None, *, by_link: bool = True) -> bool:
    """`nights` are settled together. One night's link does not open the books of the others.

    Someone who was removed from any of them reads only what they owe or are owed, and records no payment.
    """
    has_part = (by_link and len(nights) == 1) or (viewer is not None and not set(nights).isdisjoint(nights_of(viewer)))
    return has_part and not _is_shut_out_of(nights, viewer)


def may_mark_payment(hosts: Collection[int], viewer: Player | None, payer: int, payee: int) -> bool:
    return viewer is not None and (viewer.pk in hosts or viewer.pk in (payer, payee))


def hosts_of(game: Table | Tournament) -> list[int]:
    return game.host_ids if isinstance(game, Tournament) else list(map(int, game.state().hosts))


def may_know_link(game: Table | Tournament, player: Player) -> bool:
    """For a player who has taken part in the game."""
    if isinstance(game, Table):
        return may_know_table_link(game, player)
    return may_know_tournament_link(game, player, [player.pk], "")


def may_answer_claim(hosts: Collection[int], viewer: Player | None, claim: Claim, *, confirms: bool) -> bool:
    """Only a host confirms, and never their own request. Whoever asked, or whose place it is, may also call it off."""
    if viewer is None:
        return False
    if confirms:
        return viewer.pk in hosts and viewer.pk != claim.claimant_id
    return viewer.pk in (*hosts, claim.holder_id, claim.claimant_id)


def _is_shut_out_of(nights: Collection[NightId], viewer: Player | None) -> bool:
    tables = Table.objects.filter(pk__in=[night.table for night in nights if night.table])
    tournaments = Tournament.objects.filter(pk__in=[night.tournament for night in nights if night.tournament])
    return viewer is not None and any(
        games.filter(shut_out__contains=[viewer.pk]).exists() for games in (tables, tournaments)
    )


# Finished hands


def audiences(viewer: Player | None) -> list[str]:
    """A hand's audience is fixed when it is dealt, and always includes its players."""
    if viewer is None:
        return [EVERYONE]
    links = Admission.objects.filter(player=viewer).values_list("audience", flat=True)
    gave_up_entry = Q(claims__holder=viewer, claims__status=Claim.Status.GRANTED)
    entered, *others = (
        Tournament.objects.filter(own).values_list("pk", "removals", "shut_out")
        for own in (Q(entries__player=viewer), hosted_by(viewer), gave_up_entry)
    )
    return [EVERYONE, *links, *(name for row in entered.union(*others) for name in _tournament_audiences(viewer, *row))]


def _tournament_audiences(viewer: Player, pk: int, removals: list[int], shut_out: list[int]) -> list[str]:
    """Each removal starts a new audience, such as `e7.2`. A removed player belongs only to those before theirs."""
    is_out = viewer.pk in shut_out and viewer.pk in removals
    last = len(removals) - 1 - removals[::-1].index(viewer.pk) if is_out else len(removals)
    return [f"e{pk}", *(f"e{pk}.{count}" for count in range(1, last + 1))]


def restriction(state: engine.TableState, dealt_in: Collection[int]) -> str:
    """The end of a hand's audience, which names who is kept out of it. It is empty if nobody is.

    So a removed player, who belongs to the audiences of earlier hands, belongs to none that is dealt without them.
    """
    kept_out = sorted(player for player in state.shut_out if int(player) not in dealt_in)
    kept_out += [] if watchers(state) is None else ["spectators"]
    return "-" + hashlib.sha256(" ".join(kept_out).encode()).hexdigest()[:12] if kept_out else ""


def visible_hands(viewer: Player | None) -> QuerySet[Hand]:
    """The finished hands that the viewer played or could have watched. To page through them, use `hand_pages`."""
    return Hand.objects.filter(audience__in=audiences(viewer), serial__isnull=False)


def access_hand(id: int, viewer: Player | None) -> Hand:
    hand = visible_hands(viewer).select_related("table", "tournament").defer("table__snapshot").filter(pk=id).first()
    if hand is None:
        raise Http404("There is no such hand.")
    return hand


def access_share(key: str) -> Share:
    """Anyone with a shared hand's link may open it. It shows only the sharer's view of that one hand."""
    shares = Share.objects.select_related("player", "hand__table").defer("hand__table__snapshot")
    share = shares.filter(key=key.lower(), player__is_active=True).first()
    if share is None:
        raise Http404("There is no hand at this link.")
    return share


# Joining the site. These rules apply only to newcomers, so changing them never shuts out an existing player.

Registration = SiteRules.Registration
CLOSED = "This site is taking no new players. If you have an account, log in."


def site_rules() -> SiteRules:
    return SiteRules.objects.first() or SiteRules()


def guest_refusal(rules: SiteRules, game: Table | Tournament | Club | None = None) -> Illegal | None:
    """Returns why a visitor cannot become a guest at this game or club, or on the front page if none is given."""
    if rules.registration == Registration.CLOSED:
        return Illegal("site_closed", CLOSED)
    if rules.registration == Registration.OPEN:
        return None if rules.allows_guests else Illegal("no_guests", "This site takes no guests. Sign up, or log in.")
    if rules.allows_guests and game and _invites(game):
        return None
    way_in = "your invitation or a friend's private game" if rules.allows_guests else "your invitation"
    return Illegal("invite_only", f"This site is by invitation. Open the link to {way_in}, or log in.")


def hosting_refusal(rules: SiteRules, player: Player | None) -> Illegal | None:
    """Returns why this player or visitor cannot open a table or a tournament. Games that are open go on."""
    if rules.hosting == SiteRules.Hosting.STAFF and not (player and player.is_staff):
        return Illegal("may_not_host", _("On this site, only its admins and staff open games. Ask one of them."))
    if rules.hosting == SiteRules.Hosting.ACCOUNTS and (player is None or player.is_guest):
        return Illegal("may_not_host", _("On this site, hosting needs an account. Log in, or set a password first."))
    return None


def _invites(game: Table | Tournament | Club) -> bool:
    """A private game's link counts as an invitation unless a guest hosts it, since any guest could then let everyone
    in. So does a club's join link, unless only guests own the club.
    """
    if isinstance(game, Club):
        owners = game.members.with_access().filter(role=Member.Role.OWNER).select_related("player")
        return any(owner.player and not owner.player.is_guest for owner in owners)
    if isinstance(game, Table) and game.tournament:
        game = game.tournament
    is_over = game.is_closed if isinstance(game, Table) else game.ended_at is not None
    host = game.owner
    return not game.is_public and not is_over and host is not None and host.is_active and not host.is_guest


# The admin. Django's permissions say which acts a member of staff may use. These functions say on which players.


def may_moderate(by: Player, subject: Player) -> bool:
    """Only a superuser acts on staff, because resetting a password would hand over the subject's powers."""
    outranks = by.is_superuser or not (subject.is_staff or subject.is_superuser)
    return outranks and not (subject.is_bot or subject.erased_at)


def may_set_powers(by: Player, subject: Player | None) -> bool:
    """Only a player with a password can be given staff permissions, and nobody may change their own."""
    return by.is_superuser and (subject is None or (subject.has_usable_password() and subject != by))
