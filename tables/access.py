"""Who may see which table. Being staff opens no door here."""

from django.db.models import CharField, Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.http import Http404

from engine import table as engine
from engine.errors import Illegal
from tables.models import (
    Account,
    Admission,
    Entry,
    Hand,
    NightId,
    Player,
    Share,
    SiteRules,
    Table,
    Tournament,
)
from tables.models.hands import EVERYONE
from tables.models.identifiers import as_id, as_key
from tables.models.settling import combined_with
from tables.models.tournaments import TOURNAMENT_DATE


def access_table(key: str, viewer: Player | None) -> Table:
    """The link is the permission. One that was replaced still works for those seated, waiting or hosting."""
    key = key.lower()
    table = Table.objects.filter(key=key).first()
    if table is None and viewer is not None:
        table = Table.objects.filter(former_keys__contains=[key], insiders__contains=[viewer.pk]).first()
    if table is None:
        raise Http404("There is no table at this link.")
    return table


def nights_of(player: Player) -> list[NightId]:
    """Those that they host, are in, or ever bought into. Open ones come first, and then the latest."""
    bought_in = Account.objects.filter(player=player, kind=Account.Kind.RESULT)
    tables = Table.objects.filter(
        Q(insiders__contains=[player.pk]) | Exists(bought_in.filter(table=OuterRef("pk"))), kind=Table.Kind.HOME
    )
    tournaments = Tournament.objects.filter(
        Q(owner=player)
        | Exists(Entry.objects.filter(player=player, tournament=OuterRef("pk")))
        | Exists(bought_in.filter(tournament=OuterRef("pk"))),
        kind=Tournament.Kind.HOME,
    )
    rows = [
        *tables.values_list(~F("is_closed"), "opened_at", "pk", Value(0)),
        *tournaments.annotate(is_open=Q(ended_at=None)).values_list("is_open", TOURNAMENT_DATE, Value(0), "pk"),
    ]
    return [NightId(table, tournament) for _, _, table, tournament in sorted(rows, reverse=True)]


def has_part_in(night: NightId, viewer: Player | None) -> bool:
    """In this night, or in one that is settled together with it."""
    return viewer is not None and not combined_with([night]).isdisjoint(nights_of(viewer))


def access_book(night: NightId, viewer: Player | None) -> None:
    """Ids can be guessed, so a game that is not the viewer's looks like one that does not exist."""
    if not has_part_in(night, viewer):
        raise Http404("There is no such game among yours.")


def access_home_game(key: str, viewer: Player | None) -> Table:
    table = access_table(key, viewer)
    if table.kind != Table.Kind.HOME:
        raise Http404("This is not a home game.")
    return table


def access_home_tournament(key: str) -> Tournament:
    """As with a table, the link is the permission."""
    tournament = Tournament.objects.filter(key=key.lower(), kind=Tournament.Kind.HOME).first()
    if tournament is None:
        raise Http404("There is no home tournament at this link.")
    return tournament


def is_host(state: engine.TableState, viewer: Player | None) -> bool:
    return viewer is not None and viewer.person.id in state.hosts


def knows_link(table: Table, state: engine.TableState, viewer: Player | None) -> bool:
    """A replaced link is told only to those still at the table, and not to one who is being removed from it."""
    if viewer is None:
        return False
    if not table.former_keys:
        return viewer.pk in table.insiders or table.accounts.filter(player=viewer).exists()
    is_removed = any(seat.removed and seat.player == viewer.person.id for _, seat in state.occupied())
    return is_host(state, viewer) or (viewer.pk in table.insiders and not is_removed)


NO_TABLE = "There is no such table."


def visible_tournaments(viewer: Player) -> QuerySet[Tournament]:
    entered = Entry.objects.filter(player=viewer).values("tournament")
    return Tournament.objects.filter(Q(is_public=True) | Q(owner=viewer) | Q(pk__in=entered))


