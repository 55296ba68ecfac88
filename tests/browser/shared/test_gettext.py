"""Text that scripts mark for translation."""

import pytest

SAY = """async () => {
  const { gettext, interpolate, ngettext } = await import("/static/js/shared/gettext.js");
  const cards = (count) => interpolate(ngettext("%(count)s card", "%(count)s cards", count), { count });
  return [interpolate(gettext("%(name)s folds"), { name: "$& %(name)s" }), cards(1), cards(0)];
}"""
CATALOGUE = (
    "window.django = { gettext: () => '%(name)s passe', ngettext: () => '%(count)s carte', get_format: () => '' }"
)


@pytest.mark.parametrize(
    ("catalogue", "said"),
    [("", ["$& %(name)s folds", "1 card", "0 cards"]), (CATALOGUE, ["$& %(name)s passe", "1 carte", "0 carte"])],
    ids=["English", "catalogue"],
)
def test_text_is_english_unless_a_catalogue_is_loaded(visitor, site, catalogue, said):
    page = visitor().page
    page.add_init_script(catalogue)
    page.goto(f"{site.url}/healthz")
    assert page.evaluate(SAY) == said
