"""The table page's accessibility: contrast, screen readers and the keyboard."""

from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.conftest import WITH_MOTION


def test_axe_finds_nothing_serious_for_a_stranger_at_a_desktop(visitor, any_table):
    stranger = visitor((1440, 900)).visit(any_table)
    assert axe.serious_faults(stranger.page) == []


def test_a_screen_reader_hears_the_hand_and_the_keyboard_keeps_its_place(fake_table):
    player, table = fake_table()
    table.open(seats=2).deal().show().wait()
    heard = player.page.get_by_role("log", name="Dealer", exact=True)
    expect(heard).to_contain_text("You are dealt Five of hearts, Five of spades")
    expect(heard).to_contain_text("Your turn. Pair of Fives. Pot 15. 5 to call.")
    player.button("Call").press("Enter")
    expect(heard).to_contain_text("Maya calls 5")
    expect(player.dock).to_be_focused()


def test_cards_are_dealt_with_motion_unless_it_is_turned_off(fake_table):
    player, table = fake_table(**WITH_MOTION)
    player.page.evaluate(
        """() => {
          const { animate } = Element.prototype;
          Element.prototype.animate = function (...how) { window.moved = true; return animate.apply(this, how); };
        }"""
    )
    table.deal().show()
    assert player.page.evaluate("window.moved")
    player.switch("Reduce motion")
    player.page.evaluate("window.moved = false")
    table.play().show()
    assert not player.page.evaluate("window.moved")


def test_a_four_colour_deck_and_big_blinds_are_remembered(fake_table):
    player, table = fake_table()
    table.open("omaha6", 7).deal().play().show()
    colours = "cards => new Set(cards.map(card => getComputedStyle(card).color)).size"
    faces = player.page.locator(".felt .card")
    assert faces.evaluate_all(colours) == 2
    player.switch("Four-colour deck")
    player.switch("Stacks in big blinds")
    player.page.reload()
    expect(player.pot).to_have_text("Pot 7 BB")
    assert faces.evaluate_all(colours) == 4


def test_a_turn_chimes_unless_sounds_are_off(fake_table):
    player, table = fake_table()
    player.page.evaluate(
        """() => {
          window.tones = 0;
          OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.tones++;
          Object.defineProperty(BaseAudioContext.prototype, "state", { value: "running" });
        }"""
    )
    player.switch("Sounds", False)
    table.open(seats=2).deal().show()
    assert player.page.evaluate("window.tones") == 0
    player.switch("Sounds")
    table.act("call").show().act("raise", 30).show()
    assert player.page.evaluate("window.tones") > 0
