//! Opening a file of games.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow};
use indicatif::ProgressBar;
use rookroll_dice::Rule;
use rookroll_notation::{Decoded, Encoding, Letters, Reader};

use crate::source::{Source, is_standard_stream};
use crate::{diagnostics, progress};

/// What the help says of a `FILE`.
pub(crate) const FILE_HELP: &str = "PGN, JSON or a list of FENs, plain or in a .zst, .gz, .bz2 or .zip; - is standard input; \
    library: is your kept games and library:NAME a collection; lichess:USER and chesscom:USER fetch an account's";

/// `--encoding` and `--letters`
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct ReadArgs {
    /// The file's encoding, such as windows-1251 [default: UTF-8, and Windows-1252 where it is not]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,

    /// The language of the piece letters, such as en, de, nl, fr, es or ru [default: the one that fits each game]
    #[arg(long, value_name = "LANG")]
    pub(crate) letters: Option<Letters>,
}

impl ReadArgs {
    /// The text of a file.
    pub(crate) fn decode<'a>(self, bytes: impl Read + Send + 'a) -> io::Result<Decoded<'a>> {
        Decoded::with_encoding(bytes, self.encoding)
    }
}

/// A file, standard input or a [`Source`], open and not yet read.
pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    /// Its size in bytes, if it is a regular file.
    pub(crate) size: Option<u64>,
    pub(crate) bytes: Box<dyn Read + Send>,
}

impl Input {
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        if let Some(source) = Source::of(path) {
            return Ok(Self { name: path.display().to_string(), size: None, bytes: source.open()? });
        }
        crate::output::refuse_as_input(path)?;
        if is_standard_stream(path) {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                diagnostics::note(format_args!("reading games from the keyboard; end with {end}"));
            }
            return Ok(Self { name: "<stdin>".to_owned(), size: None, bytes: Box::new(io::stdin()) });
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| with_cause(error, path)).with_context(|| cannot_read(&name))?;
        let size = file.metadata().ok().filter(|_| rookroll_files::is_regular(&file)).map(|metadata| metadata.len());
        Ok(Self { name, size, bytes: Box::new(file) })
    }

    /// A bar that follows the input as it is read.
    pub(crate) fn watch(&mut self) -> ProgressBar {
        let bar = progress::reading(&self.name, self.size);
        if !bar.is_hidden() {
            let bytes = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
            self.bytes = Box::new(bar.wrap_read(bytes));
        }
        bar
    }

    pub(crate) fn reader(self, rule: Option<Rule>, read: ReadArgs) -> anyhow::Result<Reader<'static>> {
        // The options are for the files beside it: kept games are in export format, and each says which game it is.
        if Source::of(Path::new(&self.name)).is_some() {
            return Reader::new(self.bytes).with_context(|| cannot_read(&self.name));
        }
        let text = read.decode(self.bytes).with_context(|| cannot_read(&self.name))?;
        Ok(Reader::from(text).dice(rule).letters(read.letters))
    }
}

/// Of a folder, Windows says only that access is denied. Of a web address, any system says that it is no file.
fn with_cause(error: io::Error, path: &Path) -> io::Error {
    if path.is_dir() {
        io::ErrorKind::IsADirectory.into()
    } else if path.to_string_lossy().contains("://") {
        io::Error::other("only lichess:USER, chesscom:USER and Lichess's studies are fetched; download this as a file")
    } else {
        error
    }
}

pub(crate) fn cannot_read(name: &str) -> String {
    format!("cannot read {name}")
}

pub(crate) fn no_such_game(name: &str, number: usize, games: u64) -> anyhow::Error {
    anyhow!("there is no game {number}: {name} has {}", crate::words::count(games, "game"))
}

pub(crate) fn no_such_ply(ply: usize, plies: usize) -> anyhow::Error {
    anyhow!("there is no ply {ply}: the game ends at ply {plies}")
}
