//! What differs between the sites.

use std::fmt::Debug;
use std::io;
use std::time::Duration;

use rookroll_library::{Incoming, Library};
use rookroll_notation::Reader;
use rookroll_query::{Filter, Search};

use crate::{Error, Head, Request};

/// The games that have arrived and are not yet kept.
#[derive(Debug, Default)]
pub(crate) struct Haul {
    pub(crate) games: Vec<Incoming>,
    pub(crate) passed_over: u64,
}

impl Haul {
    /// Takes one game, which was played so many milliseconds after 1970.
    pub(crate) fn add(&mut self, pgn: &[u8], time: Option<u64>) {
        let mut game = None;
        let take = |_, made: Option<Incoming>| {
            game = game.take().or(made);
            io::Result::Ok(())
        };
        let search = Incoming::prepare(Search::new(Filter::new()));
        let read = Reader::new(pgn).and_then(|reader| search.run(reader, 1, |found| Incoming::of(&found), take));
        match (read.ok().and(game), time) {
            (Some(game), Some(time)) => self.games.push(game.played_at(Duration::from_millis(time))),
            (Some(game), None) => self.games.push(game),
            (None, _) => self.passed_over += 1,
        }
    }
}

/// How far an account has been fetched, and what to ask for next.
pub(crate) trait Plan: Debug + Send {
    /// None when all has been fetched.
    fn request(&self) -> Option<Request>;

    /// Takes what it can from the start of a body that has not ended. Says whether that brought it further.
    fn take_part(&mut self, body: &mut Vec<u8>, haul: &mut Haul) -> bool;

    /// Takes the end of an answer, with the rest of its body. After an error, the request is still to be made.
    fn take_end(&mut self, head: &Head, body: &[u8], haul: &mut Haul) -> Result<(), Error>;

    /// Leaves the request to the next download, if the others can be made without it.
    fn postpone(&mut self) -> bool;

    /// Whether nothing is missing between the newest game and the oldest that has been fetched.
    fn has_newest(&self) -> bool;

    fn save(&self, library: &mut Library) -> Result<(), rookroll_library::Error>;
}
