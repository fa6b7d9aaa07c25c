"""Dice Chess as a PettingZoo environment. It needs the extra `pettingzoo`."""

from __future__ import annotations

import random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from rookroll._native import ACTIONS, PLANES, Board, Dice
from rookroll._query import Rule
from rookroll.arrays import encode
from rookroll.errors import ArgumentError
from rookroll.squares import STARTING_FEN, piece_name

_WHITE = "player_0"
_BLACK = "player_1"


class DiceChessEnv(AECEnv):  # type: ignore[misc]
    """Two agents take turns: `player_0` has White. The environment rolls, and rolls again where the rule says so.

    An observation has the planes of `rookroll.encode` as `observation`, always as the side to move sees them, and
    an `action_mask`, which is empty for the agent who waits. A pass is action 0, and an action outside the mask
    raises `IllegalMoveError`. The winner gets 1 and the loser -1. A draw that may be claimed ends the game.

    With three dice an action is one move, so an agent may step up to three times running.

    `board` and `rolls` are the game so far and the throws before the next move, of which a begun turn has none.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "dice_chess_v0", "render_modes": ["ansi", "human"]}

    def __init__(self, dice: Rule = "reroll", fen: str = STARTING_FEN, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ArgumentError("render_mode is ansi, human or None", render_mode)
        self.render_mode = render_mode
        self.board = Board(fen, dice=dice)
        self.rolls: list[int] = []
        self.possible_agents = [_WHITE, _BLACK]
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self._start = self.board.copy()
        self._seeds = random.Random()

    @staticmethod
    def _observation_space() -> spaces.Dict:
        planes = spaces.Box(0, 255, (PLANES, 8, 8), np.uint8)
        return spaces.Dict({"observation": planes, "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8)})

    def observation_space(self, agent: str) -> spaces.Dict:
        """The planes and the mask."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The numbers of `Board.move_to_action`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. A seed fixes its dice, and those of the games that follow without one."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self._dice = Dice(self._seeds.getrandbits(64))
        self.board = self._start.copy()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def step(self, action: int | None) -> None:
        """Plays the selected agent's move. After the end, each agent steps once with `None`."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ArgumentError("the game goes on, so the agent must choose an action")
        self.board.push_turn(self.rolls, self.board.action_to_move(action))
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.agent_selection = _WHITE if self.board.turn else _BLACK
        outcome = self.board.outcome(claim_draw=True)
        self.rolls = [] if outcome else self._dice.rolls(self.board)
        if outcome:
            white = {True: 1.0, False: -1.0, None: 0.0}[outcome.winner]
            self.rewards = {_WHITE: white, _BLACK: 0.0 - white}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _dice_in_play(self) -> list[int]:
        """The dice that the selected agent may spend. There are none once the game is over."""
        return (self.rolls[-1:] if self.board.dice == "reroll" else self.rolls) or self.board.unspent

    def observe(self, agent: str) -> dict[str, Any]:
        """The position with its roll, and the actions that this agent has."""
        planes, mask = encode([self.board], [self.rolls])
        if agent != self.agent_selection or not self._dice_in_play():
            mask.fill(False)
        return {"observation": planes[0], "action_mask": mask[0].view(np.int8)}

    def render(self) -> str | None:
        """The board and the roll as text, which the mode `human` prints."""
        mover = "White" if self.board.turn else "Black"
        pieces = ", ".join(f"a {piece_name(face)}" for face in self._dice_in_play())
        verb = "rolled" if self.rolls else "has left"
        state = f"{mover} {verb} {pieces}" if pieces else self.board.result(claim_draw=True)
        text = f"{self.board}\n{state}\n"
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """It holds nothing that must be released."""


def env(dice: Rule = "reroll", fen: str = STARTING_FEN, render_mode: str | None = None) -> AECEnv:
    """A `DiceChessEnv` in PettingZoo's usual wrapper, which checks that `reset` comes first."""
    return OrderEnforcingWrapper(DiceChessEnv(dice, fen, render_mode))
