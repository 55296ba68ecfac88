"""Finds text for people that is not marked for translation, in templates and in Python. ESLint covers the scripts.

The pseudo-language finds such text on the pages that a test visits. This also finds the errors that none provokes.
`python -m tests.languages.unmarked [PATH...]` lists it. A line that must stay English ends in `# English: REASON`.
"""

import ast
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

ROOT = Path(__file__).parents[2]
CHECKED = (
    *("tables/**/*.py", "templates/**/*.html", "pokersite/csrf.py"),
    *(f"engine/{part}/**/*.py" for part in ("hand", "table", "tournament", "equity")),
    *(f"engine/{name}.py" for name in ("amounts", "cards", "catalog")),
)
# What only operators and programs read.
ENGLISH = re.compile(
    r"/(admin|api|console|management|migrations)[/.]|/(batches|cli|audit|imports_audit|api_urls|apps)\.py|metrics/"
)

# Names that no language translates.
NAMES = re.compile(r"Pokersite|PokerNow|PokerStars|Discord|Slack|\b[A-Z]{1,5}\b|https?://\S*")
SPOKEN_ATTRIBUTES = {"aria-label", "aria-description", "alt", "placeholder", "title"}
PROSE = re.compile(r"^\W*[A-Z][a-z']*,? [a-z{%(]|[a-z}] [a-z]+[.?!:]$")
_MARKS = re.compile(r"_|n?p?gettext(_lazy|_noop)?")
# Only the API shows the text of the last two. A page has words of its own.
_FOR_ENGINEERS = re.compile(
    r"debug|info|warning|error|exception|BrokenInvariant|(Lookup|Type|Value|Runtime|Assertion)Error|Http404|PermissionDenied"
)


def has_words(text):
    return bool(re.search(r"[^\W\d_]{2}", NAMES.sub("", text)))


class _Template(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.found, self.untranslated_tag = [], None
        for match in re.finditer(r"""{%[^%]*?\w=["']([A-Z][a-z][^"']*)|\|default:["']([A-Z][^"']*)""", source):
            self.found.append((source.count("\n", 0, match.start()) + 1, match[1] or match[2]))
        tags = r"{% blocktranslate.*?{% endblocktranslate %}|{% comment.*?{% endcomment %}|{%.*?%}|{{.*?}}|{#.*?#}"
        self.feed(re.sub(tags, lambda tag: " " + "\n" * tag[0].count("\n"), source, flags=re.S))
        self.close()

    def handle_starttag(self, tag, attributes):
        if tag in ("code", "kbd", "pre", "script") or ("translate", "no") in attributes:
            self.untranslated_tag = tag if tag != "input" else None
            return
        for name, value in attributes:
            if name in SPOKEN_ATTRIBUTES or re.match(r"\s*[A-Z][a-z]+ [a-z]", value or ""):
                self.handle_data(value or "")

    def handle_endtag(self, tag):
        if tag == self.untranslated_tag:
            self.untranslated_tag = None

    def handle_data(self, data):
        if not self.untranslated_tag and has_words(data):
            self.found.append((self.getpos()[0], data.strip()))


def in_template(source):
    return _Template(source).found


def in_python(source):
    lines = source.splitlines()
    found = _unmarked_in(ast.parse(source))
    return [(line, text) for line, text in found if "# English: " not in lines[line - 1]]


def _unmarked_in(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # A docstring.
        return
    if isinstance(node, ast.FunctionDef) and node.name == "__str__":  # A row's name in the admin.
        return
    if isinstance(node, ast.Call):
        owner, _, called = ast.unparse(node.func).rpartition(".")
        if owner == "models" or called in (
            "ArrayField",
            "CodedField",
        ):  # Only the admin shows a model field's own words.
            return
        if _MARKS.fullmatch(called) or (_FOR_ENGINEERS.fullmatch(called) and owner != "messages"):
            return
    if isinstance(node, ast.JoinedStr | ast.Constant):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
        if PROSE.search(text) and "\n" not in text:
            yield node.lineno, text
        return
    for child in ast.iter_child_nodes(node):
        yield from _unmarked_in(child)


def everywhere():
    for path in sorted(path for pattern in CHECKED for path in ROOT.glob(pattern)):
        name = path.relative_to(ROOT).as_posix()
        if not ENGLISH.search(name):
            search = in_python if path.suffix == ".py" else in_template
            yield from (f"{name}:{line}: {text!r:.100}" for line, text in search(path.read_text()))


if __name__ == "__main__":
    print("\n".join(line for line in everywhere() if line.startswith(tuple(sys.argv[1:]) or "")))
