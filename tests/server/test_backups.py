import io
import stat
import zipfile

import pytest

from pokersite.server import backups
from pokersite.server.errors import SetupError
from tests.server.test_crashes import start_a_hand
from tests.stack import Stack

COUNT = "from tables.models import *; print(Player.objects.count(), ActionLog.objects.count())"


@pytest.fixture
def elsewhere(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    stack = Stack(tmp_path / "elsewhere")
    yield stack
    stack.stop()


def rewritten(backup, name, change):
    copy = backup.with_name("changed.zip")
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(copy, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return copy


@pytest.mark.slowest
def test_a_site_saved_in_mid_hand_plays_on_elsewhere_and_a_bad_restore_changes_nothing(own_site, elsewhere, tmp_path):
    (ann, bob), connect = start_a_hand(own_site, action_seconds=3600)
    ann.act("raise", amount=30)
    bob.act("call")
    ann.until(lambda view: view["hand"]["street"] == "flop")
    saved, backup = [ann.view, bob.view], tmp_path / "night.zip"
    own_site.manage("backup", backup)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    bob.act("check")
    ann.act("check")
    turn = ann.view["hand"]["boards"]

    def refusal(*arguments):
        return own_site.manage(*arguments, check=False).stderr

    assert "exists already" in refusal("backup", backup)
    assert "site is running" in refusal("restore", backup, "--replace")
    own_site.stop()
    held = own_site.python(COUNT)
    assert "add --replace" in refusal("restore", backup)
    assert "not a whole backup" in refusal("restore", __file__, "--replace")
    newer = rewritten(backup, "about.json", lambda about: about.replace(b"0001_initial", b"9999_later"))
    assert "newer release" in refusal("restore", newer, "--replace")
    assert "failed" in refusal("restore", rewritten(backup, "database.dump", lambda dump: dump[:-200]), "--replace")
    assert own_site.python(COUNT) == held
    own_site.manage("restore", backup, "--replace")
    assert own_site.python(COUNT) != held

    with backup.open() as file:
        elsewhere.manage("restore", "-", stdin=file)
    own_site.url = elsewhere.start().url
    ann, bob = connect()  # With the cookies that they had.
    assert [ann.view, bob.view] == saved
    bob.act("check")
    ann.act("check")
    assert ann.view["hand"]["boards"] == turn
    bob.act("fold")
    ann.until(lambda view: view["hand"]["number"] == 2)
    assert elsewhere.manage("audit").stdout.startswith("No differences")


@pytest.mark.parametrize("change", [{"flag_bits": 1}, {"compress_type": zipfile.ZIP_BZIP2}, {"extract_version": 99}])
def test_a_zip_that_cannot_be_unpacked_is_not_a_backup(change):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(backups.ABOUT, "not compressed")
        for name, value in change.items():
            setattr(archive.infolist()[0], name, value)
    with pytest.raises(SetupError, match="not a whole backup"):
        backups.restore(file, replace=False)
