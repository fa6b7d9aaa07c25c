"""Each name of `chess.pgn` and each score, held against python-chess."""

import gzip
import io
import itertools
import operator

import chess
import chess.engine
import chess.pgn
import chess.svg
import pytest
import rookroll
from conftest import PGN

ANNOTATED = """\
[White "A"]
[Annotator "B"]
[Event "C"]
[Result "1-0"]

{ Start } 1. e4 $2 $1 { a [%clk 0:01:00] b } ( { Or } 1. d4 d5 ( 1... Nf6 { x } ) { y } 2. c4 ) { After }
( 1. c4 -- 2. g3 )
1... e5 { [%csl Ra1][%cal Ge2e4,Bd1h5] [%eval -1.25,12] [%emt 0:00:03] }
2. Nf3 Nf6 3. Be2 { [%eval #-3] } Bc5 4. O-O 1-0

[FEN "6k1/8/8/8/8/8/r7/1r4K1 w - - 3 40"]

*

1. f3 e5 2. g4 Qh4# { [%eval #0] } 0-1

1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# { [%eval #0] } 1-0
"""
OF_NODE = """__str__ ply turn is_end is_mainline is_main_variation starts_variation clock emt eval_depth"""


def read_all(module, text):
    handle = io.StringIO(text)
    return list(iter(lambda: module.pgn.read_game(handle), None))


def facts(node):
    score = node.eval()
    return [
        [getattr(node, name)() for name in OF_NODE.split()],
        [node.move, node.comment, node.starting_comment, set(node.nags), node.board().fen()],
        [str(node.mainline()), str(node.mainline_moves()), node.variations == [], bool(node.mainline())],
        [repr(score), score and score.white().score(mate_score=1000), [arrow.pgn() for arrow in node.arrows()]],
        [node.move and (node.san(), node.uci(), node.uci(chess960=True))],
        [facts(reply) for reply in node.variations],
    ]


def test_every_node_says_the_same():
    for ours, theirs in zip(read_all(rookroll, ANNOTATED), read_all(chess, ANNOTATED), strict=True):
        assert facts(ours) == facts(theirs)
        assert repr(ours.headers) == repr(theirs.headers)
    for game in read_all(rookroll, ANNOTATED):
        assert all(node.fen() == node.board().fen() for reply in game.variations for node in reply.mainline())


@pytest.mark.parametrize("columns", [None, 20, 80])
def test_exporters(columns):
    def export(module, **parts):
        game = read_all(module, ANNOTATED)[0]
        file = io.StringIO()
        written = game.accept(module.pgn.FileExporter(file, columns=columns, **parts))
        subgame = game[1].accept_subgame(module.pgn.StringExporter(columns=columns, **parts))
        return game.accept(module.pgn.StringExporter(columns=columns, **parts)), written, file.getvalue(), subgame

    for headers, comments, variations in itertools.product([False, True], repeat=3):
        parts = {"headers": headers, "comments": comments, "variations": variations}
        assert export(rookroll, **parts) == export(chess, **parts)


def test_visitors():
    def visit(module):
        class Counter(module.pgn.BaseVisitor):
            def begin_game(self):
                self.seen = []

            def visit_header(self, name, value):
                self.seen.append(name)

            def visit_move(self, board, move):
                self.seen.append(board.san(move))

            def result(self):
                return sorted(self.seen)

        class Builder(module.pgn.GameBuilder):
            def visit_nag(self, nag):
                pass

        visitors = [Counter, Builder, module.pgn.BoardBuilder, module.pgn.HeadersBuilder, module.pgn.SkipVisitor]
        return [str(module.pgn.read_game(io.StringIO(ANNOTATED), Visitor=visitor)) for visitor in visitors]

    assert visit(rookroll) == visit(chess)


