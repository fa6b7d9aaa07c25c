//! One run of fetching an account's games, with no I/O of its own.

use std::time::Duration;

use rookroll_library::{Library, Shelf};
use serde::de::DeserializeOwned;

use crate::chesscom::Chesscom;
use crate::lichess::Lichess;
use crate::plan::{Haul, Plan};
use crate::{Account, Error, Head, Request, Site, Sites, Tally};

/// Lichess asks for a full minute after a 429.
const LONG_WAIT: Duration = Duration::from_secs(60);
const SHORT_WAIT: Duration = Duration::from_secs(1);
/// A request is given up after so many failures in a row that bring no game.
const MOST_FAILURES: u32 = 3;
const MOST_POSTPONED: u32 = 3;
const MOST_REDIRECTS: u32 = 3;
/// The most of a body that is held: a month of Chess.com's.
pub(crate) const LARGEST_BODY: usize = 256 << 20;

/// Says what to ask a site next, and keeps the games of its answers.
///
/// For each [`request`](Self::request), call [`head`](Self::head), then [`body`](Self::body) for each piece, then
/// [`end`](Self::end). Games are kept together with how far the account has been fetched, so a download can be dropped at
/// any moment, and the next neither loses nor doubles one. Drop it after any error.
#[derive(Debug)]
pub struct Download {
    account: Account,
    address: String,
    plan: Box<dyn Plan>,
    head: Option<Head>,
    body: Vec<u8>,
    tally: Tally,
    /// Where the request has been sent on to, and how often.
    redirect: Option<(String, u32)>,
    failures: u32,
    wait: Duration,
    /// Why some requests are left to the next download, and how many.
    postponed: Option<(Error, u32)>,
}

impl Download {
    /// Goes on from where the library's last download of this account stopped.
    pub fn new(account: &Account, sites: &Sites, library: &Library) -> Result<Self, Error> {
        let address = sites.address(account.site());
        let kept = library.collection(&account.collection())?.map_or(0, |collection| collection.games);
        let plan: Box<dyn Plan> = match account.site() {
            Site::Lichess => Box::new(Lichess::new(account.clone(), address, progress(account, library, kept)?)),
            Site::Chesscom => Box::new(Chesscom::new(account.clone(), address, progress(account, library, kept)?)),
        };
        Ok(Self {
            account: account.clone(),
            address: address.to_owned(),
            plan,
            head: None,
            body: Vec::new(),
            tally: Tally { kept, ..Tally::default() },
            redirect: None,
            failures: 0,
            wait: Duration::ZERO,
            postponed: None,
        })
    }

    /// The request to make next. There is none when all games are kept.
    #[must_use]
    pub fn request(&self) -> Option<Request> {
        let request = self.plan.request()?;
        let url = self.redirect.as_ref().map_or(request.url, |(url, _)| url.clone());
        Some(Request { url, wait: self.wait, ..request })
    }

    /// What it has brought so far.
    #[must_use]
    pub fn tally(&self) -> Tally {
        Tally { has_newest: self.plan.has_newest(), has_all: self.plan.request().is_none(), ..self.tally }
    }

    /// Takes the start of the answer.
    pub fn head(&mut self, head: Head) {
        self.head = Some(head);
        self.body.clear();
    }

    /// Takes the next piece of the answer, and keeps the games that it completes.
    pub fn body(&mut self, bytes: &[u8], library: &mut Library) -> Result<(), Error> {
        if self.head.as_ref().is_none_or(|head| head.status != 200) {
            return Ok(());
        }
        if self.body.len() + bytes.len() > LARGEST_BODY {
            return Err(Error::Garbled(self.account.site()));
        }
        self.body.extend_from_slice(bytes);
        let mut haul = Haul::default();
        if self.plan.take_part(&mut self.body, &mut haul) {
            self.failures = 0;
            self.keep(&haul, library)?;
        }
        Ok(())
    }

    /// Takes the end of the answer. `is_whole` is false if the connection broke. A failure that may pass is no error at
    /// first: the next request waits, and asks again.
    pub fn end(&mut self, is_whole: bool, library: &mut Library) -> Result<(), Error> {
        let body = std::mem::take(&mut self.body);
        let redirect = self.redirect.take();
        let mut haul = Haul::default();
        self.wait = Duration::ZERO;
        let taken = match self.head.take().filter(|head| is_whole || head.status != 200) {
            Some(Head { status: 301 | 302 | 303 | 307 | 308, location, .. }) => {
                return self.follow(location.as_deref(), redirect.map_or(0, |(_, count)| count));
            }
            Some(head) => self.plan.take_end(&head, &body, &mut haul),
            None => Err(Error::BrokenOff(self.account.site())),
        };
        match taken {
            Ok(()) => {
                self.failures = 0;
                self.keep(&haul, library)?;
            }
            Err(error) => self.retry(error)?,
        }
        // What was postponed is told only when all else has been fetched.
        if self.plan.request().is_none()
            && let Some((error, _)) = self.postponed.take()
        {
            return Err(error);
        }
        Ok(())
    }

    fn keep(&mut self, haul: &Haul, library: &mut Library) -> Result<(), Error> {
        let name = self.account.collection();
        let imported = library.transaction(|library| {
            self.plan.save(library)?;
            library.import(Some(&name), &haul.games)
        })?;
        self.tally.added += imported.added;
        self.tally.updated += imported.updated;
        self.tally.passed_over += haul.passed_over;
        self.tally.kept = library.collection(&name)?.map_or(0, |collection| collection.games);
        Ok(())
    }

    fn follow(&mut self, location: Option<&str>, count: u32) -> Result<(), Error> {
        let path = location.map(|location| location.strip_prefix(&self.address).unwrap_or(location));
        let path = path.filter(|path| path.starts_with('/') && !path.starts_with("//") && count < MOST_REDIRECTS);
        let path = path.ok_or(Error::Redirected(self.account.site()))?;
        self.redirect = Some((format!("{}{path}", self.address), count + 1));
        Ok(())
    }

    /// Asks again after a while, or leaves the request to the next download, or gives up.
    fn retry(&mut self, error: Error) -> Result<(), Error> {
        self.failures += 1;
        let is_last_try = self.failures >= MOST_FAILURES;
        match error {
            Error::Refused { status: 429, .. } if is_last_try => return Err(error),
            Error::Refused { status: 429, site: Site::Lichess } => self.wait = LONG_WAIT,
            Error::Refused { status: 429, .. } => self.wait = 5 * SHORT_WAIT * self.failures,
            Error::Refused { status: 500.., .. } | Error::BrokenOff(_) if !is_last_try => {
                self.wait = SHORT_WAIT * self.failures;
            }
            _ => {
                let count = self.postponed.as_ref().map_or(0, |(_, count)| *count);
                if count == MOST_POSTPONED || !error.is_temporary() || !self.plan.postpone() {
                    return Err(error);
                }
                self.postponed = Some((error, count + 1));
                self.failures = 0;
            }
        }
        Ok(())
    }
}

/// An account whose collection has been deleted starts afresh.
fn progress<T: DeserializeOwned + Default>(account: &Account, library: &Library, kept: u64) -> Result<T, Error> {
    let progress = library.get(Shelf::Accounts, &account.to_string())?;
    Ok(progress.filter(|_| kept > 0).unwrap_or_default())
}
