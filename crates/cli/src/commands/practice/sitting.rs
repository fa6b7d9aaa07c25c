//! A run of practice whose results go into the library as they come.

use rookroll_coach::cards::Deck;
use rookroll_coach::puzzles::Pool;
use rookroll_library::{Error, Library};
use rookroll_notation::Letters;
use rookroll_session::practice::{Action, Event, Practice};
use rookroll_session::{Answer, Refusal, Ticket};

use super::choice::Choice;
use crate::{date, diagnostics};

pub(super) struct Sitting {
    pub(super) practice: Practice,
    /// The language of typed moves.
    pub(super) letters: Option<Letters>,
    library: Library,
    pool: Option<Pool>,
    /// Whether the last puzzle of a pool was one of Dice Chess, once one has been tried.
    rated_dice: Option<bool>,
    /// Why some result could not be kept. Practice goes on all the same.
    trouble: Option<Error>,
}

impl Sitting {
    pub(super) fn start(
        choice: Choice,
        mut library: Library,
        letters: Option<Letters>,
    ) -> anyhow::Result<(Self, Vec<Event>)> {
        let (started, pool) = match choice {
            Choice::List(exercises) => (Practice::start(exercises), None),
            Choice::Pool(mut pool) => (pool.start(&Deck::new(&mut library, date::day()))?, Some(pool)),
        };
        let (practice, events) = started;
        Ok((Self { practice, letters, library, pool, rated_dice: None, trouble: None }, events))
    }

    pub(super) fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        if let (Action::Next, Some(pool)) = (&action, &mut self.pool)
            && let Err(error) = pool.feed(&mut self.practice, &Deck::new(&mut self.library, date::day()))
        {
            self.trouble = Some(error);
        }
        self.practice.apply(action).inspect(|_| self.record())
    }

    pub(super) fn answer(&mut self, ticket: Ticket, answer: Answer) -> Result<Vec<Event>, Refusal> {
        self.practice.answer(ticket, answer).inspect(|_| self.record())
    }

    fn record(&mut self) {
        let recalls = self.practice.take_recalls();
        if let (Some(recall), Some(_)) = (recalls.last(), &self.pool) {
            self.rated_dice = Some(recall.exercise.position().dice().is_some());
        }
        if let Err(error) = Deck::new(&mut self.library, date::day()).record(&recalls) {
            self.trouble = Some(error);
        }
    }

    /// Says what is left to say once the screen is gone.
    pub(super) fn finish(mut self) {
        if self.practice.positions_set() == 0 {
            diagnostics::note("no position had one clearly best move");
        }
        let deck = Deck::new(&mut self.library, date::day());
        if let Some(Ok(rating)) = self.rated_dice.map(|is_dice| deck.rating(is_dice)) {
            diagnostics::note(format_args!("your puzzle rating is {rating}"));
        }
        if let Some(error) = self.trouble {
            diagnostics::note(format_args!("not all of your progress was kept: {error}"));
        }
    }
}
