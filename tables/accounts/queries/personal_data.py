"""Everything that the site stores about one player, except their hands and their secrets."""

from typing import Any

from django.db.models import F, Q

from tables.ledger.queries.transfers import transfers_of
from tables.models import AdminAct, ChatMessage, Payment, Player


def personal_data(player: Player) -> dict[str, Any]:
    facts = ("id", "username", "is_guest", "is_staff", "joined_at", "last_login", "muted_until")
    place = ("table_id", "tournament_id")
    transfers = transfers_of(player).values(
        "id", "reason", "amount", "at", *place, paid_from=F("source__key"), paid_to=F("destination__key")
    )
    payments = Payment.objects.filter(Q(payer=player) | Q(payee=player))
    sections = {
        "accounts": player.accounts.values("key", "kind", "balance", *place),
        "transfers": transfers,
        "payments": payments.values("payer_id", "payee_id", "cents", "marked_at", "undone_by_id", *place),
        "tournament_entries": player.entries.values("tournament_id", "place", "paid", "prize", "bounties"),
        "tables_hosted": player.own_tables.values("id", "name", "opened_at", "is_closed"),
        "tournaments_hosted": player.own_tournaments.values("id", "name", "opened_at", "status"),
        "chat": ChatMessage.objects.filter(player=player).values("table_id", "at", "text"),
        "tokens": player.tokens.values("name", "can_play", "created_at", "used_at"),
        "shared_hands": player.shares.values("hand_id", "made_at"),
        "admin_acts": AdminAct.objects.filter(player=player).values("act", "reason", "at"),
    }
    lists = {name: list(rows.order_by("pk")) for name, rows in sections.items()}
    return {"player": {name: getattr(player, name) for name in facts}, **lists}
