//! Getting an account's games, or a study, from another site.
//!
//! A server asks the site itself. Without one, the hub says what to ask, and the page hands it each answer.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rookroll_sync::{Account, Download, Head, Sites, Study, Tally};

use super::{ClientId, Hub};
use crate::Error;
use crate::reply::{Errand, Fetching, Reply};
use crate::request::FetchAction;

impl Fetching {
    fn new(account: &Account, tally: Tally, wait: Duration) -> Self {
        Self {
            collection: account.collection(),
            kept: tally.kept,
            added: tally.added,
            passed_over: tally.passed_over,
            wait_ms: wait.as_millis() as u64,
            request: None,
            is_done: false,
            trouble: None,
        }
    }
}

impl From<rookroll_sync::Request> for Errand {
    fn from(request: rookroll_sync::Request) -> Self {
        Self { url: request.url, accept: request.accept }
    }
}

/// A page's download. It ends when it is dropped.
#[derive(Debug)]
pub(super) enum Fetch {
    ByPage(Account, Box<Download>),
    #[cfg(feature = "server")]
    ByServer(std::sync::Arc<std::sync::Mutex<Fetching>>),
}

impl Hub {
    pub(super) fn fetch(&mut self, client: ClientId, action: FetchAction) -> Result<(), Error> {
        // An error ends the download.
        let mut fetch = match (&action, self.client(client)?.fetch.take()) {
            (FetchAction::Stop, _) => return Ok(()),
            (FetchAction::Start { account }, _) => self.begin_fetch(client, account.parse()?)?,
            (_, running) => running.ok_or(Error::NotHere)?,
        };
        let state = match &mut fetch {
            Fetch::ByPage(account, download) => self.relay(account, download, action)?,
            #[cfg(feature = "server")]
            Fetch::ByServer(state) => state.lock().map_err(|_| Error::Failed)?.clone(),
        };
        self.client(client)?.fetch = Some(fetch).filter(|_| !state.is_done);
        self.send(client, &Reply::Fetching(state));
        Ok(())
    }

    fn begin_fetch(&mut self, client: ClientId, account: Account) -> Result<Fetch, Error> {
        #[cfg(feature = "server")]
        if let Some(sites) = self.sites.clone() {
            return self.fetch_by_server(client, sites, account);
        }
        self.client(client)?;
        let download = Download::new(&account, &Sites::default(), &self.library)?;
        Ok(Fetch::ByPage(account, Box::new(download)))
    }

    fn relay(&mut self, account: &Account, download: &mut Download, action: FetchAction) -> Result<Fetching, Error> {
        match action {
            FetchAction::Head { status } => download.head(Head::new(status)),
            FetchAction::Body { base64 } => {
                download.body(&BASE64_STANDARD.decode(base64).map_err(Error::unreadable)?, &mut self.library)?;
            }
            FetchAction::End { is_whole } => download.end(is_whole, &mut self.library)?,
            FetchAction::Start { .. } | FetchAction::Poll | FetchAction::Stop => {}
        }
        let request = download.request();
        let wait = request.as_ref().map_or(Duration::ZERO, |request| request.wait);
        let state = Fetching::new(account, download.tally(), wait);
        Ok(Fetching { is_done: request.is_none(), request: request.map(Errand::from), ..state })
    }

    pub(super) fn fetch_study(&mut self, client: ClientId, address: &str) -> Result<(), Error> {
        let study: Study = address.parse()?;
        #[cfg(feature = "server")]
        if let Some(sites) = self.sites.clone() {
            return self.later(
                client,
                move |_| Ok(sites.study(&study)?),
                move |hub, pgn| {
                    hub.send(
                        client,
                        &Reply::Study { pgn: Some(String::from_utf8_lossy(&pgn).into_owned()), request: None },
                    );
                    Ok(())
                },
            );
        }
        self.send(client, &Reply::Study { pgn: None, request: Some(study.request(&Sites::default()).into()) });
        Ok(())
    }

    #[cfg(feature = "server")]
    fn fetch_by_server(
        &mut self,
        client: ClientId,
        sites: rookroll_sync::Client,
        account: Account,
    ) -> Result<Fetch, Error> {
        use std::ops::ControlFlow;
        use std::sync::{Arc, Mutex, PoisonError};

        let state = Arc::new(Mutex::new(Fetching::new(&account, Tally::default(), Duration::ZERO)));
        let watched = Arc::downgrade(&state);
        let tell = move |news: Fetching| {
            let Some(state) = watched.upgrade() else { return ControlFlow::Break(()) };
            *state.lock().unwrap_or_else(PoisonError::into_inner) = news;
            ControlFlow::Continue(())
        };
        let download = move |library: &mut rookroll_library::Library| {
            let mut so_far = Tally::default();
            let ended = sites.fetch(&account, library, &mut |tally, wait| {
                so_far = tally;
                tell(Fetching::new(&account, tally, wait))
            });
            let trouble = ended.as_ref().err().map(rookroll_session::sentence);
            let last = Fetching::new(&account, ended.unwrap_or(so_far), Duration::ZERO);
            // It has ended, whether or not anybody still listens.
            let _ = tell(Fetching { is_done: true, trouble, ..last });
            Ok(())
        };
        self.later(client, download, |_, ()| Ok(()))?;
        Ok(Fetch::ByServer(state))
    }
}
