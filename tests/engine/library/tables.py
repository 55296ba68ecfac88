from engine import Table

THREE = ["Ann", "Bob", "Cy"]


def dealt(game="holdem", cards=None, board="", **options):
    """Where there is a button Ann has it, and so is first to act."""
    table = Table(game, THREE, seed=1, **options)
    table.deal(cards, board=board)
    return table


def passive_move(table):
    legal = table.legal
    if "discard" in legal.actions:
        table.discard(table.cards(table.turn)[: legal.min_discards])
    else:
        table.act(next(action for action in legal.actions if action != "fold"))


def check_down(table):
    while table.turn:
        passive_move(table)
    return table


def random_move(table, random):
    """Few folds and many discards, so that hands reach the showdown and draw games run out of cards."""
    legal = table.legal
    (action,) = random.choices(legal.actions, [0.15 if action == "fold" else 1 for action in legal.actions])
    if action == "discard":
        count = max(random.randint(legal.min_discards, legal.max_discards) for _ in range(3))
        table.discard(random.sample(table.cards(table.turn), count))
    else:
        table.act(action, random.choice([legal.min_to] * 9 + [legal.max_to]) if action in ("bet", "raise") else None)