def test_the_same_edits_give_the_same_game():
    def edit(module):
        game = module.pgn.read_game(io.StringIO(PGN))
        node = game.next()
        for uci in ["e7e6", "c7c6", "d7d5"]:
            node.add_variation(module.Move.from_uci(uci), comment=uci, nags=[2])
        node.promote(module.Move.from_uci("c7c6"))
        node.demote(module.Move.from_uci("e7e5"))
        node.remove_variation(module.Move.from_uci("e7e6"))
        node.promote_to_main(module.Move.from_uci("d7d5"))
        node.variations.sort(key=lambda reply: reply.san() != "d5")
        del node.variations[1]
        last = node.next().add_line([module.Move.from_uci(uci) for uci in ["e4d5", "d8d5"]], comment="early")
        last.nags.add(6)
        last.parent.set_clock(61.5)
        last.set_emt(-1)
        last.set_arrows([(1, 1), module.svg.Arrow(2, 9, color="red")])
        last.add_variation(module.Move.null())
        node.set_eval(module.engine.PovScore(module.engine.Mate(2), module.BLACK), 9)
        node.add_main_variation(module.Move.from_uci("g8f6"))
        game.headers["Event"] = "Test"
        del game.headers["Site"]
        return str(game)

    assert edit(rookroll) == edit(chess)


def test_games_are_set_up_alike():
    def games(module):
        odd = module.pgn.Game({"Z": "1", "White": "A"})
        odd.setup("4k3/8/8/8/8/8/8/R3K3 b Q - 0 9")
        shuffled = module.pgn.Game.from_board(module.Board.from_chess960_pos(5))
        return [str(game) for game in [odd, shuffled, module.pgn.Game.without_tag_roster()]]

    assert games(rookroll) == games(chess)


def test_a_faulty_variation_ends_only_itself():
    with pytest.warns(rookroll.PgnWarning):
        (game,) = read_all(rookroll, "1. e4 (1. d4 d5 2. Ke3 Nf6 (2... a6) { ) }) (1. c4) e5 2. Nf3 (2. Ke3) Nc6 1-0")
    assert str(game).endswith("1. e4 ( 1. d4 d5 ) ( 1. c4 ) 1... e5 2. Nf3 Nc6 1-0")
    assert [error.column for error in game.errors] == [20, 67]


ENDINGS = ["1-0 {a comment}\n\n", "1-0\n{a\n\ncomment}\n\n", "1-0 ; note\n\n", "\n\n", "*\n", "\n", "1-0\n\n\n\n"]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("mode", ["r", "rb"])
def test_tell_and_seek_find_each_game(ending, line_end, mode, tmp_path):
    path = tmp_path / "games.pgn"
    text = "".join(f'[White "é{{{number}"]\n\n1. e4 {{ [%clk 1] *\n\n}} e5 {ending}' for number in range(4))
    path.write_bytes(text.replace("\n", line_end).encode("utf-8-sig"))
    with path.open(mode, encoding=None if "b" in mode else "utf-8") as file:
        offsets = [file.tell()]
        for read in [rookroll.pgn.read_game, rookroll.pgn.read_headers, rookroll.pgn.skip_game]:
            assert read(file)
            offsets.append(file.tell())
        for number in [2, 0, 3, 1]:
            file.seek(offsets[number])
            game = rookroll.read_game(file)
            assert (game.headers["White"], len(game.mainline()), game.errors) == (f"é{{{number}", 2, [])
    with gzip.open(io.BytesIO(gzip.compress(path.read_bytes()))) as file:
        assert [game.number for game in iter(lambda: rookroll.read_game(file), None)] == [1, 2, 3, 4]


@pytest.mark.parametrize("text", ["", "-", "179", "60+2", "300+10", "300+2d", "40/7200:20/3600:900+30"])
def test_time_controls(text):
    ours, theirs = rookroll.pgn.parse_time_control(text), chess.pgn.parse_time_control(text)
    assert (ours.type.name, list(map(vars, ours.parts))) == (theirs.type.name, list(map(vars, theirs.parts)))


def test_scores():
    def facts(engine):
        scores = [engine.MateGiven, *map(engine.Cp, [-50, 0, 7]), *map(engine.Mate, [-3, -1, 0, 1, 3])]
        told = [(repr(each), str(-each), str(abs(each)), each.mate(), each.score(mate_score=99)) for each in scores]
        orders = [operator.lt, operator.ge, operator.eq]
        return told, [compare(a, b) for a in scores for b in scores for compare in orders]

    assert facts(rookroll.engine) == facts(chess.engine)
    assert rookroll.Score(mate_in=0).black().score(mate_score=99) == 99
