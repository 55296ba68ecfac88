from django.core.management.base import BaseCommand


class UncheckedCommand(BaseCommand):
    """Skips Django's system checks, which `serve` runs. They import every view: a third of a start's time."""

    requires_system_checks = []
