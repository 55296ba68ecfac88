import copy
import dataclasses
import pickle

import pytest

from engine.hand import Player
from engine.records import replace

ANN = Player("Ann", 0, 100, cards=("As", "Kd"))


def test_a_record_is_frozen_however_it_was_made():
    for record in (ANN, ANN.draft().freeze(), replace(ANN), copy.deepcopy(ANN), pickle.loads(pickle.dumps(ANN))):
        assert (record, hash(record)) == (ANN, hash(ANN))
        with pytest.raises(dataclasses.FrozenInstanceError):
            record.stack = 0


def test_a_draft_leaves_its_original_alone():
    draft = ANN.draft()
    draft.stack = 5
    assert draft.freeze() == replace(ANN, stack=5) == dataclasses.replace(ANN, stack=5)
    assert (ANN.stack, ANN.bet) == (100, 0)


def test_a_misspelt_field_is_refused():
    with pytest.raises(AttributeError):
        replace(ANN, stak=5)
