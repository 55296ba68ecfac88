import threading

import pytest

from tables.shared import outgoing
from tests.push.mock_service import MockService


@pytest.fixture(autouse=True)
def service(monkeypatch):
    """Every test in this folder gets it, so that none can send anywhere else."""
    with MockService() as mock:
        monkeypatch.setattr(outgoing, "connect", mock.connect)
        threading.Thread(target=mock.serve_forever, args=(0.01,)).start()
        yield mock
        mock.shutdown()
