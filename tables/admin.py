"""Django imports this module as it starts, and then checks the admin pages that it registers."""

from tables.console.admin.site import site

__all__ = ["site"]
