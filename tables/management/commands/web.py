from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from pokersite.server import addresses, roles
from pokersite.server.servers import close_connections
from pokersite.server.startup import add_address_options, as_one_role
from tables.accounts.views import first_admin
from tables.management.base import UncheckedCommand


class Command(UncheckedCommand):
    help = "Run one web process: pages, the API and sockets. A site may have any number."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with addresses.listen(host, port) as listener, as_one_role(signs_sessions=True):
            url = addresses.local_url(*listener.getsockname()[:2])
            public = settings.PUBLIC_URL or url
            if link := first_admin.link():
                self.stdout.write(f"Create the first admin with this link, which works once:\n{public}{link}")
            close_connections()
            self.stdout.write(f"The web process is listening at {url}/")
            self.stdout.flush()
            roles.web(listener)
