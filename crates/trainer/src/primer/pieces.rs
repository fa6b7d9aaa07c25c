//! What the pieces are worth: how far a score falls when one is lifted off the board.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::review::Threat;
use rookroll_ai::{Mean, Rollout};
use rookroll_core::{Color, Position, Role, Square};
use rookroll_dice::{DiceChess, Rule};

use super::{Table, hundredths, rules, value};

const ROLES: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
/// The turns from which positions are taken: moves 6 to 20.
const TURNS: std::ops::Range<usize> = 10..40;

pub(super) fn table(games: u32) -> Table {
    let worths = Rule::ONE_DIE.map(|rule| worths(rule, games));
    let mut table = Table::by_rule("piece");
    for (index, role) in ROLES.into_iter().enumerate() {
        table.row(role.name(), worths.iter().map(|worths| hundredths(&worths[index])));
    }
    table
}

fn worths(rule: Rule, games: u32) -> [Mean; 5] {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut worths = [Mean::default(); 5];
    let mut rollout = Rollout::new(2);
    rollout.threads = 1;
    rules::self_play(rule, games, |played| {
        let position = played.game.positions().get(random.random_range(TURNS));
        let Some(position) = position.filter(|position| is_quiet(position)) else { return };
        let owner = Color::ALL[random.random_range(0..2)];
        rollout.seed = played.number as u64;
        let score = |position: &DiceChess| {
            let points = value(&rollout.position(position));
            if position.turn() == owner { points } else { 1.0 - points }
        };
        let whole = score(position);
        for (worth, role) in worths.iter_mut().zip(ROLES) {
            let squares: Vec<Square> = position.board().pieces(owner, role).into_iter().collect();
            let lifted = squares.choose(&mut random).and_then(|&square| without(position, square));
            worth.extend(lifted.filter(is_quiet).map(|lifted| whole - score(&lifted)));
        }
    });
    worths
}

/// With a king under attack, a piece is worth what it does there, not what it is.
fn is_quiet(position: &DiceChess) -> bool {
    position.outcome().is_none() && Color::ALL.into_iter().all(|color| Threat::to_king(position, color).is_none())
}

fn without(position: &DiceChess, square: Square) -> Option<DiceChess> {
    let mut setup = position.to_setup();
    setup.board.set(square, None);
    setup.castling_rooks -= square;
    setup.en_passant = None;
    DiceChess::from_setup(&setup, position.rule()).ok()
}
