//! The review of chess games, and the reasons that it gives.

use rookroll_ai::review::{Evaluator, Flaw, Mark, Review, Reviewer};
use rookroll_ai::{ChessEngine, Limits, SearchReport};
use rookroll_core::{Chess, Color, Game, Position};

const OPERA: &str = "e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5 c3b5 \
    c6b5 c4b5 b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8 d1d8";

fn game(start: Chess, moves: &str) -> Game {
    let mut game = Game::new(start);
    for uci in moves.split_whitespace() {
        game.play_uci(uci).unwrap();
    }
    game
}

fn reviewer(threads: usize) -> Reviewer {
    let mut reviewer = Reviewer::new();
    reviewer.limits = Some(Limits::nodes(2_000));
    reviewer.threads = threads;
    reviewer
}

fn assert_only_losses_move_the_score(review: &Review) {
    for (index, turn) in review.moves.iter().enumerate() {
        let swing = review.swing(index).unwrap();
        assert!((swing - turn.mover.pick(-turn.loss, turn.loss)).abs() < 1e-4, "{index}: {turn:?}");
    }
}

#[test]
fn the_score_changes_only_by_the_loss_on_any_number_of_threads() {
    let opera = game(Chess::new(), OPERA);
    let mut steps = Vec::new();
    let review = reviewer(1).chess(&opera, |done, all| steps.push((done, all)));
    assert_only_losses_move_the_score(&review);
    assert_eq!(review, reviewer(3).chess(&opera, |_, _| {}));
    assert!(steps.is_sorted() && steps.last() == Some(&(34, 34)));
    assert!(review.side(Color::Black).accuracy < review.side(Color::White).accuracy);

    // The players go on past a threefold repetition, and one then gives up a knight.
    let repeated = game(Chess::new(), "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8 e2e4 g8f6 d2d3 f6e4 d3e4");
    let review = reviewer(1).chess(&repeated, |_, _| {});
    assert_only_losses_move_the_score(&review);
    assert_eq!(review.worst_move(Color::Black), Some(11));
}

#[test]
fn reasons_are_true() {
    for (fen, uci, reason) in [
        ("rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq -", "g2g4", "it allows mate in 1"),
        ("6k1/5ppp/8/8/8/1r6/5PPP/R5K1 w - -", "h2h3", "it misses mate in 2"),
        ("7k/8/8/8/8/8/8/K5Q1 w - -", "g1g6", "it gives stalemate"),
        ("rnbqkbnr/ppp2ppp/3p4/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -", "f3e5", "it hangs the knight on e5"),
        ("rnb1kbnr/pppp1ppp/8/4p1q1/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -", "b1c3", "it misses a chance to win a queen"),
        ("6k1/pp3ppp/2n2n2/8/8/2N2N2/PP3PPP/3R2K1 w - -", "d1d8", "it hangs the rook on d8"),
        ("6k1/5ppp/8/8/8/1N5P/p4PPK/8 w - -", "b3d4", "it lets a pawn promote"),
        ("6k1/P7/8/8/8/7r/5K2/8 w - -", "f2g2", "it misses a chance to promote a pawn"),
        ("7k/8/8/8/8/8/P7/K5R1 w - - 99 90", "g1g2", "it allows a draw by the 50-move rule"),
        ("6k1/6p1/8/7Q/8/rq5P/5PPK/8 w - -", "h5g4", "it misses a draw by repetition"),
        ("3r2k1/pp3ppp/2n5/8/8/5N2/PP3PPP/2R3K1 w - -", "h2h3", ""),
    ] {
        let game = game(fen.parse().unwrap(), "");
        let judged = reviewer(1).judge_chess(&game, game.position().parse_uci(uci).unwrap()).unwrap();
        assert_eq!(judged.flaw.map(|flaw| flaw.to_string()).unwrap_or_default(), reason, "{fen} {judged:?}");
        assert_eq!(judged.mark >= Some(Mark::Mistake), !reason.is_empty(), "{fen} {judged:?}");
    }
}

#[test]
fn a_repetition_is_named() {
    let moves = "d2d4 e7e6 g1f3 d8g5 c1g5 b8c6 b1c3 c6b8 c3b1 b8c6 b1c3 c6b8 c3b1 b8c6";
    let review = reviewer(1).chess(&game(Chess::new(), moves), |_, _| {});
    assert_eq!(review.moves[12].flaw.unwrap().to_string(), "it allows a draw by repetition");
}

#[test]
fn a_reason_names_only_men_that_are_on_the_board() {
    let mut named = 0;
    for seed in 0..12_usize {
        // Careless play among runaway pawns, so that many lines promote.
        let mut game = game("2r1k3/1P4pP/8/2n5/5N2/8/1pP3p1/3RK3 w - -".parse().unwrap(), "");
        while game.outcome().is_none() && game.moves().len() < 10 {
            let moves = game.position().legal_moves();
            game.play(moves[(7 * seed + 13 * game.moves().len()) % moves.len()]).unwrap();
        }
        for (reviewed, before) in reviewer(1).chess(&game, |_, _| {}).moves.iter().zip(game.positions()) {
            let (color, role) = match reviewed.flaw {
                Some(Flaw::Hangs { role, .. } | Flaw::LosesMaterial { role, .. }) => (reviewed.mover, role),
                Some(Flaw::MissesMaterial { role }) => (!reviewed.mover, role),
                _ => continue,
            };
            assert!(before.board().pieces(color, role).any(), "{before} {reviewed:?}");
            named += 1;
        }
    }
    assert!(named >= 5, "{named}");
}

#[test]
fn moves_in_a_decided_game_do_not_pad_the_accuracy() {
    let accuracy = |moves: &str| {
        let review = reviewer(1).chess(&game(Chess::new(), moves), |_, _| {});
        review.side(Color::Black).accuracy.unwrap()
    };
    let hung_queen = "e2e4 e7e5 g1f3 d8h4 f3h4";
    let played_on = format!("{hung_queen} b8c6 b1c3 g8f6 h4f3 f8c5 f1e2 d7d6 d2d3 c8e6 e1g1 h7h6 h2h3 a7a6 a2a3 e8g8");
    assert!(accuracy(hung_queen) < 0.6 && accuracy(&played_on) < 0.7, "{}", accuracy(&played_on));
}

/// It ignores the moves that it is told to choose among, and fails after so many searches.
struct Careless(ChessEngine, usize);

impl Evaluator for Careless {
    type Error = &'static str;

    fn new_game(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    fn search(&mut self, game: &Game, _: &Limits) -> Result<SearchReport, Self::Error> {
        self.1 = self.1.checked_sub(1).ok_or("crashed")?;
        Ok(self.0.search(game, &Limits::depth(3), |_| {}))
    }
}

#[test]
fn another_engine_may_be_careless_or_fail() {
    let opera = game(Chess::new(), OPERA);
    let review = |searches| reviewer(1).chess_with(&mut Careless(ChessEngine::new(), searches), &opera, |_, _| {});
    assert_only_losses_move_the_score(&review(usize::MAX).unwrap());
    assert_eq!(review(5), Err("crashed"));
}

#[test]
fn a_review_can_be_stopped_from_its_callback() {
    let mut reviewer = reviewer(1);
    // Unless it is stopped, the search of the position before the last never ends.
    reviewer.limits = Some(Limits::default());
    let review = reviewer.chess(&game(Chess::new(), "f2f3 e7e5 g2g4 d8h4"), |_, _| reviewer.stop.stop());
    assert_eq!(review.moves.len(), 4);
}
