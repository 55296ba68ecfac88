"""PettingZoo's turn-by-turn interface, over the engine's rules."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from engine import hand as hands
from engine.bots.decision import Player
from engine.bots.single_hands import seated
from engine.cards import Cards, parse_cards
from engine.catalog import MIXES, find_game_and_limit
from engine.deck import Deck
from engine.errors import Illegal, Malformed
from engine.hand import Action
from engine.library.arguments import read_whole
from engine.library.table import Table
from engine.rl.actions import Actions
from engine.rl.episodes import Episode, start_with
from engine.rl.observations import Layout
from engine.rl.policies import Policy, PolicyPlayer
from engine.variants import MAX_SEATS

_RENDER_MODES = ["ansi", "human"]


class PokerEnv(AECEnv):  # type: ignore[misc]
    metadata = {"name": "pokersite_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self,
        game: str,
        players: int,
        blinds: Sequence[int],
        stacks: int | Sequence[int] | None,
        render_mode: str | None,
        options: Mapping[str, Any],
    ) -> None:
        super().__init__()
        if not isinstance(game, str) or game.strip().lower() in MIXES:
            raise Malformed("unknown_game", 'An environment plays one game, such as "holdem" or "stud:no-limit".')
        if options.get("run_it_twice"):
            raise Malformed("bad_setting", "An environment runs the board once.", field="run_it_twice")
        if render_mode not in (None, *_RENDER_MODES):
            raise Malformed("bad_setting", 'The render modes are "ansi" and "human".', field="render_mode")
        count = min(read_whole(players, "The number of players"), MAX_SEATS + 1)
        self.render_mode, self.possible_agents = render_mode, [f"player_{number}" for number in range(count)]
        self._empty = seated(game, _by_agent(stacks, self.possible_agents), blinds, options).table
        self._stacks = [seat.stack for _, seat in self._empty.occupied()]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        rules, self._limit = find_game_and_limit(game)
        self._layout, self._actions = Layout(rules, count), Actions(rules)
        self.observation_parts, self.action_names = self._layout.parts, self._actions.names

        most = self._layout.upper_bounds(sum(self._stacks) / self._empty.settings.big_blind)
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, most, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self.possible_agents
        }
        buttons = range(count) if rules.has_blinds else [None]
        self._starts = [start_with(self._empty, button, self._layout) for button in buttons]
        self._pack = np.array(rules.pack, object)
        self._random, self._button = _seeded(None, len(self._starts))
        self._episode: Episode | None = None
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    @property
    def table(self) -> Table:
        """A copy of the table as it stands. It shows every card, so give an opponent only its `view` and `events`."""
        return self._latest().table()

    def as_player(self, policy: Policy) -> Player:
        """`policy` takes an observation and returns an action. The player suits any table of this game and size."""
        return PolicyPlayer(policy, self._layout, self._actions)

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deals a hand with the button one seat on. `options` may name the `button`, and the top of the `deck`."""
        button, top = self._read_options(options) if options else (None, ())
        if seed is not None:
            self._random, self._button = _seeded(abs(read_whole(seed, "A seed")), len(self._starts))
        self._button = (self._button + 1 if button is None else button) % len(self._starts)
        order = self._pack.copy()
        self._random.shuffle(order)
        cards = (*top, *[card for card in order if card not in top]) if top else tuple(order.tolist())
        # No agent sees the whole deck, so its order can be the secret that reshuffles the discards.
        self._episode = Episode(self._starts[self._button], Deck(cards, "".join(cards)))
        agents = self.agents = self.possible_agents.copy()
        self.rewards, self.terminations = dict.fromkeys(agents, 0.0), dict.fromkeys(agents, False)
        self._cumulative_rewards, self.truncations = self.rewards.copy(), self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._next_turn(self._episode)

    def observe(self, agent: str) -> dict[str, Any]:
        observer = (self._episode or self._latest()).observer
        call, _, mask = self._choices if agent == self.agent_selection else self._actions.nothing
        return {"observation": observer.observation(self._seats[agent], call), "action_mask": mask.copy()}

    def step(self, action: Any) -> None:
        """Takes a numbered action, or what a player returns. One that is refused raises, and changes nothing."""
        agent, episode = self.agent_selection, self._episode
        if episode is None or not self.agents:
            raise Illegal("no_hand", "No hand is being played. Call reset() to deal one.")
        if not episode.hand.queue:
            self._retire(agent, action)
            return
        if isinstance(action, dict):
            episode.act_as_a_player(action)
        else:
            kind, amount, cards = self._actions.move(action, self._choices, episode.observer, self._seats[agent])
            episode.act(Action(kind, episode.hand.queue[0], amount, cards))
        self._next_turn(episode)

    def render(self) -> str | None:
        """The hand so far, as a spectator saw it."""
        if self.render_mode == "human":
            print(self.table.history(), end="\n\n")
        return self.table.history() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _latest(self) -> Episode:
        if self._episode is None:
            raise Illegal("no_hand", "No hand has been dealt. Call reset() first.")
        return self._episode

    def _retire(self, agent: str, action: Any) -> None:
        """PettingZoo's `_was_dead_step`, which is slower because it allows for agents that are still playing."""
        if action is not None:
            raise Illegal("hand_over", "The hand is over, so each agent's last action is None.")
        del self.terminations[agent], self.truncations[agent], self._cumulative_rewards[agent], self.infos[agent]
        self.agents.remove(agent)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]

    def _read_options(self, options: Mapping[str, Any]) -> tuple[int | None, Cards]:
        """Other options are passed over, as PettingZoo asks."""
        button, top = options.get("button"), parse_cards(options.get("deck", ""))
        if button is not None and button not in self.possible_agents:
            raise Malformed("bad_name", f"The button goes to one of {', '.join(self.possible_agents)}.")
        for card in set(top) - set(self._pack):
            raise Malformed("unknown_card", f"{card} is not in this game's pack.", card=card)
        return self._seats.get(button or ""), top

    def _next_turn(self, episode: Episode) -> None:
        hand = episode.hand
        if hand.queue:
            player = hand.players[hand.queue[0]]
            self.agent_selection = player.id
            self._choices = self._actions.choices(hands.legal(hand), episode.observer.pot, player.bet, self._limit)
        else:
            for player in hand.players:
                won = (player.stack - self._stacks[player.seat]) / hand.rules.min_bet
                self.rewards[player.id] = self._cumulative_rewards[player.id] = won
                self.terminations[player.id] = True
            self.agent_selection, self._choices = self.agents[0], self._actions.nothing
        if self.render_mode == "human":
            self.render()


def _seeded(seed: int | None, buttons: int) -> tuple[np.random.Generator, int]:
    random = np.random.default_rng(seed)
    return random, int(random.integers(buttons))


def _by_agent(stacks: Any, agents: list[str]) -> dict[str, int | None]:
    if isinstance(stacks, Mapping) and stacks.keys() == set(agents):
        return {agent: stacks[agent] for agent in agents}
    each = [stacks] * len(agents) if np.ndim(stacks) == 0 else list(stacks)
    if len(each) != len(agents) or isinstance(stacks, Mapping):
        raise Malformed("bad_setting", "stacks is one number, or one for each player.", field="stacks")
    return dict(zip(agents, each, strict=True))
