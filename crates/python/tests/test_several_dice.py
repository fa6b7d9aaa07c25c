import io
import pickle
import random

import pytest
import rookroll
import rookroll.pgn
from rookroll import Board, Move
from rookroll.env import env


def random_game(rule, seed, plies=150):
    board, dice, rng = Board(dice=rule), rookroll.Dice(seed), random.Random(seed)
    while not board.is_game_over() and len(board.move_stack) < plies:
        rolls = dice.rolls(board)
        board.push_turn(rolls, rng.choice(board.choices(rolls)))
    return board


def test_a_turn_is_played_move_by_move_or_whole():
    board = Board(dice="three")
    assert len(board.turns([1, 2, 3])) == 340
    board.push_turn([1, 2, 3], board.parse_san("e4"))
    assert (board.turn, board.unspent) == (rookroll.WHITE, [2, 3])
    assert board.fen() == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e3 0 1 NB"
    assert set(board.choices()) == set(board.legal_moves)
    assert Board(board.fen(), dice="three") == board
    assert "White to move: knight, bishop" in board.svg()
    board.push_san("Nf3")
    board.push_san("Bc4")
    whole = Board(dice="three")
    whole.push_turn([3, 2, 1], board.move_stack)
    assert (whole, whole.turn, whole.unspent) == (board, rookroll.BLACK, [])


def test_a_refusal_says_why_and_changes_nothing():
    board = Board(dice="three")
    refusals = {
        "a2a3": "leaves your bishop die unused",
        "e2e4 g1f3 d1e2": "the last die shows a bishop",
        "e2e4 g1f3 f1c4 e7e5": "the turn is over",
    }
    for moves, reason in refusals.items():
        with pytest.raises(rookroll.IllegalMoveError, match=reason):
            board.push_turn([1, 2, 3], [Move.from_uci(uci) for uci in moves.split()])
        assert board == Board(dice="three")
        assert not board.move_stack
    with pytest.raises(rookroll.IllegalMoveError, match="needs its roll"):
        board.push_san("e4")
    with pytest.raises(rookroll.ArgumentError, match="three dice"):
        board.choices(1)
    with pytest.raises(rookroll.ArgumentError, match="several dice"):
        rookroll.Dice().roll(board)
    with pytest.raises(rookroll.FenError, match="several dice"):
        Board(rookroll.STARTING_FEN + " PNB")
    with pytest.raises(rookroll.ArgumentError, match="unspent dice"):
        Board(rookroll.STARTING_FEN + " PNB", dice="three").epd()


def test_each_passed_square_can_be_taken():
    board = Board("4k3/8/8/8/PpP5/8/2K5/8 b - a3c3 0 1", dice="three")
    captures = [board.parse_san(san) for san in ("bxa3", "bxc3")]
    assert board.is_valid()
    assert all(map(board.is_en_passant, captures))
    assert [board.action_to_move(board.move_to_action(move)) for move in captures] == captures


def test_two_dice_know_check():
    board = Board(dice="two")
    for rolls, san in [([1, 2], "f3"), ([1, 6], "e5"), ([4, 4], "g4"), ([5, 3], "Qh4")]:
        board.push_turn(rolls, board.parse_san(san))
    assert board.is_check()
    assert board.is_checkmate()
    assert Board("4k3/8/8/8/8/8/8/4K3 w - - 0 1", dice="two").is_insufficient_material()


@pytest.mark.parametrize("rule", ["two", "three"])
def test_games_survive_text_pickles_and_visitors(rule):
    board = random_game(rule, seed=3)
    game = rookroll.Game.from_board(board)
    text = str(game)
    assert pickle.loads(pickle.dumps(board)) == board.copy(stack=4) == game.end().board() == board
    assert str(pickle.loads(pickle.dumps(game))) == text
    assert game.accept(rookroll.pgn.StringExporter(columns=None)) == text
    assert game.accept(rookroll.pgn.BoardBuilder()) == board
    for again in (rookroll.pgn.read_game(io.StringIO(text)), game.accept(rookroll.pgn.GameBuilder())):
        again = rookroll.Game.from_pgn(str(again))
        assert again.end().board() == board
        assert not again.warnings


def test_a_builder_keeps_rolls_as_rolls():
    game = rookroll.Game.from_pgn('[DiceRule "two"] 1. e4 $1 {[%roll 1,2] Good.} ({Or} 1. Nf3 {[%roll 2,5]}) e5 *')
    built = game.accept(rookroll.pgn.GameBuilder())
    assert [(node.rolls, node.comment) for node in built.variations] == [([1, 2], "Good."), ([2, 5], "")]
    assert str(built) == str(game)


@pytest.mark.parametrize("rule", ["two", "three"])
def test_the_masks_of_a_record_hold_its_moves(rule):
    game = rookroll.Game.from_board(random_game(rule, seed=4, plies=40))
    (batch,) = rookroll.read_positions(io.StringIO(str(game)))
    for row, node in enumerate(game.mainline()):
        before = node.parent.board()
        assert batch.mask[row, batch.action[row]]
        assert batch.mask[row].sum() == len(before.choices(node.rolls))
        assert batch.planes[row, 16:, 0, 0].sum() == len(node.rolls or before.unspent)


def test_an_agent_steps_once_for_each_move_of_its_turn():
    table = env("three")
    table.reset(seed=1)
    agents = []
    for agent in table.agent_iter(60):
        observation, _, is_over, _, _ = table.last()
        assert is_over or (agent == "player_0") == table.unwrapped.board.turn
        agents.append(agent)
        table.step(None if is_over else observation["action_mask"].nonzero()[0][-1])
    assert ["player_0"] * 3 in [agents[start : start + 3] for start in range(len(agents))]


def test_the_engine_plays_whole_turns():
    engine = rookroll.Engine()
    board = Board("k7/8/8/8/8/8/8/1R2K3 w - - 0 1", dice="three")
    turn = engine.best_turn(board, [4, 4, 2], nodes=2000)
    best = rookroll.rollout(board, [turn, board.turns([4, 4, 2])[0]], roll=[4, 4, 2], games=4)[0]
    assert (best.moves, best.score) == (tuple(turn), 1)
    assert len(engine.survey(board, nodes=2000).faces) == 56
    board.push_turn([4, 4, 2], turn[0])
    board.push(engine.best_move(board, nodes=2000))
    assert board.result() == "1-0"
    assert [face.dice for face in engine.survey(Board(dice="two"), nodes=500).faces][:2] == [(1, 1), (1, 2)]


def test_a_review_judges_a_turn_on_its_first_move():
    game = rookroll.Game.from_pgn('[DiceRule "three"] 1. e4 {[%roll 1,2,3]} Nf3 Bc4 *')
    moves = rookroll.review(game, nodes=500).moves
    assert [(move.dice, move.continues_turn) for move in moves] == [((1, 2, 3), False), ((), True), ((), True)]
