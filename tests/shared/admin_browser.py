"""Filling in the console's forms."""

from django.contrib.auth.models import Permission
from django.db.models import Model

from tables.models import Player
from tables.shared.admin.model_admins import page_of
from tests.shared.visitors import browser_of


class AdminBrowser:
    def __init__(self, player):
        self.player, self.browser = player, browser_of(player)

    def form(self, act, subject=None):
        """Its address, and its fields as they come."""
        path = page_of(subject).replace("change", act) if isinstance(subject, Model) else f"/admin/do/{act}/"
        form = self.browser.get(path).context["act"]
        return path, {
            field.name: field.value() for field in form if field.value() not in (None, False) or field.value() == 0
        }

    def do(self, act, subject=None, **fields):
        """The page that follows."""
        path, usual = self.form(act, subject)
        return self.browser.post(path, usual | {"reason": "Because"} | fields, follow=True)


def clerk(*permissions):
    player = Player.objects.create_user("Clerk", "a long password", is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return AdminBrowser(player)
