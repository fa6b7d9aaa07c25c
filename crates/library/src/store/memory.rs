//! Records in memory, which the caller stores where it likes.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Access, Order, Store, Table, Visit, end_of};
use crate::Error;

const PLACE: &str = "the library";

/// The records of a library that has no file, as texts under names. A browser keeps them in IndexedDB.
///
/// Clones share the records. Only one thread may use them at a time.
#[derive(Clone, Debug, Default)]
pub struct Memory(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    records: BTreeMap<String, String>,
    /// Each write of the open transactions, with the value before it.
    undo: Vec<(String, Option<String>)>,
    /// Where each open transaction starts in `undo`.
    marks: Vec<usize>,
    /// The names that commits have changed since the caller last asked.
    changed: Vec<String>,
    commits: u64,
    writes_left: Option<u64>,
}

impl Memory {
    /// With the records that earlier [changes](Self::take_changes) have left.
    pub fn new(records: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut state = State::default();
        state.records.extend(records);
        Self(Arc::new(Mutex::new(state)))
    }

    /// Each name that has changed since the last call, with its text, or none if it is gone. Store all or none.
    #[must_use]
    pub fn take_changes(&self) -> Vec<(String, Option<String>)> {
        let mut state = self.state();
        let mut names = std::mem::take(&mut state.changed);
        names.sort_unstable();
        names.dedup();
        names.into_iter().map(|name| (name.clone(), state.records.get(&name).cloned())).collect()
    }

    /// For tests: lets this many more writes succeed, and fails all after them. `None` lets all succeed again.
    pub fn fail_writes_after(&self, writes: Option<u64>) {
        self.state().writes_left = writes;
    }

    pub(crate) fn handle(&self) -> Box<dyn Store> {
        Box::new(Handle { memory: self.clone(), own_commits: Cell::new(0) })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn replace(&mut self, name: &str, value: Option<String>) -> Option<String> {
        match value {
            Some(value) => self.records.insert(name.to_owned(), value),
            None => self.records.remove(name),
        }
    }
}

#[derive(Debug)]
struct Handle {
    memory: Memory,
    own_commits: Cell<u64>,
}

fn name_of(table: Table, key: &str) -> String {
    [table.name(), "/", key].concat()
}

impl Store for Handle {
    fn place(&self) -> &str {
        PLACE
    }

    fn get(&self, table: Table, key: &str) -> Result<Option<String>, Error> {
        Ok(self.memory.state().records.get(&name_of(table, key)).cloned())
    }

    fn set(&self, table: Table, key: &str, value: Option<&str>) -> Result<(), Error> {
        let mut state = self.memory.state();
        if let Some(left) = &mut state.writes_left {
            *left = left.checked_sub(1).ok_or_else(|| Error::write(PLACE, "there is no room"))?;
        }
        let name = name_of(table, key);
        let before = state.replace(&name, value.map(str::to_owned));
        if before.as_deref() != value {
            state.undo.push((name, before));
        }
        Ok(())
    }

    fn scan(&self, table: Table, prefix: &str, order: Order, visit: &mut Visit<'_>) -> Result<(), Error> {
        let state = self.memory.state();
        let start = name_of(table, prefix);
        let end = end_of(&start);
        let mut records = state.records.range(start..end);
        while let Some((name, value)) = if order == Order::Rising { records.next() } else { records.next_back() } {
            if visit(&name[table.name().len() + 1..], value).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn begin(&self, _: usize, _: Access) -> Result<(), Error> {
        let mut state = self.memory.state();
        let mark = state.undo.len();
        state.marks.push(mark);
        Ok(())
    }

    fn commit(&self, _: usize) -> Result<(), Error> {
        let state = &mut *self.memory.state();
        state.marks.pop();
        if state.marks.is_empty() && !state.undo.is_empty() {
            state.changed.extend(state.undo.drain(..).map(|(name, _)| name));
            state.commits += 1;
            self.own_commits.set(self.own_commits.get() + 1);
        }
        Ok(())
    }

    fn roll_back(&self, _: usize) {
        let mut state = self.memory.state();
        let mark = state.marks.pop().unwrap_or(0);
        for (name, before) in state.undo.split_off(mark).into_iter().rev() {
            state.replace(&name, before);
        }
    }

    fn version(&self) -> Result<u64, Error> {
        Ok(self.memory.state().commits - self.own_commits.get())
    }

    fn reopen(&self) -> Result<Box<dyn Store>, Error> {
        Ok(self.memory.handle())
    }
}
