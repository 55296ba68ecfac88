"""The release's addresses for static files, and the joining of modules."""

import asyncio
import gzip
import json
import subprocess

import pytest
from django.templatetags.static import static

from pokersite import modules
from pokersite.static import OWN_FOLDER, ReleaseFiles, read_files
from tests.programs import find_node

SHEET = "css/shared/base.css"


async def not_found(scope, receive, send):
    await send({"type": "http.response.start", "status": 404, "headers": []})
    await send({"type": "http.response.body"})


def fetch(files, path, method="GET", encoding=b"identity"):
    sent = asyncio.Queue()
    asyncio.run(files({"method": method, "path": path, "headers": [(b"accept-encoding", encoding)]}, None, sent.put))
    start, end = sent.get_nowait(), sent.get_nowait()
    return start["status"], {name.decode(): value.decode() for name, value in start["headers"]}, end.get("body")


@pytest.fixture
def files():
    return ReleaseFiles(not_found)


def test_pages_link_to_the_release_except_for_other_packages_files_and_in_debug_mode(settings):
    assert static(SHEET) == f"/assets/{settings.RELEASE}/{SHEET}"
    assert static("admin/css/base.css") == "/static/admin/css/base.css"
    settings.DEBUG = True
    assert static(SHEET) == f"/static/{SHEET}"


def test_a_releases_file_is_kept_for_good_and_compressed_on_request(files):
    _, headers, plain = fetch(files, static(SHEET))
    assert plain == (OWN_FOLDER / SHEET).read_bytes()
    assert "immutable" in headers["cache-control"]
    assert headers["content-type"] == "text/css; charset=utf-8"
    _, headers, compressed = fetch(files, static(SHEET), encoding=b"gzip, br")
    assert (headers["content-encoding"], gzip.decompress(compressed)) == ("gzip", plain)
    assert fetch(files, static(SHEET), "HEAD", b"gzip") == (200, headers, b"")


def test_a_page_from_another_release_gets_its_files_but_may_not_keep_them(files):
    status, headers, body = fetch(files, f"/assets/000000000000/{SHEET}")
    assert (status, headers["cache-control"], body) == (200, "no-store", (OWN_FOLDER / SHEET).read_bytes())


@pytest.mark.parametrize("path", ["/assets/", "/assets/1/css", "/assets/1/../manage.py", f"/{SHEET}"])
def test_other_addresses_are_passed_on(files, path):
    assert fetch(files, path)[0] == 404


def test_every_module_of_the_site_can_be_joined():
    sources = read_files(OWN_FOLDER)
    for path in sources:
        if path.endswith(".js"):
            assert f'$modules["{path}"] ??=' in modules.join(path, sources)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("export let count = 0;", "export let count"),
        ("export default 1;", "export default"),
        ('export { a } from "./b.js";', "export { a } from"),
        ('import b from "./b.js";', "import b from"),
        ("const a = await fetch('/');", "await fetch"),
        ("const load = (name) => import(name);", r"import\(name"),
        ('import "./a.js";', "in a circle"),
        ('import "./b.js";', "js/b.js, which does not exist"),
    ],
)
def test_a_module_that_cannot_be_joined_is_sent_as_it_is(files, source, reason):
    files.sources = {"js/a.js": source.encode()}
    with pytest.raises(modules.CannotJoin, match=reason):
        modules.join("js/a.js", files.sources)
    assert fetch(files, "/assets/1/js/a.js")[2] == source.encode()


PROGRAM = {
    "shared/log.js": 'export const log = ["log"];\nconst two = 2;\nexport { two as pair };',
    "shared/effect.js": 'import { log } from "./log.js";\nlog.push("effect");\nexport const { PI, E } = Math;',
    "shared/later.js": 'export const here = import.meta.url;\nexport const load = () => import("../late.js");',
    "late.js": 'import { log } from "./shared/log.js";\nexport function* letters() { yield log.length; }',
    "one/page.js": """import "../shared/effect.js";
import {
  log as lines,
  pair,
} from "../shared/log.js";
import * as later from "../shared/later.js";
lines.push("one", pair, later.here.split("/").slice(-2).join("/"));
export async function load() { return [...(await later.load()).letters()]; }""",
    "two.js": """import { PI } from "./shared/effect.js";
import { log } from "./shared/log.js";
export class Math { static seen = [...log, PI]; }""",
}
RUN = """const one = await import("./one/page.js"), two = await import("./two.js");
console.log(JSON.stringify([two.Math.seen, await one.load()]));"""


def test_joined_modules_do_what_their_sources_do_and_each_runs_once(tmp_path):
    sources = {path: source.encode() for path, source in PROGRAM.items()}
    joined = {path: modules.join(path, sources) for path in PROGRAM}
    for name, program in {"sources": PROGRAM, "joined": joined}.items():
        for path, text in (program | {"package.json": '{"type": "module"}', "run.js": RUN}).items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_text(text)
        output = subprocess.check_output([find_node() / "node", tmp_path / name / "run.js"])
        assert json.loads(output) == [["log", "effect", "one", 2, "shared/later.js", pytest.approx(3.14159265)], [5]]
