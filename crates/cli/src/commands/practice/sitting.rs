//! A run of practice whose results go into the library as they come.

use rookroll_coach::cards::Deck;
use rookroll_coach::puzzles::Pool;
use rookroll_library::Library;
use rookroll_notation::Letters;
use rookroll_session::practice::{Action, Event, Practice};
use rookroll_session::{Answer, Refusal, Ticket};

use super::choice::Choice;
use crate::{data, date, diagnostics};

pub(super) struct Sitting {
    pub(super) practice: Practice,
    /// The language of typed moves.
    pub(super) letters: Option<Letters>,
    library: Library,
    /// The data folder is made only for the first result. Until then the library may be an empty stand-in.
    has_results: bool,
    pool: Option<Pool>,
    /// Whether the last puzzle of a pool was one of Dice Chess, once one has been tried.
    rated_dice: Option<bool>,
    /// Why some result could not be kept. Practice goes on all the same.
    trouble: Option<anyhow::Error>,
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
        Ok((Self { practice, letters, library, has_results: false, pool, rated_dice: None, trouble: None }, events))
    }

    pub(super) fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        if let (Action::Next, Some(pool)) = (&action, &mut self.pool)
            && let Err(error) = pool.feed(&mut self.practice, &Deck::new(&mut self.library, date::day()))
        {
            self.trouble = Some(error.into());
        }
        self.practice.apply(action).inspect(|_| self.record())
    }

    pub(super) fn answer(&mut self, ticket: Ticket, answer: Answer) -> Result<Vec<Event>, Refusal> {
        self.practice.answer(ticket, answer).inspect(|_| self.record())
    }

    fn record(&mut self) {
        let recalls = self.practice.take_recalls();
        let Some(last) = recalls.last() else { return };
        self.rated_dice = self.pool.is_some().then(|| last.exercise.position().dice().is_some());
        if !self.has_results {
            self.has_results = true;
            match data::open() {
                Ok(library) => self.library = library,
                Err(error) => self.trouble = Some(error),
            }
        }
        if let Err(error) = Deck::new(&mut self.library, date::day()).record(&recalls) {
            self.trouble = Some(error.into());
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
            diagnostics::note(format_args!("not all of your progress was kept: {error:#}"));
        }
    }
}
