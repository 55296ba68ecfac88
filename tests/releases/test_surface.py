"""The public surface of every release is still there. It may grow, and may never shrink."""

import pytest

from tests.releases import night
from tests.releases.declared import schema_facts, signature_facts
from tests.releases.facts import breaks, declared_facts, differences, json_facts
from tests.releases.stored import FOLDER, RELEASES


def breaks_in_any_release(name, current):
    assert RELEASES
    recorded = [set((FOLDER / release / name).read_text().splitlines()) for release in RELEASES]
    return "\n".join(line for facts in recorded for line in breaks(facts, current))


def test_the_library_commands_routes_tasks_settings_and_api_keep_all_that_was_released():
    assert not (broken := breaks_in_any_release("declared.txt", declared_facts())), broken


def test_the_socket_keeps_every_message_that_was_released(own_site):
    people = night.gather(own_site)
    night.play(people)
    assert not (broken := breaks_in_any_release("wire.txt", night.wire_facts(people))), broken


@pytest.mark.parametrize(
    ("changed", "is_a_break"),
    [
        (lambda player, stack=100, seat=None: None, False),
        (lambda player="Ann", stack=100: None, False),
        (lambda player: None, True),
        (lambda name, stack=100: None, True),
        (lambda player, stack=200: None, True),
        (lambda player, *, stack=100: None, True),
        (lambda player, stack=100, *, seat: None, True),
    ],
)
def test_a_signature_may_only_accept_more(changed, is_a_break):
    released, current = ({"sit", *signature_facts("sit", each)} for each in (lambda player, stack=100: None, changed))
    assert bool(breaks(released, current)) == is_a_break


def test_a_request_may_not_require_more_and_a_response_may_not_promise_less():
    def facts(required, is_input):
        schema = {"type": "object", "properties": {"seat": {"type": "integer"}}, "required": required}
        return set(schema_facts("join", schema, {}, is_input=is_input))

    assert breaks(facts([], True), facts(["seat"], True)) == ["new: join requires seat"]
    assert breaks(facts(["seat"], True), facts([], True)) == []
    assert breaks(facts(["seat"], False), facts([], False)) == ["gone: join always has seat"]


def test_json_may_gain_keys_but_not_lose_or_change_them():
    old = {"seats": [{"stack": 5}]}
    grown, retyped, shrunk = {"seats": [{"stack": 5, "bot": True}]}, {"seats": [{"stack": "5"}]}, {"seats": [{}]}
    shapes = [breaks(set(json_facts("view", old)), set(json_facts("view", new))) for new in (grown, retyped, shrunk)]
    assert [len(found) for found in shapes] == [0, 1, 2]
    assert [list(differences(old, new)) for new in (grown, retyped, shrunk)] == [
        [],
        [".seats[0].stack was 5 and is '5'"],
        [".seats[0].stack is gone"],
    ]
