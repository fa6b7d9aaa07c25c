//! Chess.com lists a user's months, and gives each month's games as JSON.

use std::collections::{BTreeMap, BTreeSet};

use rookroll_library::{Library, Shelf};
use serde::{Deserialize, Serialize};

use crate::message::JSON;
use crate::plan::{Haul, Plan};
use crate::{Account, Error, Head, Request, Site};

/// The site's answers may be twelve hours old, so the month before the last may still gain games too.
const OPEN_MONTHS: usize = 2;
const KNOWN_RULES: [&str; 3] = ["chess", "chess960", "oddschess"];

/// A month is written `2024/03`.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// The months that were fetched when they could no longer change.
    settled: BTreeSet<String>,
    /// The others that were fetched, each with its `ETag`.
    unsettled: BTreeMap<String, Option<String>>,
}

#[derive(Debug)]
pub(crate) struct Chesscom {
    account: Account,
    address: String,
    progress: Progress,
    /// The months to ask for, the next one last. None until they have been listed.
    wanted: Option<Vec<String>>,
    /// The months that may still change.
    open: Vec<String>,
    has_postponed: bool,
}

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Game {
    pgn: Option<String>,
    rules: Option<String>,
    /// In seconds since 1970.
    end_time: Option<u64>,
}

/// Only the month is taken from an address, so no answer can lead to another host.
fn month_in(address: &str) -> Option<String> {
    let mut parts = address.trim_end_matches('/').rsplit('/');
    let month: u8 = parts.next()?.parse().ok()?;
    let year: u16 = parts.next()?.parse().ok()?;
    Some(format!("{year:04}/{month:02}"))
}

fn parse<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, Error> {
    match serde_json::from_slice(body) {
        Ok(value) => Ok(value),
        Err(error) if error.is_eof() => Err(Error::BrokenOff(Site::Chesscom)),
        Err(_) => Err(Error::Garbled(Site::Chesscom)),
    }
}

impl Chesscom {
    pub(crate) fn new(account: Account, address: &str, progress: Progress) -> Self {
        Self { account, address: address.to_owned(), progress, wanted: None, open: Vec::new(), has_postponed: false }
    }

    fn take_archives(&mut self, head: &Head, body: &[u8]) -> Result<(), Error> {
        let archives: Archives = match head.status {
            200 => parse(body)?,
            404 | 410 => return Err(Error::UnknownUser(self.account.clone())),
            status => return Err(Error::Refused { site: Site::Chesscom, status }),
        };
        let months: BTreeSet<String> = archives.archives.iter().filter_map(|address| month_in(address)).collect();
        self.open = months.iter().rev().take(OPEN_MONTHS).cloned().collect();
        self.wanted = Some(months.difference(&self.progress.settled).cloned().collect());
        Ok(())
    }

    fn take_month(&mut self, month: String, head: &Head, body: &[u8], haul: &mut Haul) -> Result<(), Error> {
        match head.status {
            200 => {
                parse::<Month>(body)?.games.iter().for_each(|game| game.add_to(haul));
                self.progress.unsettled.insert(month.clone(), head.etag.clone());
            }
            // The month is as it was, or is gone for good.
            304 | 410 => {}
            status => return Err(Error::Refused { site: Site::Chesscom, status }),
        }
        if !self.open.contains(&month) {
            self.progress.unsettled.remove(&month);
            self.progress.settled.insert(month);
        }
        self.wanted.as_mut().and_then(Vec::pop);
        Ok(())
    }
}

impl Game {
    fn add_to(&self, haul: &mut Haul) {
        let is_known = self.rules.as_deref().is_none_or(|rules| KNOWN_RULES.contains(&rules));
        match self.pgn.as_ref().filter(|_| is_known) {
            Some(pgn) => haul.add(pgn.as_bytes(), self.end_time.map(|seconds| seconds.saturating_mul(1000))),
            None => haul.passed_over += 1,
        }
    }
}

impl Plan for Chesscom {
    fn request(&self) -> Option<Request> {
        let page = match &self.wanted {
            Some(months) => months.last()?,
            None => "archives",
        };
        let url = format!("{}/pub/player/{}/games/{page}", self.address, self.account.name());
        Some(Request {
            etag: self.progress.unsettled.get(page).cloned().flatten(),
            ..Request::new(Site::Chesscom, url, JSON)
        })
    }

    fn take_part(&mut self, _: &mut Vec<u8>, _: &mut Haul) -> bool {
        false
    }

    fn take_end(&mut self, head: &Head, body: &[u8], haul: &mut Haul) -> Result<(), Error> {
        match self.wanted.as_ref().and_then(|months| months.last().cloned()) {
            Some(month) => self.take_month(month, head, body, haul),
            None => self.take_archives(head, body),
        }
    }

    fn postpone(&mut self) -> bool {
        self.has_postponed = true;
        self.wanted.as_mut().and_then(Vec::pop).is_some()
    }

    fn has_newest(&self) -> bool {
        let fetched = self.progress.settled.first().into_iter().chain(self.progress.unsettled.keys()).min();
        let is_older = |month: &String| fetched.is_none_or(|fetched| month < fetched);
        !self.has_postponed && self.wanted.as_ref().is_some_and(|months| months.last().is_none_or(is_older))
    }

    fn save(&self, library: &mut Library) -> Result<(), rookroll_library::Error> {
        library.put(Shelf::Accounts, &self.account.to_string(), &self.progress)
    }
}
