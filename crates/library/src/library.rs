//! A library over either store: its format, its transactions, and its records as JSON.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::{Access, Order, Store, Table};
use crate::{Error, Memory};

/// A release that changes the form of a record raises this, and migrates in [`Library::new`].
const FORMAT: u32 = 1;
const FORMAT_KEY: &str = "format";

/// Kept games, and all else that outlasts a program.
///
/// Each call that changes it is one transaction: it is committed when the call returns, or has changed nothing. Any call
/// fails with [`Error::Read`] or [`Error::Write`] if the store does.
#[derive(Debug)]
pub struct Library {
    pub(crate) store: Box<dyn Store>,
    pub(crate) clock: fn() -> Duration,
    /// How many transactions are open.
    depth: Cell<usize>,
}

impl Library {
    /// A library of records in memory. `clock` gives the time since 1970, from which ids are made.
    pub fn in_memory(memory: &Memory, clock: fn() -> Duration) -> Result<Self, Error> {
        Self::new(memory.handle(), clock)
    }

    pub(crate) fn new(store: Box<dyn Store>, clock: fn() -> Duration) -> Result<Self, Error> {
        let mut library = Self { store, clock, depth: Cell::new(0) };
        match library.load(Table::Meta, FORMAT_KEY)? {
            Some(format) if format > FORMAT => return Err(Error::Newer { place: library.place().to_owned(), format }),
            Some(_) => {}
            None => library.transaction(|library| library.save(Table::Meta, FORMAT_KEY, &FORMAT))?,
        }
        Ok(library)
    }

    /// Another handle on the same records, such as for another thread.
    pub fn reopen(&self) -> Result<Self, Error> {
        Self::new(self.store.reopen()?, self.clock)
    }

    /// What messages call it: the path of its file, if it has one.
    #[must_use]
    pub fn place(&self) -> &str {
        self.store.place()
    }

    /// A number that changes whenever another handle or process has changed the library.
    pub fn version(&self) -> Result<u64, Error> {
        self.store.version()
    }

    /// Makes several calls one: all of their changes are kept, or none if `work` fails. Other writers wait meanwhile.
    pub fn transaction<T, E: From<Error>>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        self.begin(Access::Write)?;
        let result = work(self);
        self.end(result.is_ok())?;
        result
    }

    /// Reads several records as they stood at one moment.
    pub(crate) fn snapshot<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        if self.depth.get() > 0 {
            return work();
        }
        self.begin(Access::Read)?;
        let result = work();
        self.end(false)?;
        result
    }

    fn begin(&self, access: Access) -> Result<(), Error> {
        self.store.begin(self.depth.get(), access)?;
        self.depth.set(self.depth.get() + 1);
        Ok(())
    }

    fn end(&self, is_kept: bool) -> Result<(), Error> {
        let depth = self.depth.get() - 1;
        self.depth.set(depth);
        if is_kept {
            return self.store.commit(depth).inspect_err(|_| self.store.roll_back(depth));
        }
        self.store.roll_back(depth);
        Ok(())
    }

    pub(crate) fn load<T: DeserializeOwned>(&self, table: Table, key: &str) -> Result<Option<T>, Error> {
        self.store.get(table, key)?.map(|json| self.parse(table, key, &json)).transpose()
    }

    pub(crate) fn load_all<T: DeserializeOwned>(&self, table: Table, prefix: &str) -> Result<Vec<(String, T)>, Error> {
        let parse = |(key, json): (String, String)| self.parse(table, &key, &json).map(|value| (key, value));
        self.texts(table, prefix, usize::MAX)?.into_iter().map(parse).collect()
    }

    pub(crate) fn save<T: Serialize + ?Sized>(&self, table: Table, key: &str, value: &T) -> Result<(), Error> {
        let json = serde_json::to_string(value).map_err(|error| Error::write(self.place(), error))?;
        self.store.set(table, key, Some(&json))
    }

    /// The first records whose keys start so.
    pub(crate) fn texts(&self, table: Table, prefix: &str, most: usize) -> Result<Vec<(String, String)>, Error> {
        let mut texts = Vec::new();
        self.store.scan(table, prefix, Order::Rising, &mut |key, value| {
            texts.push((key.to_owned(), value.to_owned()));
            if texts.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(texts)
    }

    fn parse<T: DeserializeOwned>(&self, table: Table, key: &str, json: &str) -> Result<T, Error> {
        serde_json::from_str(json).map_err(|_| self.damaged(table, key))
    }

    pub(crate) fn damaged(&self, table: Table, key: &str) -> Error {
        Error::read(self.place(), format!("the record {key:?} of its {} is damaged", table.name()))
    }
}
