//! `--split-by` and `--split-every`

use std::collections::HashMap;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Match;
use crate::diagnostics;
use crate::input::is_standard_stream;
use crate::words::count;

/// Systems allow a program few open files, so all are closed when there are this many.
const OPEN_FILES: usize = 128;

/// File systems allow 255 bytes in a name.
const NAME_BYTES: usize = 200;

pub(super) enum Split {
    ByGroup,
    Every(usize),
}

/// A folder that had no PGN file, and is being filled.
pub(super) struct Folder {
    path: PathBuf,
    split: Split,
    /// By the name in lower case, as some systems take names that differ in case for one file.
    open: HashMap<String, (String, BufWriter<File>)>,
    games: u64,
}

impl Folder {
    pub(super) fn open(path: &Path, split: Split) -> anyhow::Result<Self> {
        ensure!(!is_standard_stream(path), "to split the games, -o must name a folder");
        let folder = Self { path: path.to_owned(), split, open: HashMap::new(), games: 0 };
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
        let name = match self.split {
            Split::ByGroup => file_stem(&game.group),
            Split::Every(games) => format!("{:06}", self.games / games as u64 + 1),
        };
        self.games += 1;
        self.append(name, &game.pgn).with_context(|| self.cannot_write())
    }

    fn append(&mut self, name: String, pgn: &str) -> io::Result<()> {
        let key = name.to_lowercase();
        if let Some((_, file)) = self.open.get_mut(&key).filter(|(own, _)| *own == name) {
            return file.write_all(pgn.as_bytes());
        }
        if self.open.len() == OPEN_FILES || self.open.contains_key(&key) {
            self.close_all()?;
        }
        let file = File::options().append(true).create(true).open(self.path.join(format!("{name}.pgn")))?;
        self.open.entry(key).or_insert((name, BufWriter::new(file))).1.write_all(pgn.as_bytes())
    }

    fn close_all(&mut self) -> io::Result<()> {
        self.open.drain().try_for_each(|(_, (_, mut file))| file.flush())
    }

    pub(super) fn finish(mut self) -> anyhow::Result<()> {
        let files = self.close_all().and_then(|()| self.count_files()).with_context(|| self.cannot_write())?;
        let games = count(self.games, "game");
        diagnostics::note(format_args!("{games} written to {} in {}", count(files, "file"), self.path.display()));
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
/// a web address, `%2F`, so that different texts keep different names.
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