def visible_tables(viewer: Player) -> QuerySet[Table]:
    """Those whose present link the viewer has had, and so may be told."""
    link = Concat(Value("."), Cast(OuterRef("former_keys__len"), CharField()))
    admitted = Exists(Admission.objects.filter(player=viewer, table=OuterRef("pk"), audience__endswith=link))
    inside = Q(insiders__contains=[viewer.pk]) | Q(tournament__in=visible_tournaments(viewer))
    return Table.objects.filter(Q(is_public=True) | inside | admitted)


def find_table(name: str, viewer: Player) -> Table:
    """By its key, or by its id if it is among the viewer's."""
    try:
        if (pk := as_id(name)) is None:
            return access_table(as_key(name), viewer)
        return visible_tables(viewer).get(pk=pk)
    except (Http404, Table.DoesNotExist):
        raise Http404(NO_TABLE) from None


def find_tournament(name: str, viewer: Player) -> Tournament:
    pk = as_id(name)
    found = Tournament.objects.filter(key=as_key(name)) if pk is None else visible_tournaments(viewer).filter(pk=pk)
    if tournament := found.first():
        return tournament
    raise Http404("There is no such tournament.")


Registration = SiteRules.Registration
CLOSED = "This site is taking no new players. If you have an account, log in."


def site_rules() -> SiteRules:
    return SiteRules.objects.first() or SiteRules()


def guest_refusal(rules: SiteRules, game: Table | Tournament | None = None) -> Illegal | None:
    """Why a stranger cannot become a guest, at this game or else at the front door."""
    if rules.registration == Registration.CLOSED:
        return Illegal("site_closed", CLOSED)
    if rules.registration == Registration.OPEN:
        return None if rules.allows_guests else Illegal("no_guests", "This site takes no guests. Sign up, or log in.")
    if rules.allows_guests and game and _invites(game):
        return None
    way_in = "your invitation or a friend's private game" if rules.allows_guests else "your invitation"
    return Illegal("invite_only", f"This site is by invitation. Open the link to {way_in}, or log in.")


def _invites(game: Table | Tournament) -> bool:
    """A private game's link is its host's invitation. A guest's is not, or one guest would open the site to all."""
    if isinstance(game, Table) and game.tournament:
        game = game.tournament
    is_over = game.is_closed if isinstance(game, Table) else game.ended_at is not None
    host = game.owner
    return not game.is_public and not is_over and host is not None and host.is_active and not host.is_guest


def audiences(viewer: Player | None) -> list[str]:
    """Whoever was dealt into a hand is in its audience."""
    if viewer is None:
        return [EVERYONE]
    links = Admission.objects.filter(player=viewer).values_list("audience", flat=True)
    entered = Entry.objects.filter(player=viewer, tournament__is_public=False).values_list("tournament", flat=True)
    hosted = Tournament.objects.filter(owner=viewer, is_public=False).values_list("pk", flat=True)
    return [EVERYONE, *links, *(f"e{tournament}" for tournament in entered.union(hosted))]


def visible_hands(viewer: Player | None) -> QuerySet[Hand]:
    """The finished hands that they played or could have watched. To page through them, use `hand_pages`."""
    return Hand.objects.filter(audience__in=audiences(viewer), serial__isnull=False)


def access_hand(id: int, viewer: Player | None) -> Hand:
    hand = visible_hands(viewer).select_related("table", "tournament").defer("table__snapshot").filter(pk=id).first()
    if hand is None:
        raise Http404("There is no such hand.")
    return hand


def access_share(key: str) -> Share:
    """The link is the permission, and it gives nothing but the sharer's view of one hand."""
    shares = Share.objects.select_related("player", "hand__table").defer("hand__table__snapshot")
    share = shares.filter(key=key.lower(), player__is_active=True).first()
    if share is None:
        raise Http404("There is no hand at this link.")
    return share


def access_tournament(key: str) -> Tournament:
    """The link is the permission."""
    tournament = Tournament.objects.select_related("owner").filter(key=key.lower()).first()
    if tournament is None:
        raise Http404("There is no tournament at this link.")
    return tournament


def hosts_tournament(tournament: Tournament, viewer: Player | None) -> bool:
    return viewer is not None and viewer.pk == tournament.owner_id
