from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import BaseCommand

from pokersite.server import addresses
from pokersite.server.servers import close_connections
from pokersite.server.startup import add_address_options, until_stopped
from pokersite.server.supervisor import Supervisor, running_site
from tables.accounts.views import first_admin


class Command(BaseCommand):
    help = "Run the whole site: Postgres, Redis, the web server and the timers. Ctrl-C stops it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with until_stopped(), running_site(settings.DATA_FOLDER, host, port) as site:
            self.announce(site)
            close_connections()
            site.watch()
        self.stdout.write("The site has stopped.")

    def announce(self, site: Supervisor) -> None:
        write = self.stdout.write
        url = settings.PUBLIC_URL or site.url
        write(f"\nThe poker room is open at {url}/\n\n")
        if settings.PUBLIC_URL:
            self.draw_code(f"{url}/")
            write(f"It listens at {site.url}/, where that address must lead.\n\n")
        elif site.lan_url:
            write(f"Friends on your network can join at {site.lan_url}/ or by this code:\n\n")
            self.draw_code(f"{site.lan_url}/")
        elif addresses.is_loopback(site.host):
            write("Only this machine can reach it. To let your network in, start with --host 0.0.0.0\n\n")
        else:
            write("This machine has no network address yet, so friends cannot reach it.\n\n")
        if link := first_admin.link():
            write(f"Create the first admin with this link, which works once:\n{url}{link}\n\n")
        write(f"Data is kept in {settings.DATA_FOLDER.path}\nPress Ctrl-C to stop.")
        self.stdout.flush()

    def draw_code(self, url: str) -> None:
        code = segno.make_qr(url)
        try:
            code.terminal(compact=True, border=2)
        except UnicodeEncodeError:
            code.terminal(border=2)
        self.stdout.write("")
