//! What can go wrong.

use std::{io, path::PathBuf};

/// Why tables could not be opened, or a position could not be probed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A folder or a file cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// Which.
        path: PathBuf,
        /// Why.
        cause: io::Error,
    },
    /// A folder holds no table.
    #[error("{} holds no Syzygy tables (files such as KQvK.rtbw)", .0.display())]
    NoTables(PathBuf),
    /// A file has a table's name, but does not begin as that kind of table does.
    #[error("{} is not the Syzygy table that its name says", .0.display())]
    WrongFile(PathBuf),
    /// A file ends before its data does.
    #[error("{} is cut off; download it again", .0.display())]
    CutOff(PathBuf),
    /// A file holds something that no table can.
    #[error("{} is damaged; download it again", .0.display())]
    Damaged(PathBuf),
    /// The probe needs the file of this name.
    #[error("the Syzygy table {0} is missing")]
    Missing(String),
    /// The position has castling rights, or more men than any of the tables.
    #[error("the Syzygy tables do not cover this position")]
    NotCovered,
}

/// What is wrong with some bytes, before it is known whose they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    WrongFile,
    CutOff,
    Damaged,
}

impl Fault {
    pub(crate) fn of(self, path: impl Into<PathBuf>) -> Error {
        match self {
            Self::WrongFile => Error::WrongFile(path.into()),
            Self::CutOff => Error::CutOff(path.into()),
            Self::Damaged => Error::Damaged(path.into()),
        }
    }
}
