from playwright.sync_api import expect

PATIENCE_MS = 30_000


def test_an_admin_on_a_phone_finds_a_player_and_bans_them_from_their_table(phone, site, site_shell):
    site_shell("from tables.models import Player; Player.objects.create_superuser('Floor', 'a long password')")
    player, admin = phone(), phone()
    player.get_by_label("Your name").fill("Troll")
    player.get_by_role("button", name="Play now").click()
    player.wait_for_url("**/t/*/")

    admin.goto("/admin/")
    admin.get_by_label("Your name").fill("Floor")
    admin.get_by_label("Password", exact=True).fill("a long password")
    admin.get_by_role("button", name="Log in").click()
    admin.get_by_label("Find a player").fill("trol")
    admin.get_by_role("button", name="Find").click()
    admin.get_by_role("link", name="Troll").click()
    admin.get_by_role("link", name="Ban", exact=True).click()
    admin.get_by_label("Reason").fill("Abuse")
    admin.get_by_role("button", name="Ban").click()
    expect(admin.get_by_text("Troll is banned")).to_be_visible(timeout=PATIENCE_MS)
    expect(player.get_by_text("You are banned").first).to_be_visible(timeout=PATIENCE_MS)


def test_the_apis_own_page_works_under_the_content_policy(phone):
    page = phone()
    page.goto("/api/v1/docs/")
    expect(page.get_by_text("/api/v1/hands/{id}/receipt/")).to_be_visible(timeout=PATIENCE_MS)
