use rookroll_core::{Chess, Color, Game, GameError, Outcome, Position, Reason};

use crate::chess;

fn play(game: &mut Game, moves: &str) {
    for uci in moves.split(' ') {
        game.play_uci(uci).unwrap();
    }
}

#[test]
fn positions_that_end_the_game() {
    use Reason::*;
    for (fen, reason) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 150 90", Some(Checkmate)),
        ("7k/5K2/8/8/8/8/8/1B6 b - - 0 1", Some(Stalemate)),
        ("4k3/8/8/8/8/8/8/4K3 w - - 150 90", Some(InsufficientMaterial)),
        ("4k3/8/8/8/8/8/8/4KN2 w - -", Some(InsufficientMaterial)),
        ("2b1k3/8/8/8/8/8/8/3BKB2 w - -", Some(InsufficientMaterial)),
        ("3bk3/8/8/8/8/8/8/4KB2 w - -", None),
        ("3nk3/8/8/8/8/8/8/4KB2 w - -", None),
        ("4k3/8/8/8/8/8/8/3NKN2 w - -", None),
        ("4k3/8/8/8/8/8/8/4KR2 w - - 149 90", None),
        ("4k3/8/8/8/8/8/8/4KR2 w - - 150 90", Some(SeventyFiveMoves)),
    ] {
        assert_eq!(chess(fen).outcome().map(|outcome| outcome.reason), reason, "{fen}");
    }
}

#[test]
fn repetition_is_claimed_then_automatic() {
    let mut game = Game::new(Chess::new());
    let claims = [None, Some(Reason::ThreefoldRepetition), Some(Reason::ThreefoldRepetition), None];
    for claim in claims {
        assert_eq!(game.outcome(), None);
        play(&mut game, "g1f3 g8f6 f3g1 f6g8");
        assert_eq!(game.claimable_draw(), claim);
    }
    assert_eq!(game.play_uci("e2e4"), Err(GameError::Over(Outcome::draw(Reason::FivefoldRepetition))));
}

#[test]
fn only_real_rights_tell_positions_apart() {
    for (fen, moves, repetitions) in [
        ("4k3/8/8/8/8/8/8/4K2R w K -", "h1h2 e8d8 h2h1 d8e8", 1),
        ("4k3/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5 e1e2 e8e7 e2e1 e7e8", 1),
        ("4k3/3p4/8/K3P2r/8/8/8/8 b - -", "d7d5 a5a4 e8e7 a4a5 e7e8", 2),
    ] {
        let mut game = Game::new(chess(fen));
        play(&mut game, moves);
        assert_eq!(game.repetitions(), repetitions, "{fen}");
    }
}

#[test]
fn players_end_the_game() {
    let mut game = Game::new(chess("4k3/8/8/8/8/8/8/4KR2 w - - 99 90"));
    assert_eq!(game.claim_draw(), Err(GameError::NoClaim));
    play(&mut game, "f1f2");
    assert_eq!(game.clone().claim_draw(), Ok(Outcome::draw(Reason::FiftyMoves)));
    assert_eq!(game.clone().agree_draw(), Ok(Outcome::draw(Reason::Agreement)));
    assert_eq!(game.resign(Color::Black), Ok(Outcome::win(Color::White, Reason::Resignation)));
    assert!(game.agree_draw().is_err());
    game.undo();
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_bare_king_does_not_win_on_time() {
    assert_eq!(chess("4k3/8/8/8/8/8/8/4KR2 w - -").outcome_on_timeout(), Outcome::draw(Reason::Timeout));
    assert_eq!(chess("4k3/8/8/8/8/8/8/4KR2 b - -").outcome_on_timeout(), Outcome::win(Color::White, Reason::Timeout));
}
