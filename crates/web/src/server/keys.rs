//! The keys that make a page the owner's.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Long enough for a browser to start on a slow machine.
const TICKET_LIFE: Duration = Duration::from_secs(120);

/// Keys are looked up by their hashes, which tells nothing by its timing.
#[derive(Debug)]
pub(super) struct OwnerKeys {
    pub(super) lasting: String,
    known: HashSet<String>,
    /// Each with the moment of its issue.
    tickets: Mutex<HashMap<String, Instant>>,
}

/// Who a key says that a page is.
pub(super) enum Visitor {
    /// With the lasting key, if the page came by a ticket and so has yet to learn it.
    Owner(Option<String>),
    /// A guest or a watcher, if the hub knows this key.
    Invited(String),
}

impl OwnerKeys {
    pub(super) fn new(lasting: String) -> Self {
        Self { known: [lasting.clone()].into(), lasting, tickets: Mutex::default() }
    }

    pub(super) fn issue(&self, ticket: &str) {
        self.tickets.lock().unwrap_or_else(PoisonError::into_inner).insert(ticket.to_owned(), Instant::now());
    }

    /// This uses a ticket up.
    pub(super) fn identify(&self, key: String) -> Visitor {
        let issued = self.tickets.lock().unwrap_or_else(PoisonError::into_inner).remove(&key);
        if issued.is_some_and(|issued| issued.elapsed() < TICKET_LIFE) {
            Visitor::Owner(Some(self.lasting.clone()))
        } else if self.known.contains(&key) {
            Visitor::Owner(None)
        } else {
            Visitor::Invited(key)
        }
    }
}
