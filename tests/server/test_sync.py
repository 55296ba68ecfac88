"""`pokersite sync`, against the real web application."""

import os
import re
import subprocess
import sys

import pytest

from pokersite.server.errors import SetupError
from pokersite.sync import command, site
from pokersite.sync.folder import RECORD, Folder, open_folder
from tables.models import Hand, UncountedSeat
from tests.shared.api_callers import Caller, refusal, table_of, walk
from tests.stack import ROOT, free_port

pytestmark = pytest.mark.django_db(transaction=True)


class Stopped(BaseException):
    """Nothing catches it or cleans up after it, as with kill -9."""


def stop(*_):
    raise Stopped


def hands_in(folder):
    text = "".join(path.read_text() for path in sorted(folder.glob("*.txt")))
    return [int(number) for number in re.findall(r"^PokerStars Hand #(\d+)", text, re.MULTILINE)]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my hands"


@pytest.fixture
def sync(web, ann, folder, monkeypatch):
    monkeypatch.setattr(site, "PAGE_SIZE", 2)
    return lambda url=web, token=ann.secret, once=True: command.sync(url, str(folder), token, once)


def test_the_folder_holds_the_export_and_a_file_that_a_tracker_took_is_not_written_again(
    sync, ann, bob, folder, capsys
):
    game = table_of(ann, bob, public=True)
    first = [walk(game) for _ in range(3)]
    walk(table_of(bob, Caller("Cat"), public=True))
    sync()
    assert hands_in(folder) == first
    assert "".join(path.read_text() for path in sorted(folder.glob("*.txt"))) == ann.export(format="pokerstars")
    for path in folder.glob("*.txt"):
        path.unlink()
    left_out, later = walk(table_of(ann, bob, games=("pineapple",))), walk(game)
    sync()
    sync()
    assert hands_in(folder) == [later]
    assert capsys.readouterr().err.count(f"Hand {left_out} is left out") == 1


@pytest.mark.parametrize(("owner", "step"), [(os, "fsync"), (Folder, "_reveal")])
def test_a_stop_before_or_after_a_file_is_recorded_neither_repeats_nor_drops(sync, ann, bob, folder, owner, step):
    game = table_of(ann, bob)
    hands = [walk(game)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, step, stop)
        with pytest.raises(Stopped):
            sync()
    assert hands_in(folder) == []
    hands += [walk(game), walk(game)]
    sync()
    assert hands_in(folder) == hands
    assert not list(folder.glob(".*.part"))


def test_it_waits_out_an_outage_and_then_finds_hands_that_joined_the_list_out_of_turn(
    sync, web, ann, bob, folder, monkeypatch, capsys
):
    game, sites, nowhere = table_of(ann, bob), [], f"http://127.0.0.1:{free_port()}"
    early, second = walk(game), walk(game)
    seat = UncountedSeat.objects.filter(hand=early, player=ann.player)
    seat.update(serial=None)
    hands = [second]

    def come_back():
        seat.update(serial=Hand.objects.get(pk=early).serial)
        sites[0].url = web
        hands.append(early)

    def between_polls():
        sites[0].url = web
        yield
        hands.append(walk(game))
        yield
        assert hands_in(folder) == hands
        sites[0].url = nowhere
        yield
        yield
        yield come_back()
        stop()

    script = between_polls()
    monkeypatch.setattr(command, "Site", lambda *given: sites.append(site.Site(*given)) or sites[0])
    monkeypatch.setattr(command, "time", type("Time", (), {"sleep": lambda _: next(script)}))
    with pytest.raises(Stopped):
        sync(nowhere, once=False)
    assert hands_in(folder) == hands
    assert capsys.readouterr().err.count("Cannot reach") == 2


def test_bad_input_is_refused_with_its_cause(sync, web, ann, bob, folder):
    def refused(cause, **given):
        with pytest.raises(SetupError, match=cause):
            sync(**given)

    for url in ("", "poker.example.com", "file:///hands", "http://", "http://a:b@127.0.0.1", "http://127.0.0.1:x"):
        refused("URL must be", url=url)
    refused("token is needed", token="")
    refused("not an API token", token="two\nlines")
    assert not folder.exists()
    folder.touch()
    refused("is a file")
    folder.unlink()
    refused("refuses this token", token="wrong", once=False)
    refused("Cannot reach", url=f"http://127.0.0.1:{free_port()}")
    with open_folder(folder):
        refused("already writing")
    hand = walk(table_of(ann, bob))
    sync(f"{web}/hands/")
    refused("holds the hands of Ann", token=bob.secret)
    (folder / RECORD).write_text("Damaged. " * 100)
    refused("Cannot use")
    (folder / RECORD).unlink()
    refused("but not the file")
    assert hands_in(folder) == [hand]


def test_the_command_takes_its_token_from_its_input_and_makes_no_site(web, ann, bob, folder, tmp_path):
    hand = walk(table_of(ann, bob))
    environment = {"POKERSITE_DATA": str(tmp_path / "data"), "DATABASE_URL": "nonsense", "PATH": os.defpath}
    arguments = [sys.executable, ROOT / "manage.py", "sync", web, folder, "--once"]
    subprocess.run(arguments, input=Caller(ann.player, can_play=False).secret, text=True, env=environment, check=True)
    assert hands_in(folder) == [hand]
    assert not (tmp_path / "data").exists()


def test_an_export_by_ids_holds_only_hands_that_the_caller_may_read(ann, bob, stranger):
    game = table_of(ann, bob)
    first, _, third = walk(game), walk(game), walk(game)
    assert ann.exported_ids(ids=f"{third}, {first},{third + 9}") == [first, third]
    assert stranger.exported_ids(ids=first, watched=True) == []
    for ids in ("x", "1,,2", "9" * 30, ",".join(["1"] * 201)):
        assert refusal(ann.get("hands/export/", ids=ids)) == (400, "bad_field")
