"""Fresh copies of a player, for the processes that play a match.

A player that remembered a deal from another seat would know its opponents' cards, and one that carried state from batch
to batch would make the result depend on which process played what. So every batch starts from a new copy, and the
random number generators in that copy are seeded for the batch.
"""

import inspect
import io
import pickle
import random
import sys
from contextlib import suppress
from functools import partial
from typing import Any

from engine.bots.decision import Player
from engine.errors import Malformed

_NUMPY_GENERATORS = ("Generator", "RandomState")


def pack(name: str, player: Player) -> bytes:
    """The variables of the player's own module are copied with it, unless one of them cannot be, such as a lock."""
    import cloudpickle

    function = inspect.unwrap(player.func if isinstance(player, partial) else player)
    module = sys.modules.get(getattr(function, "__module__", ""))
    if module and not module.__name__.startswith("engine."):
        cloudpickle.register_pickle_by_value(module)
        try:
            with suppress(Exception):
                return _pickled(player)
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return _pickled(player)
    except Exception as error:
        message = f"{name} cannot be copied to another process ({error}). Keep such things in a module's variables."
        raise Malformed("bad_player", message) from error


def unpack(name: str, packed: bytes, seed: str) -> Player:
    try:
        player: Player = _Unpickler(packed, seed).load()
    except Exception as error:
        raise Malformed("bad_player", f"{name} cannot be loaded in another process: {error!r}") from error
    return player


def seed_shared_generators(seed: str) -> None:
    """For players that call `random.choice` or `numpy.random.choice`."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(random.getrandbits(32))


def _pickled(player: Player) -> bytes:
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> str | None:
            """Leaves out a generator's state. Otherwise every batch would draw the same numbers."""
            kind = type(value)
            is_numpys = kind.__name__ in _NUMPY_GENERATORS and kind.__module__.startswith("numpy.")
            return kind.__name__ if kind is random.Random or is_numpys else None

    file = io.BytesIO()
    Pickler(file).dump(player)
    return file.getvalue()


class _Unpickler(pickle.Unpickler):
    def __init__(self, packed: bytes, seed: str) -> None:
        super().__init__(io.BytesIO(packed))
        self._seeds = random.Random(seed)

    def persistent_load(self, kind: str) -> Any:
        if kind == "Random":
            return random.Random(self._seeds.getrandbits(128))
        import numpy

        make = numpy.random.default_rng if kind == "Generator" else numpy.random.RandomState
        return make(self._seeds.getrandbits(32))
