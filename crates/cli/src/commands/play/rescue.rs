//! Printing an unsaved game on Ctrl-C, while the program waits for a line or for the AI and cannot look up.

use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::{process, thread, time::Duration};

use super::session::Session;
use crate::{interrupt, output::Output};

const POLL: Duration = Duration::from_millis(50);

/// Holds what to print.
pub(super) struct Rescue(Arc<Mutex<String>>);

impl Rescue {
    pub(super) fn start() -> io::Result<Self> {
        let (interrupted, record) = (interrupt::flag()?, Arc::<Mutex<String>>::default());
        let rescue = Self(Arc::clone(&record));
        thread::Builder::new().spawn(move || {
            while !interrupted.load(Relaxed) {
                thread::sleep(POLL);
            }
            let record = record.lock().unwrap_or_else(PoisonError::into_inner);
            let _ = print(&record);
            process::exit(interrupt::STATUS);
        })?;
        Ok(rescue)
    }

    /// Call it before anything that takes time.
    pub(super) fn keep(&self, session: &Session) {
        self.set(unsaved_record(session));
    }

    fn set(&self, record: String) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = record;
    }
}

impl Drop for Rescue {
    fn drop(&mut self) {
        self.set(String::new());
    }
}

/// However play ends, a game that is in no file and was not given up is at least on the screen.
pub(super) fn print_if_unsaved(session: &Session) -> anyhow::Result<()> {
    print(&unsaved_record(session))
}

fn unsaved_record(session: &Session) -> String {
    if session.is_unsaved() { format!("\n{}\n", session.tree()) } else { String::new() }
}

fn print(record: &str) -> anyhow::Result<()> {
    let mut out = Output::stdout();
    out.write_all(record.as_bytes())?;
    out.finish()
}
