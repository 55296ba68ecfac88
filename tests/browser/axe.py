"""What axe-core finds wrong with a page's accessibility."""

from tests.stack import ROOT

# Preloading would copy the style sheets inline, which the site's content policy blocks.
_RUN = """async (part) => (await axe.run(part, { preload: false, resultTypes: ["violations"] })).violations
    .flatMap(({ id, impact, nodes }) => nodes.map((node) => [impact, `${id}: ${node.html} ${node.failureSummary}`]))"""


def faults(page, part="html", impacts=("minor", "moderate", "serious", "critical")):
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    return [fault for impact, fault in page.evaluate(_RUN, part) if impact in impacts]


def serious_faults(page):
    return faults(page, impacts=("serious", "critical"))
