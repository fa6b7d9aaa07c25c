//! One schedule of spaced repetition for the positions of repertoires, a player's own mistakes, and puzzles.

mod memory;
mod rating;
mod repertoires;
mod transfer;

use std::collections::{BTreeMap, HashMap};

use rookroll_core::{Position, UciMove};
use rookroll_library::{Error, Library, Shelf};
use rookroll_session::practice::{Exercise, Kind, Lesson, Recall};
use serde::{Deserialize, Serialize};

pub use self::memory::{Day, Grade, Memory};
pub use self::repertoires::Summary;
pub use self::transfer::ImportError;

/// Of each kind, no more positions than this are set for the first time in a day.
const NEW_A_DAY: usize = 20;

/// A player's cards, as a library keeps them. It holds nothing itself, so make one whenever it is needed.
///
/// Every method fails only if the library cannot be read or written.
#[derive(Debug)]
pub struct Deck<'a> {
    library: &'a mut Library,
    today: Day,
}

/// What is kept under an exercise's id. Later releases must go on reading it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Card {
    /// A repertoire's position has none, as it is set from the repertoire as that is today.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exercise: Option<Exercise>,
    /// In a repertoire, the move that was learned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answer: Option<UciMove>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    memory: Option<Memory>,
}

impl Card {
    /// What was learned is worth nothing once the repertoire has another move there.
    fn memory_of(&self, exercise: &Exercise) -> Option<Memory> {
        let is_right = |answer| exercise.answers().into_iter().any(|mv| exercise.position().uci(mv) == answer);
        self.memory.filter(|_| self.answer.is_none_or(is_right))
    }
}

/// How many positions there are to train.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// Those that are due today.
    pub due: usize,
    /// All.
    pub total: usize,
    /// Of those that are due, the positions of repertoires.
    pub repertoire: usize,
    /// The same for the player's mistakes.
    pub mistakes: usize,
    /// The same for puzzles.
    pub puzzles: usize,
    /// In how many days the first of the others is due.
    pub next_in_days: Option<u32>,
}

impl<'a> Deck<'a> {
    /// The deck as it stands on a day.
    pub fn new(library: &'a mut Library, today: Day) -> Self {
        Self { library, today }
    }

    /// How many positions are due, and how many there are.
    pub fn count(&self) -> Result<Count, Error> {
        let schedule = self.schedule()?;
        let due =
            |kind| schedule.iter().filter(|(day, exercise)| *day <= self.today && exercise.kind() == kind).count();
        let next = schedule.iter().map(|(day, _)| *day).find(|&day| day > self.today);
        Ok(Count {
            due: schedule.iter().filter(|(day, _)| *day <= self.today).count(),
            total: schedule.len(),
            repertoire: due(Kind::Repertoire),
            mistakes: due(Kind::Mistake),
            puzzles: due(Kind::Puzzle),
            next_in_days: next.map(|day| day.0 - self.today.0),
        })
    }

    /// What is due today: what has waited longest, and then some new positions.
    pub fn due(&self) -> Result<Vec<Exercise>, Error> {
        let due = self.schedule()?.into_iter().take_while(|(day, _)| *day <= self.today);
        Ok(due.map(|(_, exercise)| exercise).take(Lesson::MOST_POSITIONS).collect())
    }

    /// Every position with the day on which it is due, the earliest first.
    fn schedule(&self) -> Result<Vec<(Day, Exercise)>, Error> {
        let cards: BTreeMap<String, Card> = self.library.all(Shelf::Cards, "")?.into_iter().collect();
        let with_memory =
            |exercise: Exercise| (cards.get(&exercise.id()).and_then(|card| card.memory_of(&exercise)), exercise);
        let mut positions: Vec<(Option<Memory>, Exercise)> = self.repertoire()?.positions().map(with_memory).collect();
        positions.extend(cards.into_values().filter_map(|card| Some((card.memory, card.exercise?))));
        positions.sort_by_key(|(memory, _)| memory.is_none());

        // The known ones come first, so those that were begun today are counted before a new one is.
        let mut begun = HashMap::<Kind, usize>::new();
        let mut schedule = Vec::new();
        for (memory, exercise) in positions {
            let begun = begun.entry(exercise.kind()).or_default();
            let day = match memory {
                Some(memory) => memory.due,
                None if *begun < NEW_A_DAY => self.today,
                None => Day(self.today.0.saturating_add(1)),
            };
            if memory.is_none_or(|memory| memory.first == self.today) {
                *begun += 1;
            }
            schedule.push((day, exercise));
        }
        schedule.sort_by_key(|(day, _)| *day);
        Ok(schedule)
    }

    /// Makes new cards of the puzzles and mistakes that have none, and counts them.
    pub fn add(&mut self, exercises: impl IntoIterator<Item = Exercise>) -> Result<usize, Error> {
        self.library.transaction(|library| {
            let mut added = 0;
            for exercise in exercises.into_iter().filter(|exercise| exercise.kind() != Kind::Repertoire) {
                let id = exercise.id();
                if library.get::<Card>(Shelf::Cards, &id)?.is_none() {
                    library.put(Shelf::Cards, &id, &Card { exercise: Some(exercise), ..Card::default() })?;
                    added += 1;
                }
            }
            Ok(added)
        })
    }

    /// Whether a position has been tried before.
    pub fn has_tried(&self, exercise: &Exercise) -> Result<bool, Error> {
        Ok(self.library.get::<Card>(Shelf::Cards, &exercise.id())?.is_some_and(|card| card.memory.is_some()))
    }

    /// Schedules each position by how it went, and moves the solver's rating by each puzzle that was new.
    pub fn record(&mut self, recalls: &[Recall]) -> Result<(), Error> {
        if recalls.is_empty() {
            return Ok(());
        }
        let today = self.today;
        self.library
            .transaction(|library| recalls.iter().try_for_each(|recall| Deck::new(library, today).grade(recall)))
    }

    fn grade(&mut self, recall: &Recall) -> Result<(), Error> {
        let exercise = &recall.exercise;
        let id = exercise.id();
        let known = self.library.get::<Card>(Shelf::Cards, &id)?.and_then(|card| card.memory_of(exercise));
        let is_new_puzzle = known.is_none() && exercise.kind() == Kind::Puzzle;
        if is_new_puzzle {
            self.rate(recall)?;
        }
        let grade = match recall.is_right {
            true if is_new_puzzle => Grade::Easy,
            true => Grade::Good,
            false => Grade::Again,
        };
        let memory =
            Some(known.map_or_else(|| Memory::new(grade, self.today), |memory| memory.after(grade, self.today)));
        let card = if exercise.kind() == Kind::Repertoire {
            Card { exercise: None, answer: exercise.answers().first().map(|&mv| exercise.position().uci(mv)), memory }
        } else {
            Card { exercise: Some(exercise.clone()), answer: None, memory }
        };
        self.library.put(Shelf::Cards, &id, &card)
    }
}
