from django.urls import include, path

from tables.clubs.views import balance, founding, home, members, nights, settings, setups, standings

_in_a_club = [
    path("", home.home, name="club"),
    path("settings/", settings.settings, name="club_settings"),
    path("delete/", settings.delete, name="delete_club"),
    path("invite/", settings.invite, name="club_invite"),
    path("record/", settings.record, name="club_record"),
    # Members
    path("members/", members.members, name="club_members"),
    path("members/add/", members.add, name="club_add_member"),
    path("members/<int:member_id>/manage/", members.manage, name="club_manage_member"),
    path("leave/", members.leave, name="leave_club"),
    # Set-ups
    path("setups/", setups.setups, name="club_setups"),
    path("setups/table/", setups.edit, {"kind": "table"}, name="club_new_table_setup"),
    path("setups/tournament/", setups.edit, {"kind": "tournament"}, name="club_new_tournament_setup"),
    path("setups/<int:setup_id>/", setups.edit, name="club_setup"),
    path("setups/<int:setup_id>/open/", setups.open_game, name="club_open_game"),
    path("setups/<int:setup_id>/delete/", setups.delete, name="club_delete_setup"),
    # The balance
    path("balance/", balance.balance, name="club_balance"),
    path("payments/", balance.all_payments, name="club_payments"),
    path("payments/<int:payment_id>/undo/", balance.undo_payment, name="club_undo_payment"),
    # Nights
    path("nights/", nights.nights, name="club_nights"),
    path("nights/<int:night_id>/", nights.night, name="club_night"),
    # Standings
    path("standings/", standings.all_standings, name="club_standings"),
]

urlpatterns = [
    path("clubs/", founding.my_clubs, name="my_clubs"),
    path("clubs/new/", founding.found, name="found_club"),
    path("clubs/join/<slug:join_key>/", founding.join, name="join_club"),
    path("games/<night:night_id>/keep/", founding.keep, name="keep_group"),
    path("c/<slug:key>/", include(_in_a_club)),
]
