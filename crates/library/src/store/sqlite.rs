//! Records in a file of SQLite, which several processes may have open at once.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension};

use super::{Access, Order, Store, TABLE_NAMES, Table, Visit, end_of};
use crate::Error;

/// A writer looks this often whether another has finished, so that it gets in between the batches of an import.
const PAUSE: Duration = Duration::from_millis(1);
const MOST_PAUSES: i32 = 20_000;

/// The log is copied to the file once it has so many pages, of 4 kB each. The first is SQLite's default.
const LOG_PAGES: u32 = 1_000;
const BULK_LOG_PAGES: u32 = 32_000;

/// Their values are short, and are read fastest from the tree of their keys.
const NARROW_TABLES: [Table; 2] = [Table::Entries, Table::Twins];

#[derive(Debug)]
pub(crate) struct Sqlite {
    connection: Connection,
    path: PathBuf,
    place: String,
}

impl Sqlite {
    /// Opens a file that exists, and makes its tables if it is empty.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let place = path.display().to_string();
        // SQLite would take a relative path that starts with `file:` for a URI.
        let path = std::path::absolute(path).map_err(|error| Error::read(&place, error))?;
        match connect(&path) {
            Ok(connection) => Ok(Self { connection, path, place }),
            Err(error) => Err(Error::read(place, cause(&error))),
        }
    }

    fn execute(&self, sql: &str) -> rusqlite::Result<()> {
        self.connection.prepare_cached(sql)?.execute([]).map(drop)
    }

    /// SQLite gives up a whole transaction when the disk is full. Nothing that follows may then be written by itself.
    fn check_in_transaction(&self) -> Result<(), Error> {
        if self.connection.is_autocommit() { Err(Error::write(&self.place, "an earlier write failed")) } else { Ok(()) }
    }

    fn try_scan(&self, table: Table, prefix: &str, order: Order, visit: &mut Visit<'_>) -> rusqlite::Result<()> {
        let direction = if order == Order::Rising { "ASC" } else { "DESC" };
        let sql =
            format!("SELECT key, value FROM {} WHERE key >= ? AND key < ? ORDER BY key {direction}", table.name());
        let mut statement = self.connection.prepare_cached(&sql)?;
        let mut rows = statement.query([prefix, &end_of(prefix)])?;
        while let Some(row) = rows.next()? {
            if visit(row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_str()?).is_break() {
                break;
            }
        }
        Ok(())
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // Rust lets only one thread at a time use a connection, so SQLite need not lock it for every row.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_handler(Some(wait))?;
    connection.set_prepared_statement_cache_capacity(5 * TABLE_NAMES.len());
    // A commit outlasts a killed process at once, and a power cut once the system has flushed it.
    connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000")?;
    connection.execute_batch("PRAGMA journal_size_limit = 8000000; PRAGMA temp_store = MEMORY")?;
    if !connection.table_exists(None, Table::Meta.name())? {
        start_log(&connection)?;
        connection.execute_batch(&schema())?;
    }
    Ok(connection)
}

/// SQLite's own words for these leave a user guessing.
fn cause(error: &rusqlite::Error) -> String {
    let cause = match error.sqlite_error().map(|error| (error.code, error.extended_code)) {
        Some((_, rusqlite::ffi::SQLITE_READONLY_DIRECTORY)) => "its folder is read-only",
        Some((ErrorCode::ReadOnly, _)) => "it is read-only",
        Some((ErrorCode::DiskFull, _)) => "the disk is full",
        Some((ErrorCode::DatabaseBusy, _)) => "another program has kept it locked for too long",
        Some((ErrorCode::CannotOpen, _)) => "it cannot be opened: permission is denied, or too many files are open",
        _ => return error.to_string(),
    };
    cause.to_owned()
}

fn wait(pauses: i32) -> bool {
    std::thread::sleep(PAUSE);
    pauses < MOST_PAUSES
}

/// This statement fails at once, and does not wait, if another process is making the same file.
fn start_log(connection: &Connection) -> rusqlite::Result<()> {
    let mut pauses = 0;
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && wait(pauses) => pauses += 1,
            result => return result,
        }
    }
}

fn schema() -> String {
    let tables = TABLE_NAMES.map(|name| {
        let layout = if NARROW_TABLES.iter().any(|table| table.name() == name) { "WITHOUT ROWID" } else { "" };
        format!("CREATE TABLE IF NOT EXISTS {name} (key TEXT PRIMARY KEY NOT NULL, value TEXT NOT NULL) {layout};")
    });
    format!("BEGIN IMMEDIATE; {} COMMIT;", tables.concat())
}

impl Store for Sqlite {
    fn place(&self) -> &str {
        &self.place
    }

    fn get(&self, table: Table, key: &str) -> Result<Option<String>, Error> {
        let statement = self.connection.prepare_cached(&format!("SELECT value FROM {} WHERE key = ?", table.name()));
        let value = statement.and_then(|mut statement| statement.query_row([key], |row| row.get(0)).optional());
        value.map_err(|error| Error::read(&self.place, cause(&error)))
    }

    fn set(&self, table: Table, key: &str, value: Option<&str>) -> Result<(), Error> {
        self.check_in_transaction()?;
        let name = table.name();
        let sql = match value {
            Some(_) => format!("INSERT INTO {name} VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET value = ?2"),
            None => format!("DELETE FROM {name} WHERE key = ?1"),
        };
        let values = rusqlite::params_from_iter([key].into_iter().chain(value));
        let written = self.connection.prepare_cached(&sql).and_then(|mut statement| statement.execute(values));
        written.map(drop).map_err(|error| Error::write(&self.place, cause(&error)))
    }

    fn scan(&self, table: Table, prefix: &str, order: Order, visit: &mut Visit<'_>) -> Result<(), Error> {
        self.try_scan(table, prefix, order, visit).map_err(|error| Error::read(&self.place, cause(&error)))
    }

    fn begin(&self, depth: usize, access: Access) -> Result<(), Error> {
        let sql = match (depth, access) {
            (0, Access::Read) => "BEGIN",
            (0, Access::Write) => "BEGIN IMMEDIATE",
            _ => self.check_in_transaction().map(|()| "SAVEPOINT nested")?,
        };
        self.execute(sql).map_err(|error| Error::write(&self.place, cause(&error)))
    }

    fn commit(&self, depth: usize) -> Result<(), Error> {
        self.check_in_transaction()?;
        let sql = if depth == 0 { "COMMIT" } else { "RELEASE nested" };
        self.execute(sql).map_err(|error| Error::write(&self.place, cause(&error)))
    }

    fn roll_back(&self, depth: usize) {
        // It fails only if SQLite has rolled back already.
        let _ =
            self.connection.execute_batch(if depth == 0 { "ROLLBACK" } else { "ROLLBACK TO nested; RELEASE nested" });
    }

    /// Each batch of an import changes the same pages of the twins. A longer log copies them to the file less often.
    fn expect_bulk(&self, is_bulk: bool) {
        let pages = if is_bulk { BULK_LOG_PAGES } else { LOG_PAGES };
        // Without it an import is only slower.
        let _ = self.connection.pragma_update(None, "wal_autocheckpoint", pages);
    }

    fn version(&self) -> Result<u64, Error> {
        let version = self.connection.pragma_query_value(None, "data_version", |row| row.get::<_, i64>(0));
        version.map(i64::unsigned_abs).map_err(|error| Error::read(&self.place, cause(&error)))
    }

    fn reopen(&self) -> Result<Box<dyn Store>, Error> {
        Ok(Box::new(Self::open(&self.path)?))
    }
}
