from django.urls import URLPattern, path, register_converter

from tables.ledger.views import addresses, my_games, pages, payments

register_converter(addresses.NightConverter, "night")

# The three addresses of a ledger, each with its route's name and its way to find the night.
LEDGERS: list[tuple[str, str, addresses.Finder]] = [
    ("t/<slug:key>/ledger/", "table_ledger", addresses.by_table_link),
    ("tournaments/<slug:key>/ledger/", "tournament_ledger", addresses.by_tournament_link),
    ("games/<night:night_id>/", "ledger", addresses.by_id),
]


def _ledger_at(prefix: str, name: str, find: addresses.Finder) -> list[URLPattern]:
    return [
        path(prefix, pages.ledger, {"find": find, "template": "ledger/ledger_page.html"}, name=name),
        path(f"{prefix}sheet/", pages.ledger, {"find": find, "template": "ledger/ledger.html"}),
        *(path(f"{prefix}{export}.csv", pages.export, {"find": find, "name": export}) for export in pages.EXPORTS),
    ]


urlpatterns = [
    *(route for ledger in LEDGERS for route in _ledger_at(*ledger)),
    path("games/", my_games.my_games, name="my_games"),
    path("games/combine/", my_games.combine, name="combine_nights"),
    path("games/<night:night_id>/separate/", payments.separate, name="separate_nights"),
    path("games/<night:night_id>/payments/", payments.mark_paid, name="mark_paid"),
    path("games/<night:night_id>/payments/<int:payment>/undo/", payments.undo_payment, name="undo_payment"),
    path("games/<night:night_id>/merges/", payments.merge_lines, name="merge_lines"),
    path("games/<night:night_id>/merges/<int:merge>/undo/", payments.undo_merge, name="undo_merge"),
]
