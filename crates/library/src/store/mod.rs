//! Where records lie: tables of texts in the order of their keys, with transactions that nest.

mod memory;
#[cfg(feature = "sqlite")]
mod sqlite;

use std::fmt::Debug;
use std::ops::ControlFlow;

pub use memory::Memory;
#[cfg(feature = "sqlite")]
pub(crate) use sqlite::Sqlite;

use crate::Error;

/// One kind of record. `docs/library.md` gives the form of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    Meta,
    Collections,
    Entries,
    Games,
    Notes,
    Twins,
    Seats,
    Links,
    Reviews,
    Cards,
    Repertoires,
    Accounts,
    Settings,
}

/// By the order of [`Table`].
const TABLE_NAMES: [&str; 13] = [
    "meta",
    "collections",
    "entries",
    "games",
    "notes",
    "twins",
    "seats",
    "links",
    "reviews",
    "cards",
    "repertoires",
    "accounts",
    "settings",
];

impl Table {
    pub(crate) fn name(self) -> &'static str {
        TABLE_NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Rising,
    Falling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

/// Takes a key and its value. It must not call the store.
pub(crate) type Visit<'a> = dyn FnMut(&str, &str) -> ControlFlow<()> + 'a;

/// `depth` counts the transactions that are open round this one.
pub(crate) trait Store: Debug + Send {
    /// What messages call it.
    fn place(&self) -> &str;
    fn get(&self, table: Table, key: &str) -> Result<Option<String>, Error>;
    /// Puts or removes a record, within a transaction.
    fn set(&self, table: Table, key: &str, value: Option<&str>) -> Result<(), Error>;
    fn scan(&self, table: Table, prefix: &str, order: Order, visit: &mut Visit<'_>) -> Result<(), Error>;
    fn begin(&self, depth: usize, access: Access) -> Result<(), Error>;
    fn commit(&self, depth: usize) -> Result<(), Error>;
    fn roll_back(&self, depth: usize);
    /// A hint that many large transactions follow, or that they are over.
    fn expect_bulk(&self, _is_bulk: bool) {}
    /// A number that changes when another handle commits.
    fn version(&self) -> Result<u64, Error>;
    fn reopen(&self) -> Result<Box<dyn Store>, Error>;
}

/// A key that sorts after those that start with `prefix`, and before any other that does.
fn end_of(prefix: &str) -> String {
    format!("{prefix}{}", char::MAX)
}
