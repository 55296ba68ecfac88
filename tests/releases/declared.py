"""The part of the public surface that the code declares. `python -m tests.releases.declared` prints its facts.

It needs a process of its own, because it watches the settings being read from the environment.
"""

import argparse
import dataclasses
import inspect
import os
import pkgutil
import re
import tomllib
import typing
from contextlib import suppress
from pathlib import Path
from unittest import mock

import django
from celery import current_app
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

import engine
from engine.__main__ import main as engine_main
from tests.releases import library
from tests.releases.facts import REQUIRES, json_facts

ROOT = Path(__file__).parents[2]
SETTING = re.compile(r"POKERSITE_\w+|DATABASE_URL|REDIS_URL")


def environment_facts():
    """Sets Django up, and notes the variables that it looks for."""
    environ = type(os.environ)
    with mock.patch.object(environ, "__getitem__", autospec=True, side_effect=environ.__getitem__) as lookups:
        django.setup()
    return [f"environment {call.args[1]}" for call in lookups.call_args_list if SETTING.fullmatch(call.args[1])]


def signature_facts(path, function):
    hints = getattr(function.__init__ if inspect.isclass(function) else function, "__annotations__", {})
    for position, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        if parameter.kind is parameter.VAR_KEYWORD:
            for options in typing.get_args(hints.get(name)):  # Unpack[SomeTypedDict]
                yield from (f"{path} takes {option} by name" for option in options.__annotations__)
            continue
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            yield f"{path} takes {name} by name"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{path} takes {name} at position {position}"
        if parameter.default is parameter.empty:
            yield f"{path}{REQUIRES}{name}"
        else:
            yield f"{path} defaults {name} to {parameter.default!r}"


def class_facts(path, cls):
    public_bases = [
        base for base in cls.__mro__[1:] if base.__module__ == "builtins" or base.__name__ in engine.__all__
    ]
    yield from (f"{path} is a {base.__name__}" for base in public_bases)
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    for name in {*dir(cls), *fields}:
        if not name.startswith("_") and not any(hasattr(base, name) for base in public_bases):
            yield f"{path}.{name}"
            if inspect.isroutine(member := getattr(cls, name, None)):
                yield from signature_facts(f"{path}.{name}", member)


def engine_facts():
    for name in engine.__all__:
        path, value = f"engine.{name}", getattr(engine, name)
        yield path
        if callable(value):
            yield from signature_facts(path, value)
        if inspect.isclass(value):
            yield from class_facts(path, value)
    yield from (f"engine.GAMES has {key}" for key in engine.GAMES)
    for view, events in library.views_and_events():
        yield from json_facts("library view", view | {"players": list(view["players"].values())})
        for event in events:
            yield from json_facts(f"library event {event['type']}", event)


def parser_facts(path, parser, inherited=("help",)):
    yield path
    positionals = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        if action.help == argparse.SUPPRESS or action.dest in inherited:
            continue
        if isinstance(action.choices, dict):
            for name, subparser in action.choices.items():
                yield from parser_facts(f"{path} {name}", subparser)
            continue
        for name in action.option_strings or [f"argument {positionals.index(action)}"]:
            yield f"{path} takes {name}{' as a switch' if action.nargs == 0 else ''}"
            yield from (f"{path} takes {name} {choice}" for choice in action.choices or ())
            if action.required:
                yield f"{path}{REQUIRES}{name}"
            elif isinstance(action.default, str | int):
                yield f"{path} defaults {name} to {action.default!r}"


def command_facts():
    djangos_own = {action.dest for action in BaseCommand().create_parser("manage.py", "any")._actions}
    for name, app in get_commands().items():
        if not app.startswith(("django.", "drf_spectacular")):
            parser = load_command_class(app, name).create_parser("manage.py", name)
            yield from parser_facts(f"manage.py {name}", parser, djangos_own)

    for name, target in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"].items():
        if callable(pkgutil.resolve_name(target)):
            yield f"program {name}"

    # The engine builds its parser inside `main`, so it is caught as it begins to parse.
    catch = mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit)
    with catch as parse_args, suppress(SystemExit):
        engine_main([])
    yield from parser_facts("python -m engine", parse_args.call_args.args[0])


def route_facts(resolver, prefix="/"):
    """The names of a route's parameters are no part of its address, so they are left out."""
    for route in resolver.url_patterns:
        path = prefix + re.sub(r"<[^>]*>", "<>", str(route.pattern))
        yield from route_facts(route, path) if isinstance(route, URLResolver) else [f"route {path}"]


def task_facts():
    current_app.loader.import_default_modules()
    return [f"task {name}" for name in current_app.tasks if not name.startswith("celery.")]


def schema_facts(path, schema, components, *, is_input):
    """A client may leave out optional input, and relies on output that is always there and never null."""
    if "$ref" in schema:
        schema = components[schema["$ref"].rpartition("/")[2]]
    yield path
    if "type" in schema:
        yield f"{path}: {schema['type']}"
        if not is_input and not schema.get("nullable"):
            yield f"{path} is never null"
    yield from (f"{path} = {value}" for value in schema.get("enum", ()))
    yield from (f"{path}{REQUIRES if is_input else ' always has '}{name}" for name in schema.get("required", ()))
    parts = [(f".{name}", part) for name, part in schema.get("properties", {}).items()]
    parts += [("", part) for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, ())]
    parts += [("[]", schema[key]) for key in ("items", "additionalProperties") if isinstance(schema.get(key), dict)]
    for suffix, part in parts:
        if part:
            yield from schema_facts(path + suffix, part, components, is_input=is_input)


def api_facts():
    from drf_spectacular.generators import SchemaGenerator  # It needs the settings.

    openapi = SchemaGenerator().get_schema(public=True)
    components = openapi["components"].get("schemas", {})
    for address, operations in openapi["paths"].items():
        for method, operation in operations.items():
            path = f"api {operation['operationId']}"
            yield from (path, f"{path} is {method.upper()} {address}")
            for parameter in operation.get("parameters", ()):
                name = f"{parameter['in']} {parameter['name']}"
                yield from schema_facts(f"{path} {name}", parameter["schema"], components, is_input=True)
                if parameter.get("required"):
                    yield f"{path}{REQUIRES}{name}"
            bodies = {"request": operation.get("requestBody", {}), **operation["responses"]}
            for status, body in bodies.items():
                for media_type, content in body.get("content", {}).items():
                    name = f"{path} {status}" + ("" if media_type == "application/json" else f" {media_type}")
                    yield from schema_facts(name, content["schema"], components, is_input=status == "request")


if __name__ == "__main__":
    facts = {*environment_facts(), *engine_facts(), *command_facts(), *route_facts(get_resolver())}
    print(*sorted({*facts, *task_facts(), *api_facts()}), sep="\n")
