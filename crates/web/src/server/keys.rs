//! The keys that make a page the owner's.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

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

/// The key in a file. If there is none it gets `new`, and only this user can read it.
pub(super) fn lasting(file: &Path, new: &str) -> io::Result<String> {
    let read = || {
        if !file.try_exists()? {
            let mut made = NamedTempFile::new_in(file.parent().unwrap_or(file))?;
            made.write_all(new.as_bytes())?;
            made.as_file().sync_all()?;
            // Another server that is starting may have been quicker.
            match made.persist_noclobber(file) {
                Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => return Err(failure.error),
                _ => {}
            }
        }
        let key = fs::read_to_string(file)?.trim_start_matches('\u{feff}').trim().to_owned();
        let is_fit = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if is_fit {
            Ok(key)
        } else {
            Err(io::Error::other("a key is letters and digits; delete the file to get a new one"))
        }
    };
    read().map_err(|error| io::Error::new(error.kind(), format!("cannot use {}: {error}", file.display())))
}
