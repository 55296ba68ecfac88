from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "Poker room"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_out

        from tables.actions import login_log
        from tables.actions.sessions import close_sockets_on_logout

        user_logged_out.connect(close_sockets_on_logout)
        login_log.listen()
