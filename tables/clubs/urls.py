from django.urls import include, path

from tables.clubs.views import (
    balance,
    downloads,
    founding,
    home,
    in_person,
    members,
    nights,
    records,
    results,
    seasons,
    settings,
    setups,
    standings,
    television,
)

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
    # In person, and results that a host types
    path("in-person/", in_person.open_night, name="club_open_in_person"),
    path("in-person/tournament/", in_person.open_tournament, name="club_open_in_person_tournament"),
    path("nights/<int:night_id>/play/", in_person.page, name="club_in_person"),
    path("nights/<int:night_id>/play/act/", in_person.act, name="club_in_person_act"),
    path("nights/<int:night_id>/play/deal/", in_person.deal, name="club_in_person_deal"),
    path("nights/new/", results.enter, name="club_enter_night"),
    path("nights/<int:night_id>/correct/", results.correct, name="club_correct_night"),
    path("nights/<int:night_id>/delete/", results.delete, name="club_delete_night"),
    # Standings, seasons and records
    path("standings/", standings.current, name="club_standings"),
    path("standings/all/", standings.chosen, name="club_all_time"),
    path("standings.csv", downloads.standings, name="club_standings_csv"),
    path("nights.csv", downloads.nights, name="club_nights_csv"),
    path("members/<int:member_id>/", records.member, name="club_member"),
    path("seasons/", seasons.seasons, name="club_seasons"),
    path("seasons/this-year/", seasons.start_this_year, name="club_start_this_year"),
    path("seasons/new/", seasons.edit, name="club_new_season"),
    path("seasons/example/", seasons.example, name="club_season_example"),
    path("seasons/<int:season_id>/", standings.chosen, name="club_season"),
    path("seasons/<int:season_id>/members/<int:member_id>/", standings.total, name="club_season_total"),
    path("seasons/<int:season_id>/standings.csv", downloads.standings, name="club_standings_csv"),
    path("seasons/<int:season_id>/nights.csv", downloads.nights, name="club_nights_csv"),
    path("seasons/<int:season_id>/edit/", seasons.edit, name="club_edit_season"),
    path("seasons/<int:season_id>/end/", seasons.end, name="club_end_season"),
    path("seasons/<int:season_id>/reopen/", seasons.reopen, name="club_reopen_season"),
    path("seasons/<int:season_id>/delete/", seasons.delete, name="club_delete_season"),
]

urlpatterns = [
    path("clubs/", founding.my_clubs, name="my_clubs"),
    path("clubs/new/", founding.found, name="found_club"),
    path("clubs/join/<slug:join_key>/", founding.join, name="join_club"),
    path("games/<night:night_id>/keep/", founding.keep, name="keep_group"),
    path("clock/<slug:clock_key>/", television.television, name="television_clock"),
    path("clock/<slug:clock_key>/pulse/", television.pulse, name="television_pulse"),
    path("c/<slug:key>/", include(_in_a_club)),
]
