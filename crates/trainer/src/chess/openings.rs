//! Where the games of self-play start. A network knows only the kinds of position that it has met.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::{ChessEngine, Level, Limits};
use rookroll_core::{Chess, Color, Game, Move, Position, Rank, Role, Square};

/// A game's first moves.
pub(super) struct Opening {
    pub(super) game: Game,
    /// Whether one side is meant to be far behind.
    pub(super) is_unbalanced: bool,
}

pub(super) fn choose(engine: &mut ChessEngine, rng: &mut ChaCha8Rng) -> Opening {
    let kind = rng.random_range(0..100);
    let game = match kind {
        0..12 => casual_moves(Game::new(odds(rng)), 0..10, engine, rng),
        12..20 => casual_moves(king_walk(rng), 0..4, engine, rng),
        20..28 => random_moves(Chess::chess960(rng.random_range(0..960)).unwrap_or_default(), rng),
        28..48 => random_moves(Chess::new(), rng),
        _ => casual_moves(Game::new(Chess::new()), 6..20, engine, rng),
    };
    Opening { game, is_unbalanced: kind < 20 }
}

/// The start without one to three men, of either side.
fn odds(rng: &mut ChaCha8Rng) -> Chess {
    let mut setup = Chess::new().to_setup();
    for _ in 0..rng.random_range(1..=3) {
        let men: Vec<Square> = (setup.board.occupied() - setup.board.by_role(Role::King)).into_iter().collect();
        if let Some(&square) = men.choose(rng) {
            setup.board.set(square, None);
            setup.castling_rooks -= square;
        }
    }
    setup.try_into().unwrap_or_default()
}

/// The engine would never walk its king out, and so would never learn what that costs.
fn king_walk(rng: &mut ChaCha8Rng) -> Game {
    let walker = Color::ALL[rng.random_range(0..2)];
    let advance = |square: Square| square.rank().relative_to(walker);
    let makes_room = |mv: Move| mv.role() == Role::Pawn && (3..=5).contains(&mv.from().file().index());
    let walks = |mv: Move| mv.role() == Role::King && advance(mv.to()) > advance(mv.from());
    let mut game = Game::new(Chess::new());
    for _ in 0..rng.random_range(4..10) {
        let position = game.position();
        let mut moves = position.legal_moves();
        if position.turn() == walker && advance(position.king(walker)) < Rank::Fourth {
            if moves.iter().any(|&mv| walks(mv)) {
                moves.retain(walks);
            } else {
                moves.retain(makes_room);
            }
        }
        if moves.choose(rng).is_none_or(|&mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}

fn random_moves(start: Chess, rng: &mut ChaCha8Rng) -> Game {
    let mut game = Game::new(start);
    for _ in 0..rng.random_range(3..11) {
        if game.position().legal_moves().choose(rng).is_none_or(|&mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}

/// Random moves seldom lead to the pawn structures of real games, and a handicapped engine's do.
fn casual_moves(mut game: Game, plies: std::ops::Range<u32>, engine: &mut ChessEngine, rng: &mut ChaCha8Rng) -> Game {
    engine.set_level(Level::Club);
    engine.set_seed(rng.random());
    for _ in 0..rng.random_range(plies) {
        let best = engine.search(&game, &Limits::depth(2), |_| {}).lines.pop();
        if best.is_none_or(|best| game.play(best.mv).is_err()) {
            break;
        }
    }
    engine.set_level(Level::Full);
    game
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn odds_take_men_off_and_a_walk_brings_a_king_out() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut kings_out = 0;
        for _ in 0..100 {
            assert!((29..=31).contains(&odds(&mut rng).board().occupied().len()));
            let position = *king_walk(&mut rng).position();
            let is_out = |color: Color| position.king(color).rank().relative_to(color) > Rank::Second;
            kings_out += usize::from(Color::ALL.into_iter().any(is_out));
        }
        assert!(kings_out > 40, "{kings_out}");
    }
}
