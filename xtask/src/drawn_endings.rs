//! The engine without tables, held against the tables in the endings that it has rules for.

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::review::Evaluator;
use rookroll_ai::{ChessEngine, Limits};
use rookroll_core::{Bitboard, Chess, Color, Game, Piece, Setup, Square};
use rookroll_syzygy::{Tablebase, Wdl};

/// So many draws and so many wins of each ending are tried, where random positions give that many.
const POSITIONS: usize = 100;
const TRIES: usize = 30 * POSITIONS;
/// What the engine may search in each position.
const NODES: u64 = 40_000;
/// A score on the review's curve that is no further than this from a half calls the position a draw.
const DRAWN: f32 = 0.07;

const ANYWHERE: Bitboard = Bitboard::FULL;
const A_FILE: Bitboard = Bitboard(0x0101_0101_0101_0101);
const NEAR_A8: Bitboard = Bitboard(0x0f0f_0f00_0000_0000);
const NEAR_A1: Bitboard = Bitboard(0x0000_0000_000f_0f0f);
const A2_AND_C2: Bitboard = Bitboard(0x0500);

/// The men as in a FEN, where their pawns stand, where Black's king does, and the share of draws that must be seen.
const ENDINGS: [(&str, Bitboard, Bitboard, f64); 13] = [
    ("KNNk", ANYWHERE, ANYWHERE, 1.0),
    ("KPk", ANYWHERE, ANYWHERE, 1.0),
    ("KBkb", ANYWHERE, ANYWHERE, 1.0),
    ("KBkn", ANYWHERE, ANYWHERE, 1.0),
    ("KNkn", ANYWHERE, ANYWHERE, 1.0),
    ("KBkp", ANYWHERE, ANYWHERE, 0.95),
    ("KNkp", ANYWHERE, ANYWHERE, 0.95),
    ("KBPk", A_FILE, NEAR_A8, 0.95),
    ("KNPk", A_FILE, NEAR_A8, 0.95),
    ("KPPk", A_FILE, NEAR_A8, 0.95),
    ("KQkp", A2_AND_C2, NEAR_A1, 0.8),
    ("KRkb", ANYWHERE, ANYWHERE, 0.9),
    ("KRkn", ANYWHERE, ANYWHERE, 0.8),
];

pub(crate) fn check(tables: &Tablebase) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut engine = ChessEngine::with_hash_mib(4);
    for (men, pawn_squares, king_squares, least_share) in ENDINGS {
        let mut draws = Vec::new();
        let mut wins = Vec::new();
        for position in (0..TRIES).filter_map(|_| random(&mut rng, men, pawn_squares, king_squares)) {
            if tables.wdl(&position)? == Wdl::Draw { &mut draws } else { &mut wins }.push(position);
        }
        draws.truncate(POSITIONS);
        wins.truncate(POSITIONS);
        for position in &wins {
            ensure!(!looks_drawn(&mut engine, position), "{position} is won, but the engine calls it a draw");
        }
        let seen = draws.iter().filter(|position| looks_drawn(&mut engine, position)).count();
        println!("{men}: {seen} of {} draws are seen, and none of {} wins is called a draw", draws.len(), wins.len());
        ensure!(seen as f64 >= least_share * draws.len() as f64, "too few draws of {men} are seen");
    }
    Ok(())
}

fn looks_drawn(engine: &mut ChessEngine, position: &Chess) -> bool {
    engine.clear();
    let Ok(report) = Evaluator::search(engine, &Game::new(*position), &Limits::nodes(NODES));
    report.best().is_some_and(|line| (line.score - 0.5).abs() <= DRAWN)
}

/// One with a legal move, unless the squares that were drawn give none.
fn random(rng: &mut ChaCha8Rng, men: &str, pawn_squares: Bitboard, king_squares: Bitboard) -> Option<Chess> {
    let mut setup = Setup::EMPTY;
    setup.turn = Color::ALL[rng.random_range(0..2)];
    for letter in men.chars() {
        let allowed = match letter {
            'P' | 'p' => pawn_squares - Bitboard::BACK_RANKS,
            'k' => king_squares,
            _ => ANYWHERE,
        };
        let free: Vec<Square> = (allowed - setup.board.occupied()).into_iter().collect();
        setup.board.set(*free.get(rng.random_range(0..free.len().max(1)))?, Piece::from_char(letter));
    }
    let position = Chess::from_setup(&setup).ok().filter(Chess::has_legal_move)?;
    Some(if rng.random() { position.mirror() } else { position })
}
