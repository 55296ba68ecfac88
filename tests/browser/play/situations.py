"""Conditions to play a hand until, and functions that play a fake server's table up to one of them."""


def my_turn(table):
    return table.clock.seat == 0


def flop(table):
    return table.hand.street == 1


def last_street(table):
    return table.hand.street == len(table.hand.rules.game.streets) - 1 and table.hand.phase == "bet"


def everyone_bets(table):
    """Plays to the last street, with a bet in front of every opponent and the decision on the page."""
    table.deal().play(until=last_street)
    table.play(until=lambda state: state.clock.seat == 1)
    table.act("bet", min(table.legal.max_to, 137 * table.legal.min_to))
    return table.play(until=my_turn)


def first_decision(table):
    return table.deal().play(until=my_turn)


def everyone_shows(table):
    return table.deal().play()


def side_pots(table):
    """Everyone is all in, for different amounts, and the odds are up."""
    table.deal().play("raise", "bet", "run_twice", until=lambda state: state.clock is None or last_street(state))
    players = len(table.table.hand.players)
    return table.post_odds(*[1 / players] * players)


def all_in_result(table):
    return table.deal().play("raise", "bet", "run_twice")
