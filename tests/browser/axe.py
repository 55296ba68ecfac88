"""What axe-core finds wrong with a page's accessibility."""

from tests.stack import ROOT

SCRIPT = ROOT / "node_modules/axe-core/axe.min.js"
WCAG_22_AA = ("wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa")
# Preloading would copy the style sheets inline, which the site's content policy blocks.
_OPTIONS = {"preload": False, "resultTypes": ["violations"]}
_RUN = """async ([part, options]) => (await axe.run(part, options)).violations
    .flatMap(({ id, impact, nodes }) => nodes.map((node) => [impact, `${id}: ${node.html} ${node.failureSummary}`]))"""


def faults(page, part="html", impacts=("minor", "moderate", "serious", "critical"), tags=()):
    """Without `tags` it runs axe's usual rules, which leave out the size of targets."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(SCRIPT.read_text())
    rules = {"runOnly": list(tags), "rules": {"target-size": {"enabled": True}}} if tags else {}
    return [fault for impact, fault in page.evaluate(_RUN, [part, _OPTIONS | rules]) if impact in impacts]


def serious_faults(page):
    return faults(page, impacts=("serious", "critical"))
