//! What rules of thumb are worth.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::arena::{Choice, Player, PlayerError, Turn};
use rookroll_ai::review::Threat;
use rookroll_ai::{DiceEngine, Level, Limits};
use rookroll_core::{Color, Move, Position, Role, Square};
use rookroll_dice::{DiceChess, Rule};

use super::rules::{Seat, level, play};
use super::{Table, hundredths};

/// A rule of thumb rates moves, and its follower keeps those that it rates highest.
type Habit = fn(&DiceChess, Move) -> i32;

const SAFETY: Habit = |position, mv| -danger(position, mv, position.turn());
const ATTACK: Habit = |position, mv| danger(position, mv, !position.turn());
const GREED: Habit = |position, mv| position.captured(mv).map_or(0, |role| [1, 3, 3, 5, 9, 0][role.index()]);
const APPROACH: Habit = |position, mv| {
    let king = position.board().king(!position.turn()).filter(|_| mv.role() != Role::King);
    king.map_or(0, |king| distance(mv.from(), king) - distance(mv.to(), king))
};

const HABITS: [(&str, Habit); 6] = [
    ("always makes its own king as safe as it can", SAFETY),
    ("always takes the biggest piece that it can", GREED),
    ("always attacks the other king if it can", ATTACK),
    ("never attacks the other king", |position, mv| -ATTACK(position, mv)),
    ("never takes a piece", |position, mv| -i32::from(position.captured(mv).is_some())),
    ("never answers an attack on its king", |position, mv| {
        let is_attacked = Threat::to_king(position, position.turn()).is_some();
        i32::from(is_attacked && SAFETY(position, mv) < 0)
    }),
];

const RECIPE: [(&str, Habit); 5] = [
    ("Take the king if you can.", |_, _| 0),
    ("Leave your king open to as few rolls as you can.", SAFETY),
    ("Take the biggest piece that you can.", GREED),
    ("Attack the other king.", ATTACK),
    ("Move towards the other king, but not with your own.", APPROACH),
];

/// `master` with one habit, against `master`.
pub(super) fn habits_table(games: u32) -> Table {
    let mut table = Table::by_rule("`master`, but it", &Rule::ONE_DIE);
    for (name, habit) in HABITS {
        let seats = || [follower(vec![habit], Some(DiceEngine::with_hash_mib(1))), level(Level::Master)];
        table.row(name, Rule::ONE_DIE.map(|rule| hundredths(&play(rule, games, seats, |_| {}).adjusted)));
    }
    table
}

/// A player who follows the recipe's first steps and otherwise moves at random, against `casual`.
pub(super) fn recipe_table(games: u32) -> Table {
    let mut table = Table::by_rule("step", &Rule::ONE_DIE);
    for (index, (name, _)) in RECIPE.iter().enumerate() {
        let seats = || [follower(RECIPE[..=index].iter().map(|step| step.1).collect(), None), level(Level::Casual)];
        let cells = Rule::ONE_DIE.map(|rule| hundredths(&play(rule, games, seats, |_| {}).adjusted));
        table.row(&format!("{}. {name}", index + 1), cells);
    }
    table
}

/// The chance, in sixtieths, that this king is taken on the other side's roll after the move.
fn danger(position: &DiceChess, mv: Move, victim: Color) -> i32 {
    Threat::to_king(&position.after_unchecked(mv), victim).map_or(0, |threat| (60.0 * threat.chance()).round() as i32)
}

fn distance(a: Square, b: Square) -> i32 {
    a.file().index().abs_diff(b.file().index()).max(a.rank().index().abs_diff(b.rank().index())) as i32
}

fn follower(habits: Vec<Habit>, engine: Option<DiceEngine>) -> Seat {
    Box::new(Follower { habits, engine, random: ChaCha8Rng::seed_from_u64(0) })
}

/// It takes the king if it can, and otherwise applies its habits in order. The engine, or else chance, does the rest.
struct Follower {
    habits: Vec<Habit>,
    engine: Option<DiceEngine>,
    random: ChaCha8Rng,
}

impl Player<DiceChess> for Follower {
    fn new_game(&mut self, seed: u64, _: &DiceChess) -> Result<(), PlayerError> {
        self.random = ChaCha8Rng::seed_from_u64(seed);
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, DiceChess>) -> Result<Choice, PlayerError> {
        let position = turn.game.position();
        let takes_king: Habit = |position, mv| i32::from(position.captured(mv) == Some(Role::King));
        let mut limits = Limits::depth(1);
        limits.moves = turn.choices.to_vec();
        for habit in [takes_king].iter().chain(&self.habits) {
            let highest = limits.moves.iter().map(|&mv| habit(position, mv)).max();
            limits.moves.retain(|&mv| Some(habit(position, mv)) == highest);
        }
        let mv = match (&mut self.engine, turn.roll) {
            (Some(engine), Some(face)) => engine.search(position, face, &limits, |_| {}).best_move(),
            _ => limits.moves.choose(&mut self.random).copied(),
        };
        Ok(mv.ok_or("found no move")?.into())
    }
}
