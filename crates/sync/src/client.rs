//! Carrying out a download over HTTP.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rookroll_library::Library;
use ureq::Agent;

use crate::download::LARGEST_BODY;
use crate::http::{self, Event};
use crate::{Account, Download, Error, Request, Site, Sites, Study, Tally};

/// Whoever watches a download is called at least this often.
const TICK: Duration = Duration::from_millis(100);
const USUAL_CONTACT: &str = env!("CARGO_PKG_AUTHORS");

/// Fetches from the sites, one request at a time.
#[derive(Clone)]
#[non_exhaustive]
pub struct Client {
    /// Where the sites are.
    pub sites: Sites,
    /// Makes Lichess send faster, and opens private studies. It goes nowhere else, and is never stored or shown.
    pub lichess_token: Option<String>,
    /// Whom a site may contact about these requests. Chess.com wants to know.
    pub contact: String,
    /// A site that sends nothing for so long is given up.
    pub patience: Duration,
}

impl Default for Client {
    fn default() -> Self {
        let contact = USUAL_CONTACT.to_owned();
        Self { sites: Sites::default(), lichess_token: None, contact, patience: Duration::from_secs(20) }
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("sites", &self.sites).finish_non_exhaustive()
    }
}

impl Client {
    /// As all of Rookroll's front ends set it up: by `LICHESS_TOKEN`, `ROOKROLL_CONTACT`, `ROOKROLL_LICHESS_URL` and
    /// `ROOKROLL_CHESSCOM_URL`.
    #[must_use]
    pub fn from_env() -> Self {
        let variable = |name| Some(std::env::var(name).ok()?.trim().to_owned()).filter(|value| !value.is_empty());
        let usual = Self::default();
        Self {
            sites: Sites {
                lichess: variable("ROOKROLL_LICHESS_URL").unwrap_or(usual.sites.lichess),
                chesscom: variable("ROOKROLL_CHESSCOM_URL").unwrap_or(usual.sites.chesscom),
            },
            lichess_token: variable("LICHESS_TOKEN"),
            contact: variable("ROOKROLL_CONTACT").unwrap_or(usual.contact),
            patience: usual.patience,
        }
    }

    /// Brings an account's new games into the library, newest first.
    ///
    /// `watch` is called ten times a second or more, with the games so far and with how much longer the site has to be
    /// left alone. If it breaks, the download ends there without an error.
    pub fn fetch(
        &self,
        account: &Account,
        library: &mut Library,
        watch: &mut dyn FnMut(Tally, Duration) -> ControlFlow<()>,
    ) -> Result<Tally, Error> {
        let mut download = Download::new(account, &self.sites, library)?;
        let agent = self.agent(account.site());
        while let Some(request) = download.request() {
            let due = Instant::now() + request.wait;
            while let Some(left) = due.checked_duration_since(Instant::now()) {
                if watch(download.tally(), left).is_break() {
                    return Ok(download.tally());
                }
                std::thread::sleep(left.min(TICK));
            }
            let mut answer = self.ask(&agent, request)?;
            let mut has_ended = false;
            while !has_ended {
                let taken = match answer.next()? {
                    Some(Event::Head(head)) => {
                        download.head(head);
                        Ok(())
                    }
                    Some(Event::Body(bytes)) => download.body(&bytes, library),
                    Some(Event::End { is_whole }) => {
                        has_ended = true;
                        download.end(is_whole, library)
                    }
                    _ => Ok(()),
                };
                let flow = watch(download.tally(), Duration::ZERO);
                taken?;
                if flow.is_break() {
                    return Ok(download.tally());
                }
            }
        }
        Ok(download.tally())
    }

    /// All chapters of a study, as PGN. Nothing is kept.
    pub fn study(&self, study: &Study) -> Result<Vec<u8>, Error> {
        let site = Site::Lichess;
        let mut answer = self.ask(&self.agent(site), study.request(&self.sites))?;
        let mut pgn = Vec::new();
        loop {
            match answer.next()? {
                Some(Event::Head(head)) if matches!(head.status, 403 | 404) => return Err(Error::UnknownStudy),
                Some(Event::Head(head)) if head.status != 200 => {
                    return Err(Error::Refused { site, status: head.status });
                }
                Some(Event::Body(_)) if pgn.len() > LARGEST_BODY => return Err(Error::Garbled(site)),
                Some(Event::Body(bytes)) => pgn.extend(bytes),
                Some(Event::End { is_whole }) => return is_whole.then_some(pgn).ok_or(Error::BrokenOff(site)),
                _ => {}
            }
        }
    }

    fn agent(&self, site: Site) -> Agent {
        let user_agent = format!("rookroll/{} (contact: {})", env!("CARGO_PKG_VERSION"), self.contact);
        http::agent(&user_agent, self.sites.address(site))
    }

    fn ask(&self, agent: &Agent, request: Request) -> Result<Answer, Error> {
        let site = request.site;
        let token = self.lichess_token.clone().filter(|_| site == Site::Lichess);
        let events = http::start(agent.clone(), request, token);
        let events = events.map_err(|error| Error::Unreachable { site, cause: error.to_string() })?;
        Ok(Answer { site, events, patience: self.patience, silence: Duration::ZERO })
    }
}

/// An answer that is coming in.
struct Answer {
    site: Site,
    events: Receiver<Event>,
    patience: Duration,
    silence: Duration,
}

impl Answer {
    /// None if a tick has passed in silence.
    fn next(&mut self) -> Result<Option<Event>, Error> {
        let cause = match self.events.recv_timeout(TICK) {
            Ok(Event::Failure(cause)) => cause,
            Ok(event) => {
                self.silence = Duration::ZERO;
                return Ok(Some(event));
            }
            Err(RecvTimeoutError::Timeout) if self.silence < self.patience => {
                self.silence += TICK;
                return Ok(None);
            }
            Err(_) => "it has stopped answering".to_owned(),
        };
        Err(Error::Unreachable { site: self.site, cause })
    }
}
