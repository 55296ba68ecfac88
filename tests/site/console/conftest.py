import pytest

from tables.models import Player
from tests.site.console.desk import Desk
from tests.site.live.conftest import connect, web

__all__ = ["connect", "web"]


@pytest.fixture
def desk(db, time):
    return Desk(Player.objects.create_superuser("Operator", "a long password"))
