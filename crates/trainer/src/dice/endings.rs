//! Exact values for two kings and one more man, and what the engine's moves lose against them.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::dice_node::{Rolls, final_value};
use rookroll_ai::{DiceEngine, Limits, Mean};
use rookroll_core::cpu::Portable;
use rookroll_core::{Color, Move, Position, Role, Setup, Square};
use rookroll_dice::{DiceChess, Rule, SeededDice};

/// The extra man is White's, as the colours are alike. Bare kings come first, and pawns last because they promote.
const MEN: [Option<Role>; 6] =
    [None, Some(Role::Queen), Some(Role::Rook), Some(Role::Bishop), Some(Role::Knight), Some(Role::Pawn)];
/// The side to move, the two kings and the man.
const SIZE: usize = 2 * 64 * 64 * 64;
/// Iteration ends when no value changes by more.
const SETTLED: f32 = 2e-5;

/// The mover's expected points before the roll, ignoring the move clock.
struct Values(Vec<f32>);

/// For each role, what a move loses on average in random positions, over the turns that offer a choice.
pub(crate) fn mean_losses(engine: &mut DiceEngine, rule: Rule, limits: &Limits, samples: u64) -> Vec<(Role, Mean)> {
    let values = Values::solve(rule);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut measure = |table: usize| {
        let mut losses = Mean::default();
        while losses.count() < samples {
            let Some(position) = position_at(table * SIZE + rng.random_range(0..SIZE), rule) else { continue };
            let face = SeededDice::new(rng.random()).face(&position);
            let choices = position.choices(face);
            if choices.len() > 1 && !position.winning_faces(Portable).contains(face) {
                let played = engine.search(&position, face, limits, |_| {}).best_move().unwrap_or(choices[0]);
                losses.add((values.best(&position, &choices) - values.best(&position, &[played])).into());
            }
        }
        losses
    };
    MEN.into_iter().enumerate().filter_map(|(table, role)| Some((role?, measure(table)))).collect()
}

impl Values {
    /// Value iteration, one table after another.
    fn solve(rule: Rule) -> Self {
        let mut values = Self(vec![0.5; MEN.len() * SIZE]);
        for table in 0..MEN.len() {
            let is_canonical = |(index, position): &(usize, DiceChess)| index_of(position) == *index;
            let all = (table * SIZE..(table + 1) * SIZE).filter_map(|index| Some((index, position_at(index, rule)?)));
            let turns: Vec<Turn> =
                all.filter(is_canonical).filter_map(|(index, position)| values.turn(index, &position)).collect();
            while turns.iter().map(|turn| values.update(turn)).fold(0.0, f32::max) > SETTLED {}
        }
        values
    }

    /// The turn's successors, unless its value is final.
    fn turn(&mut self, index: usize, position: &DiceChess) -> Option<Turn> {
        if let Some(value) = final_value(position) {
            self.0[index] = value;
            return None;
        }
        let rolls = Rolls::new(Portable, position);
        let successors =
            |face| position.choices(face).iter().map(|&mv| index_of(&position.after_unchecked(mv)) as u32).collect();
        Some(Turn {
            index,
            winning: rolls.winning,
            cases: rolls.cases().iter().map(|&(face, chance)| (chance, successors(face))).collect(),
        })
    }

    /// Returns how much the value changed.
    fn update(&mut self, turn: &Turn) -> f32 {
        let best = |successors: &[u32]| 1.0 - successors.iter().map(|&next| self.0[next as usize]).fold(1.0, f32::min);
        let value = turn.cases.iter().fold(turn.winning, |sum, (chance, successors)| sum + chance * best(successors));
        (std::mem::replace(&mut self.0[turn.index], value) - value).abs()
    }

    /// Of moves that do not capture the king.
    fn best(&self, position: &DiceChess, moves: &[Move]) -> f32 {
        moves.iter().map(|&mv| 1.0 - self.0[index_of(&position.after_unchecked(mv))]).fold(0.0, f32::max)
    }
}

struct Turn {
    index: usize,
    winning: f32,
    /// Each other case's chance, and where its choices lead.
    cases: Vec<(f32, Vec<u32>)>,
}

/// Mirrored so that White's king is on the queenside and, without a pawn, in its own half.
fn index_of(position: &DiceChess) -> usize {
    let board = position.board();
    let man = (board.occupied() - board.by_role(Role::King)).first();
    let role = man.and_then(|square| board.role_at(square));
    let [white, black] = Color::ALL.map(|color| board.king(color).map_or(0, Square::index));
    let mirror = (if white & 4 != 0 { 7 } else { 0 }) | (if white >= 32 && role != Some(Role::Pawn) { 56 } else { 0 });
    let table = MEN.iter().position(|&other| other == role).unwrap_or(0);
    let places =
        [position.turn().index(), white ^ mirror, black ^ mirror, man.map_or(0, |square| square.index() ^ mirror)];
    table * SIZE + places.into_iter().fold(0, |index, place| index * 64 + place)
}

fn position_at(index: usize, rule: Rule) -> Option<DiceChess> {
    let mut setup = Setup::EMPTY;
    setup.turn = Color::ALL[index >> 18 & 1];
    let men = [
        (12, Some(Role::King), Color::White),
        (6, Some(Role::King), Color::Black),
        (0, MEN[index / SIZE], Color::White),
    ];
    for (shift, role, color) in men {
        if role.is_some()
            && setup.board.set(Square::ALL[index >> shift & 63], role.map(|role| role.of(color))).is_some()
        {
            return None;
        }
    }
    DiceChess::from_setup(&setup, rule).ok()
}
