"""The public surface is written as facts, one on each line, so that a surface that has only grown is a superset."""

import os
import subprocess
import sys
from pathlib import Path

REQUIRES = " requires "
# These keys hold one of a few fixed words, on which programs branch. The words are facts too.
KEYWORD_KEYS = {"act", "code", "kind", "phase", "protocol"}
JSON_TYPES = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "list",
    tuple: "list",
    dict: "object",
}


def declared_facts():
    command = [sys.executable, "-m", "tests.releases.declared"]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "pokersite.settings"}
    return set(subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environment, text=True).splitlines())


def json_facts(path, value):
    """Every key in a JSON value, with its type. Events are listed by their type, wherever they appear."""
    if isinstance(value, dict) and {"type", "audience"} <= value.keys():
        path = f"{path.split()[0]} event {value['type']}"
    yield path
    if value is not None:
        yield f"{path}: {JSON_TYPES[type(value)]}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from json_facts(f"{path}.{key}", item)
            if key in KEYWORD_KEYS and isinstance(item, str | int):
                yield f"{path}.{key} = {item}"
    elif isinstance(value, list | tuple):
        for item in value:
            yield from json_facts(f"{path}[]", item)


def breaks(released, current):
    """What would stop a program written against the release: a fact that is gone, or a new requirement."""
    gone = [f"gone: {fact}" for fact in released - current if REQUIRES not in fact]
    added = [f"new: {fact}" for fact in current - released if REQUIRES in fact and fact.split(REQUIRES)[0] in released]
    return sorted(gone + added)


def differences(old, new, path=""):
    """Where a JSON value no longer says what the release said. An object may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(old[key], new[key], f"{path}.{key}") if key in new else [f"{path}.{key} is gone"]
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new:
        yield f"{path} was {old!r:.300} and is {new!r:.300}"
