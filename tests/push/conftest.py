import threading

import pytest

from tables.push import sending
from tests.push.mock_service import MockService


@pytest.fixture(autouse=True)
def service(monkeypatch):
    """Every test in this folder gets it, so that none can send anywhere else."""
    with MockService() as mock:
        monkeypatch.setattr(sending, "_connect", mock.connect)
        threading.Thread(target=mock.serve_forever, args=(0.01,)).start()
        yield mock
        mock.shutdown()
