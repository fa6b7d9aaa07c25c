use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Chess, Color, File, Outcome, Position, Rank, Reason, Role, Setup, Square};

use crate::chess;

#[test]
fn who_can_mate() {
    for (fen, white, black, why) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", true, true, "the start"),
        ("3qk3/8/8/8/8/8/8/1N2K3 b - -", false, true, "a knight against a queen"),
        ("r3k3/8/8/8/8/8/8/1N2K3 b - -", true, true, "a rook can block a flight"),
        ("4k3/p7/8/8/8/8/8/1N2K3 b - -", true, true, "a pawn can too"),
        ("4k3/8/8/8/8/8/8/1N2K1N1 b - -", true, false, "two knights"),
        ("r3k3/8/8/8/8/8/8/2B1K3 b - -", false, true, "a bishop against a rook"),
        ("2b1k3/8/8/8/8/8/8/2B1K3 b - -", true, true, "bishops on both colours"),
        ("7k/6Q1/8/8/8/8/8/K7 b - -", false, false, "the queen must be taken"),
        ("7k/6Q1/7K/8/8/8/r7/8 b - -", true, false, "mate on the board"),
        ("7k/5Q2/7K/8/8/8/8/8 b - -", false, false, "stalemate"),
        ("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - -", false, false, "a wall that no king passes"),
        ("4k3/8/8/p2p4/P2P4/8/8/4K3 w - -", true, true, "a wall with a gap"),
        ("4k3/8/8/p2p2p1/P2P2P1/8/3P4/4K3 w - -", false, false, "a pawn with a move left"),
        ("4k3/8/8/p2p2p1/P2P2P1/8/2P5/4K3 w - -", true, true, "a pawn that can break through"),
        ("4k3/8/8/p2p2p1/P2P2P1/8/8/2B1K3 w - -", true, true, "a bishop that can take a pawn"),
        ("4k3/8/1p6/pPp1p1p1/P1P1P1P1/8/8/4K3 w - -", false, false, "a wall"),
        ("4k3/8/1p6/pPp1p1p1/P1P1P1P1/8/8/4K3 w - c6", true, true, "the same, but for en passant"),
    ] {
        let position = chess(fen);
        assert_eq!(Color::ALL.map(|color| position.can_mate(color)), [white, black], "{why}");
        assert_eq!(Color::ALL.map(|color| position.mirror().can_mate(color)), [black, white], "{why}, mirrored");
        assert_eq!(position.is_dead(), !white && !black, "{why}");
    }
}

#[test]
fn nobody_loses_to_a_side_that_cannot_mate() {
    let position = chess("3qk3/8/8/8/8/8/8/1N2K3 b - -");
    assert_eq!(position.outcome_on_timeout(), Outcome::draw(Reason::Timeout));
    assert_eq!(position.outcome_against(Color::White, Reason::Timeout), Outcome::win(Color::Black, Reason::Timeout));
    #[cfg(feature = "alloc")]
    assert_eq!(rookroll_core::Game::new(position).resign(Color::Black), Ok(Outcome::draw(Reason::Resignation)));
}

/// Pawns that block each other on most files, the kings, and a few other pieces anywhere.
fn random_blockade(rng: &mut ChaCha8Rng) -> Option<Chess> {
    let mut setup = Setup::EMPTY;
    let mut rank = rng.random_range(1..6_usize);
    for file in File::ALL {
        rank = (rank + rng.random_range(0..3) - 1).clamp(1, 5);
        if rng.random_ratio(3, 4) {
            setup.board.set(Square::new(file, Rank::ALL[rank]), Some(Role::Pawn.of(Color::White)));
            setup.board.set(Square::new(file, Rank::ALL[rank + 1]), Some(Role::Pawn.of(Color::Black)));
        }
    }
    for _ in 0..rng.random_range(0..4) {
        let role = [Role::Pawn, Role::Bishop, Role::Bishop, Role::Knight, Role::Rook][rng.random_range(0..5)];
        setup.board.set(Square::ALL[rng.random_range(0..64)], Some(role.of(Color::ALL[rng.random_range(0..2)])));
    }
    for color in Color::ALL {
        setup.board.set(Square::ALL[rng.random_range(0..40)].relative_to(color), Some(Role::King.of(color)));
    }
    Chess::from_setup(&setup).ok()
}

#[test]
fn random_play_from_a_proof_never_mates() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut proofs = 0;
    while proofs < 100 {
        let Some(start) = random_blockade(&mut rng) else { continue };
        let Some(winner) = Color::ALL.into_iter().find(|&color| !start.can_mate(color)) else { continue };
        proofs += 1;
        let mut position = start;
        for _ in 0..2_000 {
            let moves = position.legal_moves();
            let mates = moves.iter().any(|&mv| position.after_unchecked(mv).is_checkmate());
            assert!(!(mates && position.turn() == winner), "{winner} mates from {start} in {position}");
            position = if moves.is_empty() {
                start
            } else {
                position.after_unchecked(moves[rng.random_range(0..moves.len())])
            };
        }
    }
}
