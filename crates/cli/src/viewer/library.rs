//! The games of a file: their tags are skimmed in the background, and their moves are read only when they are opened.

use std::fs::File;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::Context;
use rookroll_dice::Rule;
use rookroll_notation::{Bookmark, Entry, Reader, Record};

use super::source::Source;
use crate::input::{Input, ReadArgs, cannot_read};
use crate::select::GamesArgs;

/// The list stops here, at some 700 MB of memory.
const MOST_GAMES: usize = 5_000_000;
const BATCH: usize = 512;
/// A row keeps this much of each tag.
const TAG_CHARS: usize = 80;

/// One game in the list.
pub(super) struct Row {
    bookmark: Bookmark,
    /// The tags of [`fields`](Self::fields), joined by line feeds.
    pub(super) text: Box<str>,
}

impl Row {
    fn of(entry: Entry) -> Self {
        let mut text = String::with_capacity(128);
        for name in ["White", "Black", "Result", "Date", "Event"] {
            text.extend(entry.tags.known(name).unwrap_or("").chars().filter(|&c| c != '\n').take(TAG_CHARS));
            text.push('\n');
        }
        Self { bookmark: entry.bookmark, text: text.as_str().into() }
    }

    /// White, Black, the result, the date and the event.
    pub(super) fn fields(&self) -> impl Iterator<Item = &str> {
        self.text.split_terminator('\n')
    }
}

pub(super) struct Library {
    pub(super) name: String,
    pub(super) rows: Vec<Row>,
    /// Why the list ends before the file does.
    pub(super) trouble: Option<String>,
    /// The rest of the rows, while there may be more.
    coming: Option<Receiver<Result<Vec<Row>, String>>>,
    source: Source,
    is_verbatim: bool,
    rule: Option<Rule>,
    read: ReadArgs,
}

impl Library {
    /// Finds enough games to fill a screen, and the one that was asked for.
    pub(super) fn open(args: &GamesArgs) -> anyhow::Result<Self> {
        let Input { name, size, bytes } = Input::open(&args.files[0])?;
        let start = || -> io::Result<_> {
            let (source, bytes) =
                if size.is_some() { (Source::new(File::open(&args.files[0])?), bytes) } else { Source::spool(bytes)? };
            let text = args.read.decode(bytes)?;
            let is_verbatim = text.is_verbatim();
            let mut reader = Reader::from(text).dice(args.dice.rule);
            let rows = skim(&mut reader, args.game.unwrap_or(0).max(BATCH))?;
            Ok((source, is_verbatim, reader, rows))
        };
        let (source, is_verbatim, reader, rows) = start().with_context(|| cannot_read(&name))?;
        let coming = (rows.len() >= BATCH).then(|| skim_in_background(reader));
        Ok(Self { name, rows, trouble: None, coming, source, is_verbatim, rule: args.dice.rule, read: args.read })
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn is_growing(&self) -> bool {
        self.coming.is_some()
    }

    /// Takes in the games that have been found, and says whether anything changed.
    pub(super) fn poll(&mut self) -> bool {
        let mut changed = false;
        while let Some(coming) = &self.coming {
            match coming.try_recv() {
                Ok(Ok(rows)) => self.rows.extend(rows),
                Ok(Err(trouble)) => self.trouble = Some(trouble),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.coming = None,
            }
            changed = true;
        }
        changed
    }

    /// The work of reading one game. An archive is unpacked again up to it, which can take a while.
    pub(super) fn loader(&self, index: usize) -> impl FnOnce() -> anyhow::Result<Record> + Send + use<> {
        let (mut source, bookmark, name) = (self.source.clone(), self.rows[index].bookmark, self.name.clone());
        let (is_verbatim, rule) = (self.is_verbatim, self.rule);
        let read = self.read;
        let load = move || -> io::Result<Record> {
            let record = if is_verbatim {
                source.offset = bookmark.offset();
                Reader::resume(source, bookmark).dice(rule).letters(read.letters).next()
            } else {
                let mut text = read.decode(source)?;
                io::copy(&mut text.by_ref().take(bookmark.offset()), &mut io::sink())?;
                Reader::resume(text, bookmark).dice(rule).letters(read.letters).next()
            };
            record.unwrap_or_else(|| Err(io::Error::other("the game is no longer there")))
        };
        move || load().with_context(|| cannot_read(&name))
    }
}

fn skim(reader: &mut Reader<'_>, count: usize) -> io::Result<Vec<Row>> {
    std::iter::from_fn(|| reader.skim().transpose()).take(count).map(|entry| entry.map(Row::of)).collect()
}

fn skim_in_background(mut reader: Reader<'static>) -> Receiver<Result<Vec<Row>, String>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        loop {
            let batch = match MOST_GAMES.saturating_sub(reader.games_read() as usize) {
                0 => Err("the list stops here; open a later game with --game".to_owned()),
                room => skim(&mut reader, room.min(BATCH)).map_err(|error| format!("the rest cannot be read: {error}")),
            };
            let is_last = !batch.as_ref().is_ok_and(|rows| !rows.is_empty());
            if sender.send(batch).is_err() || is_last {
                return;
            }
        }
    });
    receiver
}
