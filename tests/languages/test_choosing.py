"""Which language a request gets."""

import pytest

pytestmark = pytest.mark.django_db


def language_of(client, accepted, path="/login/"):
    response = client.get(path, headers={"Accept-Language": accepted})
    assert f'<html lang="{response["Content-Language"]}"' in response.text
    return response["Content-Language"]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("de-AT,en;q=0.5", "de"),
        ("es-419", "es"),
        ("nl,fr;q=0.8", "fr"),
        ("pt-BR", "pt-br"),
        ("pt", "pt-br"),
        ("ja", "en"),
    ],
)
def test_the_language_follows_the_browser(client, accepted, language):
    assert language_of(client, accepted) == language


def test_a_choice_outranks_the_browser_and_leads_back_to_the_page(client):
    assert client.post("/language/", {"language": "pt-BR", "next": "/rules/"}).url == "/rules/"
    assert language_of(client, "de") == "pt-br"
    assert client.post("/language/", {"language": "fr", "next": "https://example.com/"}).url == "/"


def test_each_language_is_offered_under_its_own_name(client):
    page = client.get("/rules/", headers={"Accept-Language": "de"}).text
    assert all(f">{name}</button>" in page for name in ("English", "Deutsch", "Español", "Français", "Português"))


def test_scripts_get_a_catalog_that_a_browser_may_keep(client):
    assert "/language/de.js?" in client.get("/login/", headers={"Accept-Language": "de"}).text
    assert "/language/en.js" not in client.get("/login/").text
    catalog = client.get("/language/de.js", headers={"Accept-Language": "fr"})
    assert ("immutable" in catalog["Cache-Control"], "Zwei Paare" in catalog.text) == (True, True)
    assert client.get("/language/xx.js").status_code == 404


@pytest.mark.parametrize("path", ["/api/v1/hands/", "/api/v1/nothing/", "/api/v1/schema/"])
def test_the_api_is_the_same_in_every_language(client, path):
    assert client.get(path, headers={"Accept-Language": "de"}).content == client.get(path).content
