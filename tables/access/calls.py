"""Who may join and pin a voice call. Only a browser's session is told a call's link, so no token is."""

from tables.access.tables import hosts_table, may_watch
from tables.access.tournaments import hosts_tournament
from tables.models import Player, Table, Tournament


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
