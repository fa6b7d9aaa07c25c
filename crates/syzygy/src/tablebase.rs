//! A set of table files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use rookroll_core::{Chess, Color, Material, Position, Role};

use crate::layout::MAX_MEN;
use crate::mapped::{Mmap, map};
use crate::table::{Kind, Table};
use crate::{Error, Wdl};

/// The Syzygy tables of some folders.
pub struct Tablebase {
    files: HashMap<(Kind, [Material; 2]), TableFile>,
    max_men: usize,
}

struct TableFile {
    path: PathBuf,
    bytes: Mmap,
    table: Table,
}

impl Tablebase {
    /// Opens the tables in a folder, or in a list of folders that is written as `PATH` is: with `:` between them, and
    /// on Windows `;`. Other files are passed over. The tables must not be changed while they are open.
    ///
    /// # Errors
    ///
    /// If a folder cannot be read or holds no table, or a table is cut off, damaged, or not what its name says.
    pub fn open(folders: impl AsRef<Path>) -> Result<Self, Error> {
        let folders = folders.as_ref();
        let mut list: Vec<PathBuf> = env::split_paths(folders).filter(|path| !path.as_os_str().is_empty()).collect();
        if list.is_empty() || folders.is_dir() {
            list = vec![folders.into()];
        }
        let mut tablebase = Self { files: HashMap::new(), max_men: 0 };
        for folder in list {
            tablebase.add_folder(&folder)?;
        }
        Ok(tablebase)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let unreadable = |path: &Path, cause| Error::Read { path: path.into(), cause };
        let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(|cause| unreadable(folder, cause))?;
        paths.sort();
        let mut found = false;
        for path in paths {
            let Some((kind, material)) = parse_name(&path) else { continue };
            if !fs::metadata(&path).map_err(|cause| unreadable(&path, cause))?.is_file() {
                return Err(Error::WrongFile(path));
            }
            let bytes = map(&path).map_err(|cause| unreadable(&path, cause))?;
            let table = Table::read(&bytes, kind, material).map_err(|fault| fault.of(&path))?;
            self.max_men = self.max_men.max(men(material[0]) + men(material[1]));
            self.files.entry((kind, in_name_order(material))).or_insert(TableFile { path, bytes, table });
            found = true;
        }
        if found { Ok(()) } else { Err(Error::NoTables(folder.into())) }
    }

    /// How many men the largest table has, kings included.
    #[must_use]
    #[doc(alias = "max_pieces")]
    pub fn max_men(&self) -> usize {
        self.max_men
    }

    /// How many files are open.
    #[must_use]
    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// Whether the position has few enough men and no castling rights. A table that it needs may still be missing.
    #[must_use]
    #[inline]
    pub fn covers(&self, position: &Chess) -> bool {
        position.board().occupied().len() <= self.max_men && position.castling_rooks().is_empty()
    }

    pub(crate) fn stored_wdl(&self, position: &Chess) -> Result<Wdl, Error> {
        let file = self.file(Kind::Wdl, position)?;
        file.table.wdl(&file.bytes, position).map_err(|fault| fault.of(&file.path))
    }

    pub(crate) fn stored_dtz(&self, position: &Chess, wdl: Wdl) -> Result<Option<i32>, Error> {
        let file = self.file(Kind::Dtz, position)?;
        file.table.dtz(&file.bytes, position, wdl).map_err(|fault| fault.of(&file.path))
    }

    /// The error for a table of distances that contradicts itself.
    pub(crate) fn damaged_dtz(&self, position: &Chess) -> Error {
        self.file(Kind::Dtz, position).map_or_else(|missing| missing, |file| Error::Damaged(file.path.clone()))
    }

    fn file(&self, kind: Kind, position: &Chess) -> Result<&TableFile, Error> {
        let material = in_name_order(Color::ALL.map(|color| position.board().material(color)));
        let missing = || Error::Missing(format!("{}v{}.{}", material[0], material[1], kind.extension()));
        self.files.get(&(kind, material)).ok_or_else(missing)
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase").field("files", &self.files.len()).field("max_men", &self.max_men).finish()
    }
}

fn men(material: Material) -> usize {
    Role::ALL.into_iter().map(|role| material.count(role)).sum()
}

/// The side with more men comes first, or else the one with the stronger.
fn in_name_order([white, black]: [Material; 2]) -> [Material; 2] {
    let strength = |side: Material| {
        (men(side), [Role::Queen, Role::Rook, Role::Bishop, Role::Knight].map(|role| side.count(role)))
    };
    if strength(white) >= strength(black) { [white, black] } else { [black, white] }
}

/// Reads a name such as `KRPvKR.rtbw`.
fn parse_name(path: &Path) -> Option<(Kind, [Material; 2])> {
    let (stem, extension) = path.file_name()?.to_str()?.split_once('.')?;
    let kind = [Kind::Wdl, Kind::Dtz].into_iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension()))?;
    let (white, black) = stem.split_once(['v', 'V'])?;
    let material: [Material; 2] = [white.parse().ok()?, black.parse().ok()?];
    let has_kings = material.iter().all(|side| side.count(Role::King) == 1);
    (has_kings && (3..=MAX_MEN).contains(&(white.len() + black.len()))).then_some((kind, material))
}
