//! `--split-by` and `--split-every`

use std::collections::HashMap;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::Match;
use crate::diagnostics;
use crate::source::is_standard_stream;
use crate::words::count;

/// Systems allow a program few open files, so all are closed when there are this many.
const OPEN_FILES: usize = 128;

/// File systems allow 255 bytes in a name.
const NAME_BYTES: usize = 200;

pub(super) enum Split {
    ByTag(String),
    Every(usize),
}

/// A folder that had no PGN file, and is being filled.
pub(super) struct Folder {
    path: PathBuf,
    split: Split,
    /// The file of each group so far.
    files: HashMap<String, PathBuf>,
    open: HashMap<String, BufWriter<File>>,
    games: u64,
}

impl Folder {
    pub(super) fn open(path: &Path, split: Split) -> anyhow::Result<Self> {
        ensure!(!is_standard_stream(path), "to split the games, -o must name a folder");
        let folder = Self { path: path.to_owned(), split, files: HashMap::new(), open: HashMap::new(), games: 0 };
        let files =
            fs::create_dir_all(path).and_then(|()| folder.count_files()).with_context(|| folder.cannot_write())?;
        ensure!(
            files == 0,
            "{} holds PGN files already, which must not be mixed with these; name a new folder",
            path.display()
        );
        Ok(folder)
    }

    pub(super) fn write(&mut self, game: &Match) -> anyhow::Result<()> {
        let group = match self.split {
            Split::ByTag(_) => game.group.clone(),
            Split::Every(games) => format!("{:06}", self.games / games as u64 + 1),
        };
        self.games += 1;
        self.append(group, &game.pgn).with_context(|| self.cannot_write())
    }

    fn append(&mut self, group: String, pgn: &str) -> io::Result<()> {
        if let Some(file) = self.open.get_mut(&group) {
            return file.write_all(pgn.as_bytes());
        }
        if self.open.len() == OPEN_FILES {
            self.close_all()?;
        }
        let file = match self.files.get(&group) {
            Some(path) => File::options().append(true).open(path)?,
            None => self.create(&group)?,
        };
        self.open.entry(group).or_insert(BufWriter::new(file)).write_all(pgn.as_bytes())
    }

    /// Two groups ask for one name if they are cut short, or on a system that ignores case. The later one then gets a
    /// number, after a `~` that no stem has.
    fn create(&mut self, group: &str) -> io::Result<File> {
        let stem = file_stem(group);
        let mut path = self.path.join(format!("{stem}.pgn"));
        if path.exists() {
            path = self.path.join(format!("{stem}~{}.pgn", self.files.len() + 1));
        }
        let file = File::create_new(&path)?;
        self.files.insert(group.to_owned(), path);
        Ok(file)
    }

    fn close_all(&mut self) -> io::Result<()> {
        self.open.drain().try_for_each(|(_, mut file)| file.flush())
    }

    pub(super) fn finish(mut self) -> anyhow::Result<()> {
        self.close_all().with_context(|| self.cannot_write())?;
        if let Split::ByTag(tag) = &self.split
            && let Some(unknown) = self.files.get("").filter(|_| self.files.len() == 1)
        {
            fs::remove_file(unknown).with_context(|| self.cannot_write())?;
            bail!("no game has a value for the tag {tag:?}, so nothing is written; tags are named like Event or White");
        }
        let games = count(self.games, "game");
        let files = count(self.files.len() as u64, "file");
        diagnostics::note(format_args!("{games} written to {files} in {}", self.path.display()));
        Ok(())
    }

    fn count_files(&self) -> io::Result<u64> {
        fs::read_dir(&self.path)?.try_fold(0, |files, entry| {
            Ok(files + u64::from(entry?.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("pgn"))))
        })
    }

    fn cannot_write(&self) -> String {
        format!("cannot write into {}", self.path.display())
    }
}

/// A tag's text as a name that every system takes for a plain file in the folder. Other characters are spelled as in
/// a web address, `%2F`, and a long text is cut.
fn file_stem(text: &str) -> String {
    if text.is_empty() {
        return "_unknown".to_owned();
    }
    let first_word = text.split(['.', ' ']).next().unwrap_or(text).to_ascii_uppercase();
    let is_device = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&first_word.trim_end_matches(char::is_numeric));
    let mut stem = String::new();
    for c in text.chars() {
        if stem.len() >= NAME_BYTES {
            break;
        }
        let is_plain = if stem.is_empty() {
            c.is_alphanumeric() && !is_device
        } else {
            c.is_alphanumeric() || " ,.-_+()'".contains(c)
        };
        if is_plain {
            stem.push(c);
        } else {
            c.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| _ = write!(stem, "%{byte:02X}"));
        }
    }
    stem
}

#[cfg(test)]
mod tests {
    use super::file_stem;

    #[test]
    fn a_name_stays_in_its_folder() {
        assert_eq!(file_stem("Réti, R."), "Réti, R.");
        assert_eq!(file_stem("../a\\b:c"), "%2E.%2Fa%5Cb%3Ac");
        assert_eq!(file_stem("-rf\n"), "%2Drf%0A");
        assert_eq!(file_stem("com1.x"), "%63om1.x");
        assert!(file_stem(&"☃".repeat(999)).len() < 250);
    }
}
