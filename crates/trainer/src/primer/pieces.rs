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

pub(super) fn table(rules: &[Rule], games: u32) -> Table {
    let worths: Vec<_> = rules.iter().map(|&rule| worths(rule, games)).collect();
    let mut table = Table::by_rule("piece", rules);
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
    // Moves 6 to 20, or 3 to 6 in the short games of three dice.
    let turns = if rule == Rule::Three { 4..12 } else { 10..40 };
    rules::self_play(rule, games, |number, game| {
        let mut between_turns = game.positions().iter().filter(|position| !position.is_within_turn());
        let position = between_turns.nth(random.random_range(turns.clone()));
        let Some(position) = position.filter(|position| is_quiet(position)) else { return };
        let owner = Color::ALL[random.random_range(0..2)];
        rollout.seed = number as u64;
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
    let is_safe = |color| Threat::to_king(position, color).is_none_or(|threat| threat.faces.is_empty());
    position.outcome().is_none() && Color::ALL.into_iter().all(is_safe)
}

fn without(position: &DiceChess, square: Square) -> Option<DiceChess> {
    let mut setup = position.to_setup();
    setup.board.set(square, None);
    setup.castling_rooks -= square;
    setup.en_passant = None;
    DiceChess::from_setup(&setup, position.rule()).ok()
}
