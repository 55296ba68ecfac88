"""Everything that the site stores about one player, except their hands and their secrets."""

from typing import Any

from django.db.models import F, Q

from tables import hooks
from tables.ledger.queries.transfers import transfers_of
from tables.models import AdminAct, ChatMessage, Claim, Merge, Payment, Player


def personal_data(player: Player) -> dict[str, Any]:
    facts = (
        "id",
        "username",
        "is_guest",
        "is_staff",
        "joined_at",
        "last_login",
        "muted_until",
        "avatar_face",
        "avatar_colour",
    )
    place = ("table_id", "tournament_id")
    game_names = {"table_name": F("table__name"), "tournament_name": F("tournament__name")}
    transfers = transfers_of(player).values(
        "id",
        "reason",
        "amount",
        "at",
        *place,
        **game_names,
        paid_from=F("source__key"),
        paid_to=F("destination__key"),
        paid_from_kind=F("source__kind"),
        paid_to_kind=F("destination__kind"),
    )
    parties = ("payer", "payee", "undone_by")
    payments = Payment.objects.filter(Q(payer=player) | Q(payee=player)).values(
        "cents",
        "marked_at",
        *place,
        *(f"{party}_id" for party in parties),
        **game_names,
        **{f"{party}_name": F(f"{party}__username") for party in parties},
    )
    entries = player.entries.values(
        "tournament_id", "place", "paid", "prize", "bounties", tournament_name=F("tournament__name")
    )
    sections = {
        "accounts": player.accounts.values("key", "kind", "balance", *place, **game_names),
        "transfers": transfers,
        "payments": payments,
        "merges": Merge.objects.filter(Q(source=player) | Q(target=player)).values(
            "table_ids", "tournament_ids", "source_id", "target_id", "merged_by_id", "merged_at", "undone_by_id"
        ),
        "claims": Claim.objects.filter(Q(holder=player) | Q(claimant=player)).values(
            *place, "holder_id", "claimant_id", "status", "expires_at"
        ),
        "tournament_entries": entries,
        "tables_hosted": player.own_tables.values("id", "name", "opened_at", "is_closed"),
        "tournaments_hosted": player.own_tournaments.values("id", "name", "opened_at", "status"),
        "chat": ChatMessage.objects.filter(player=player).values("table_id", "at", "text", table_name=F("table__name")),
        "tokens": player.tokens.values("name", "can_play", "created_at", "used_at"),
        "passkeys": player.passkeys.values("host", "created_at", "used_at"),
        "notifications": player.push_subscriptions.values("service", "language", "renewed_at"),
        "voice_calls_pinned": player.voice_calls.values(*place, **game_names),
        "shared_hands": player.shares.values(
            "hand_id", "made_at", number=F("hand__number"), table_name=F("hand__table__name")
        ),
        "admin_acts": AdminAct.objects.filter(player=player).values("act", "reason", "at"),
    }
    lists: dict[str, Any] = {name: list(rows.order_by("pk")) for name, rows in sections.items()}
    lists |= {name: section(player) for name, section in hooks.personal_data.items()}
    return {"player": {name: getattr(player, name) for name in facts}, **lists}
