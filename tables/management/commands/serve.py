from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import BaseCommand
from django.urls import reverse

from pokersite.server import addresses, browser, daily_backups
from pokersite.server.servers import close_connections
from pokersite.server.sharing import opening
from pokersite.server.startup import add_address_options, until_stopped
from pokersite.server.supervisor import Supervisor, running_site
from tables.accounts.views import first_admin
from tables.models import Player, SetupToken

MOST_WEB_PROCESSES = 64


def process_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_WEB_PROCESSES:
        raise ArgumentTypeError(f"{text!r} is not a number from 1 to {MOST_WEB_PROCESSES}")
    return int(text)


class Command(BaseCommand):
    help = "Run the whole site: Postgres, Redis, the web server and the timers. Ctrl-C stops it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)
        parser.add_argument(
            "--share",
            nargs="?",
            const=opening.ANY,
            type=str.lower,
            choices=[*opening.PROGRAMS, opening.ANY],
            help="put the site on the internet through a tunnel; by itself it prefers tailscale",
        )
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser at the first start")
        parser.add_argument(
            "--web-processes",
            type=process_count,
            metavar="N",
            help="run exactly this many (default: one, and more while they stay busy)",
        )

    def handle(
        self,
        *args: Any,
        host: str,
        port: int,
        share: str | None,
        no_browser: bool,
        web_processes: int | None,
        **options: Any,
    ) -> None:
        with until_stopped(), running_site(settings.DATA_FOLDER, host, port, share, web_processes) as site:
            is_first_start = not (SetupToken.objects.exists() or Player.objects.filter(is_bot=False).exists())
            self.announce(site)
            close_connections()
            if is_first_start and not no_browser:
                browser.open_for_person(f"{settings.PUBLIC_URL or site.url}/")
            with daily_backups.in_background():
                site.watch(lambda: self.announce_new_address(site))
        self.stdout.write("The site has stopped.")

    def announce(self, site: Supervisor) -> None:
        write = self.stdout.write
        url = settings.PUBLIC_URL or site.url
        write(f"\nThe poker room is open at {url}/\n\n")
        if site.tunnel:
            self.announce_sharing(site)
            write(f"{site.tunnel.about_address}\n\n")
            write("Strangers may find the address. To keep them from hosting or joining, log in")
            write(f'as the admin and use "Set who may join" at {url}{reverse("admin:index")}\n\n')
        elif settings.PUBLIC_URL:
            self.draw_code(f"{url}/")
            write(f"It listens at {site.url}/, where that address must lead.\n\n")
        elif site.lan_url:
            write(f"Friends on your network can join at {site.lan_url}/ or by this code:\n\n")
            self.draw_code(f"{site.lan_url}/")
        elif addresses.is_loopback(site.host):
            write("Only this machine can reach it. To let your network in, start with --host 0.0.0.0")
            write("For friends anywhere, start with --share\n\n")
        else:
            write("This machine has no network address yet, so friends cannot reach it.\n\n")
        if link := first_admin.link():
            write(f"Create the first admin with this link, which works once:\n{url}{link}\n\n")
        write(f"Data is kept in {settings.DATA_FOLDER.path}\nPress Ctrl-C to stop.")
        self.stdout.flush()

    def announce_sharing(self, site: Supervisor) -> None:
        self.stdout.write(f"Friends anywhere can join at {site.shared_url}/ or by this code:\n\n")
        self.draw_code(f"{site.shared_url}/")

    def announce_new_address(self, site: Supervisor) -> None:
        with suppress(OSError):  # The terminal may have gone, and the site must go on.
            self.stdout.write("\nThe tunnel has a new address, and the old links no longer work. Send the new ones.")
            self.announce_sharing(site)
            self.stdout.flush()

    def draw_code(self, url: str) -> None:
        code = segno.make_qr(url)
        try:
            code.terminal(compact=True, border=2)
        except UnicodeEncodeError:
            code.terminal(border=2)
        self.stdout.write("")
