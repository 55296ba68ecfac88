from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "Poker room"

    def ready(self) -> None:
        """The imports are inside this method because models cannot be imported until Django is ready."""
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from engine import language
        from tables import hooks
        from tables.accounts import login_log
        from tables.accounts.actions.sessions import close_sockets_on_logout, note_login
        from tables.clubs.actions import departures, online
        from tables.clubs.queries.personal_data import clubs_of
        from tables.histories.downloads import stream_own_hands
        from tables.home_games.actions.leaving import leave_cash_tables
        from tables.shared.languages import ACTIVE_LANGUAGE
        from tables.study.actions.notes import forget_notes
        from tables.study.actions.reviews import forget_reviews
        from tables.study.downloads import stream_reviews
        from tables.study.queries.personal_data import bookmarks_of, notes_of
        from tables.tournaments.actions import director, leaving

        language.use(ACTIVE_LANGUAGE)
        user_logged_in.connect(note_login)
        user_logged_out.connect(close_sockets_on_logout)
        login_log.listen()
        hooks.leave_games[:] = [leave_cash_tables, leaving.leave_tournaments]
        hooks.between_tournament_hands[:] = [director.visit]
        hooks.streamed_personal_data.update(hands=stream_own_hands, reviews=stream_reviews)
        hooks.personal_data["clubs"] = clubs_of
        hooks.personal_data.update(notes=notes_of, bookmarks=bookmarks_of)
        hooks.ban_changed[:] = [departures.keep_clubs_owned]
        hooks.account_erased[:] = [departures.forget_player, forget_notes, forget_reviews]
        hooks.payments_changed[:] = [online.follow_payments]
