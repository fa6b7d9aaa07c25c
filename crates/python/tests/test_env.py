import pickle

import numpy as np
import pytest
import rookroll
from pettingzoo.test import api_test, seed_test
from rookroll.env import env


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("rule", ["pass", "reroll", "pawn", "two", "three"])
def test_pettingzoo_accepts_it(rule):
    api_test(env(rule))
    seed_test(lambda: env(rule))


def test_the_mask_is_the_roll_and_the_winner_is_paid():
    game = env("pass")
    game.reset(seed=1)
    rng = np.random.default_rng(1)
    rewards = {}
    for agent in game.agent_iter():
        observation, rewards[agent], is_over, _, _ = game.last()
        actions = np.flatnonzero(observation["action_mask"])
        board = game.unwrapped.board
        if not is_over:
            roll = game.unwrapped.rolls[-1]
            assert {board.action_to_move(action) for action in actions} == set(board.choices(roll))
            assert observation["observation"][15 + roll].all()
        game.step(None if is_over else rng.choice(actions))
    white = 1 if board.outcome().winner else -1
    assert rewards == {"player_0": white, "player_1": -white}


def test_an_action_outside_the_mask_is_refused_and_a_pickle_plays_on():
    game = env("reroll")
    game.reset(seed=2)
    mask = game.last()[0]["action_mask"]
    board = game.unwrapped.board
    with pytest.raises(rookroll.IllegalMoveError):
        game.step(next(action for action in map(board.move_to_action, board.legal_moves) if not mask[action]))
    twin = pickle.loads(pickle.dumps(game))
    for each in (game, twin):
        each.step(mask.argmax())
    assert np.array_equal(game.last()[0]["observation"], twin.last()[0]["observation"])
