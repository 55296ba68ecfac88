import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from pokersite import environment
from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from tests.stack import ROOT


def pins(file):
    lines = (ROOT / file).read_text().splitlines()
    pinned = [Requirement(line) for line in lines if not line.startswith("#")]
    return {pin.name: str(pin.specifier)[2:] for pin in pinned if not pin.marker or pin.marker.evaluate()}


def test_the_pinned_requirements_meet_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    site, dev = pins("requirements.txt"), pins("requirements-dev.txt")
    assert site.items() <= dev.items()
    for wanted, pinned in ((project["project"]["dependencies"], site), (project["dependency-groups"]["dev"], dev)):
        for requirement in map(Requirement, wanted):
            assert pinned[canonicalize_name(requirement.name)] in requirement.specifier, "Run scripts/lock."


def test_the_release_changes_with_a_files_content_or_name_and_nothing_else(tmp_path):
    file = tmp_path / "table.js"
    file.write_text("one")
    first = environment.fingerprint(tmp_path)
    file.write_text("two")
    assert environment.fingerprint(tmp_path) != first
    file.write_text("one")
    assert environment.fingerprint(tmp_path) == first
    file.rename(tmp_path / "lobby.js")
    assert environment.fingerprint(tmp_path) != first


def test_each_data_folder_keeps_a_secret_of_its_own(tmp_path_factory):
    one, other = (DataFolder(tmp_path_factory.mktemp("data")) for _ in range(2))
    assert one.secret("key") == one.secret("key") != other.secret("key")


@pytest.mark.parametrize(
    ("url", "broker"),
    [
        ("redis://:pw@cache:6380/2", "redis://:pw@cache:6380/2"),
        ("rediss://cache/0", "rediss://cache/0?ssl_cert_reqs=required"),
        ("unix:///run/redis.sock?db=3", "redis+socket:///run/redis.sock?virtual_host=3"),
    ],
)
def test_celery_is_given_the_same_redis(url, broker):
    assert environment.broker_url(url) == broker


@pytest.mark.parametrize(
    ("variable", "value", "read"),
    [
        ("DATABASE_URL", "just words", environment.database),
        ("DATABASE_URL", "postgres://db:port/poker", environment.database),
        ("DATABASE_URL", "postgres://db", environment.database),
        ("REDIS_URL", "cache:6379", environment.redis_url),
        ("POKERSITE_DEBUG", "maybe", lambda _: environment.flag("POKERSITE_DEBUG")),
        ("POKERSITE_DATA", __file__, lambda _: DataFolder.from_environment()),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, settings, variable, value, read):
    monkeypatch.setenv(variable, value)
    with pytest.raises(SetupError, match=variable):
        read(settings.DATA_FOLDER)
