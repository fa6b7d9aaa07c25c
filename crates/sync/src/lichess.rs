//! Lichess sends one stream of PGN, newest first, for any span of time.

use std::collections::HashSet;
use std::hash::BuildHasher;

use rookroll_library::{Library, Shelf};
use rookroll_notation::{Reader, Tags};
use serde::{Deserialize, Serialize};

use crate::message::{JSON, PGN};
use crate::plan::{Haul, Plan};
use crate::{Account, Error, Head, Request, Site};

const OPTIONS: &str = "sort=dateDesc&clocks=true&evals=true&opening=true&ongoing=true";
const GAME_START: &[u8] = b"\n[Event ";
/// A game's tags give the second in which it began, and the site counts milliseconds.
const REST_OF_SECOND: u64 = 999;

/// A span of time whose games are still wanted, in milliseconds since 1970, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Gap {
    since: Option<u64>,
    until: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// When the newest game began.
    newest: Option<u64>,
    /// What is missing before that, newest first.
    gaps: Vec<Gap>,
}

#[derive(Debug)]
pub(crate) struct Lichess {
    account: Account,
    address: String,
    /// Its first gap is the one that is being asked for.
    progress: Progress,
    /// The games that are still in play, which the next download asks for again.
    in_play: Vec<Gap>,
    /// The hashes of this download's games. Two requests overlap by a second.
    seen: HashSet<u64>,
    has_answer_new_games: bool,
    /// The games were not found, and it is being asked whether the user is.
    is_checking_user: bool,
}

impl Lichess {
    pub(crate) fn new(account: Account, address: &str, mut progress: Progress) -> Self {
        progress.gaps.insert(0, Gap { since: progress.newest, until: None });
        Self {
            account,
            address: address.to_owned(),
            progress,
            in_play: Vec::new(),
            seen: HashSet::new(),
            has_answer_new_games: false,
            is_checking_user: false,
        }
    }

    /// Says whether the game is new to this download.
    fn take_game(&mut self, pgn: &[u8], haul: &mut Haul) -> bool {
        let pgn = pgn.trim_ascii();
        if pgn.is_empty() || !self.seen.insert(self.seen.hasher().hash_one(pgn)) {
            return false;
        }
        let tags = tags_of(pgn);
        let time = start_time(&tags);
        haul.add(pgn, time);
        self.has_answer_new_games = true;
        if let (Some(time), Some(gap)) = (time, self.progress.gaps.first_mut()) {
            let until = time + REST_OF_SECOND;
            gap.until = Some(gap.until.map_or(until, |own| own.min(until)));
            self.progress.newest = self.progress.newest.max(Some(time));
            if tags.get("Termination") == Some("Unterminated") {
                self.in_play.push(Gap { since: Some(time), until: Some(until) });
            }
        }
        true
    }

    /// A stream may end early and look whole, so a gap is closed only by its oldest game, or by an answer with no news.
    fn take_end_of_games(&mut self, rest: &[u8], haul: &mut Haul) -> Result<(), Error> {
        let rest = rest.trim_ascii();
        if !rest.is_empty() && !rest.starts_with(b"[") {
            return Err(Error::Garbled(Site::Lichess));
        }
        let last_word = rest.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
        if !matches!(last_word, b"" | b"1-0" | b"0-1" | b"1/2-1/2" | b"*") {
            return Err(Error::BrokenOff(Site::Lichess));
        }
        self.take_game(rest, haul);
        let has_news = std::mem::take(&mut self.has_answer_new_games);
        let is_closed =
            |gap: &Gap| gap.since.zip(gap.until).is_some_and(|(since, until)| until <= since + REST_OF_SECOND);
        if self.progress.gaps.first().is_some_and(|gap| !has_news || is_closed(gap)) {
            self.progress.gaps.remove(0);
        }
        Ok(())
    }
}

impl Plan for Lichess {
    fn request(&self) -> Option<Request> {
        let name = self.account.name();
        if self.is_checking_user {
            return Some(Request::new(Site::Lichess, format!("{}/api/user/{name}", self.address), JSON));
        }
        let gap = self.progress.gaps.first()?;
        let mut url = format!("{}/api/games/user/{name}?{OPTIONS}", self.address);
        url.extend(gap.since.map(|since| format!("&since={since}")));
        url.extend(gap.until.map(|until| format!("&until={until}")));
        Some(Request::new(Site::Lichess, url, PGN))
    }

    fn take_part(&mut self, body: &mut Vec<u8>, haul: &mut Haul) -> bool {
        let mut has_news = false;
        let mut taken = 0;
        while let Some(length) = body[taken..].windows(GAME_START.len()).position(|part| part == GAME_START) {
            has_news |= self.take_game(&body[taken..taken + length], haul);
            taken += length + 1;
        }
        body.drain(..taken);
        has_news
    }

    fn take_end(&mut self, head: &Head, body: &[u8], haul: &mut Haul) -> Result<(), Error> {
        match (self.is_checking_user, head.status) {
            (false, 200) => return self.take_end_of_games(body, haul),
            (false, 404) => self.is_checking_user = true,
            (true, 404) => return Err(Error::UnknownUser(self.account.clone())),
            (true, 200) => return Err(Error::Refused { site: Site::Lichess, status: 404 }),
            (_, status) => return Err(Error::Refused { site: Site::Lichess, status }),
        }
        Ok(())
    }

    fn postpone(&mut self) -> bool {
        false
    }

    fn has_newest(&self) -> bool {
        self.progress.gaps.iter().all(|gap| gap.since.is_none() && gap.until.is_some())
    }

    fn save(&self, library: &mut Library) -> Result<(), rookroll_library::Error> {
        let mut progress = self.progress.clone();
        progress.gaps.retain(|gap| gap.until.is_some());
        // The newest game is asked for again in any case.
        progress.gaps.extend(self.in_play.iter().filter(|gap| gap.since != self.progress.newest));
        progress.gaps.sort_by_key(|gap| std::cmp::Reverse(gap.until));
        progress.gaps.dedup();
        library.put(Shelf::Accounts, &self.account.to_string(), &progress)
    }
}

fn tags_of(pgn: &[u8]) -> Tags {
    let entry = Reader::new(pgn).and_then(|mut reader| reader.skim());
    entry.ok().flatten().map(|entry| entry.tags).unwrap_or_default()
}

/// In milliseconds since 1970.
fn start_time(tags: &Tags) -> Option<u64> {
    let numbers = |tag: &str, separator: char| -> Option<[u64; 3]> {
        let numbers = tags.get(tag)?.split(separator).map(|number| number.parse::<u16>().ok().map(u64::from));
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let [year, month, day] = numbers("UTCDate", '.').filter(|&[year, month, _]| year >= 1970 && month <= 12)?;
    let [hours, minutes, seconds] = numbers("UTCTime", ':')?;
    // A year that starts in March has its leap day last.
    let year = if month < 3 { year - 1 } else { year };
    let day_of_year = (153 * ((month + 9) % 12) + 2) / 5 + day;
    let days = (365 * year + year / 4 - year / 100 + year / 400 + day_of_year).checked_sub(719_469)?;
    Some(1000 * (((days * 24 + hours) * 60 + minutes) * 60 + seconds))
}
