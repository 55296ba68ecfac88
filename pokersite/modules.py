"""Joins an ES module and all that it imports into one script.

Over HTTP/1.1 a browser fetches six files at a time, so the table's modules would take more than a dozen round trips.
Each module becomes a function that returns its exports. The results are kept in one object for the whole page, so a
module still runs only once, however many of the page's scripts include it.
"""

import json
import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(r"""^import (?:(\{[\w$,\s]*\}|\* as [\w$]+) from )?["'](\.\.?/[^"']+)["'];""", re.MULTILINE)
_LATE_IMPORT = re.compile(r"""\bimport\(["'](\.\.?/[^"']+)["']\)""")
_EXPORTED_DECLARATION = re.compile(
    r"^export (?=(?:const|class|(?:async )?function\*?) ([\w$]+)|const \{([\w$,\s]*)\} =)", re.MULTILINE
)
_EXPORT_LIST = re.compile(r"^export \{([\w$,\s]*)\};", re.MULTILINE)
# Any other import or export, and an `await` outside a function.
_UNSUPPORTED = re.compile(
    r"""^(?:import|export|await)\b.*|^(?:const|let) [^=\n]+= \(*await\b.*|\bimport\((?!["']).*""", re.MULTILINE
)


class CannotJoin(Exception):
    """A module uses something that would behave differently inside a function."""


def join(entry: str, files: Mapping[str, bytes]) -> str:
    """A module that does and exports what `entry` does, to be served at its address. `files` are keyed by path."""
    parts = ["const $modules = (globalThis.$modules ??= {});"]
    exports: dict[str, dict[str, str]] = {}

    def add(path: str, importers: tuple[str, ...]) -> None:
        if path in exports:
            return
        if path in importers:
            raise CannotJoin(f"These modules import each other in a circle: {', '.join(importers)}.")
        if path not in files:
            raise CannotJoin(f"{importers[-1]} imports {path}, which does not exist.")
        source = files[path].decode()
        for _, specifier in _IMPORT.findall(source):
            add(_resolve(specifier, path), (*importers, path))
        exports[path] = _exports(source)
        returned = ", ".join(f"{name}: {local}" for name, local in exports[path].items())
        body = _function_body(source, path, entry)
        parts.append(f"{_exports_of(path)} ??= (() => {{\n{body}\nreturn {{ {returned} }};\n}})();")

    add(entry, ())
    for name in exports[entry]:  # The prefix keeps an export from hiding a global of its name from other modules.
        parts.append(f"const $_{name} = {_exports_of(entry)}.{name}; export {{ $_{name} as {name} }};")
    return "\n".join(parts)


def _exports(source: str) -> dict[str, str]:
    """Maps each exported name to its name inside the module."""
    lists = [one or several for one, several in _EXPORTED_DECLARATION.findall(source)] + _EXPORT_LIST.findall(source)
    items = [item.split() for names in lists for item in names.split(",")]
    return {words[-1]: words[0] for words in items if words}  # An item is "name" or "local as name".


def _function_body(source: str, path: str, entry: str) -> str:
    def address(target: str) -> str:
        return json.dumps("./" + posixpath.relpath(f"/{target}", posixpath.dirname(f"/{entry}")))

    def constant(match: re.Match[str]) -> str:
        if not match[1]:
            return ""
        names = re.sub(r"\s+as\s+", ": ", match[1].removeprefix("* as "))
        return f"const {names} = {_exports_of(_resolve(match[2], path))};"

    body = _IMPORT.sub(constant, source)
    body = _EXPORT_LIST.sub("", _EXPORTED_DECLARATION.sub("", body))
    if unsupported := _UNSUPPORTED.search(body):
        raise CannotJoin(f"{path} has a line that cannot be joined: {unsupported[0]}")
    body = _LATE_IMPORT.sub(lambda match: f"import({address(_resolve(match[1], path))})", body)
    return body.replace("import.meta.url", f"(new URL({address(path)}, import.meta.url).href)")


def _resolve(specifier: str, importer: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))


def _exports_of(path: str) -> str:
    return f"$modules[{json.dumps(path)}]"
