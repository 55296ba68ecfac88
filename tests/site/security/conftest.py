from tests.site.live.conftest import connect, web

__all__ = ["connect", "web"]
