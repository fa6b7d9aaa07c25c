//! The solver's progress in the library: what is due, and moving it between devices.

use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use rookroll_coach::cards::{Count, Deck};
use rookroll_library::{Library, Memory};

use crate::input::{Input, ReadArgs, cannot_read};
use crate::output::Output;
use crate::status::Status;
use crate::{data, date, diagnostics, repertoires, words};

/// About 400,000 cards.
const LARGEST_EXPORT: u64 = 256 << 20;

fn empty_library() -> anyhow::Result<Library> {
    Ok(Library::in_memory(&Memory::new(None), Duration::default)?)
}

/// It makes no folder.
pub(crate) fn open_to_read() -> anyhow::Result<Library> {
    data::open_existing()?.map_or_else(empty_library, Ok)
}

/// The positions of a file can be solved even where nothing can be kept. The first write will say why not.
pub(super) fn open_to_train(has_file: bool) -> anyhow::Result<Library> {
    open_to_read().or_else(|error| if has_file { empty_library() } else { Err(error) })
}

pub(super) fn tell_due(as_json: bool) -> anyhow::Result<Status> {
    let mut library = open_to_read()?;
    let mut deck = Deck::new(&mut library, date::day());
    repertoires::follow_files(&mut deck)?;
    let count = deck.count()?;
    if as_json {
        let mut out = Output::stdout();
        out.json_line(&count)?;
        out.finish()?;
    } else {
        say_due(&count)?;
    }
    Ok(Status::Success)
}

pub(super) fn say_due(count: &Count) -> anyhow::Result<()> {
    let all = words::count(count.total as u64, "position");
    let mut out = Output::stdout();
    match (count.due, count.next_in_days) {
        (0, None) => writeln!(out, "Nothing is due today, as you have not practised anything yet.")?,
        (0, Some(1)) => writeln!(out, "Nothing is due today, of {all}. More are due tomorrow.")?,
        (0, Some(days)) => writeln!(out, "Nothing is due today, of {all}. More are due in {days} days.")?,
        (due, _) => {
            let kinds = [(count.repertoire, "repertoire"), (count.mistakes, "mistakes"), (count.puzzles, "puzzles")];
            let parts: Vec<String> = kinds
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, kind)| format!("{count} from your {kind}"))
                .collect();
            writeln!(out, "Due today: {due} of {all} ({}).", parts.join(", "))?;
        }
    }
    out.finish()
}

pub(super) fn export(path: &Path) -> anyhow::Result<Status> {
    let mut library = open_to_read()?;
    let mut deck = Deck::new(&mut library, date::day());
    repertoires::follow_files(&mut deck)?;
    let mut out = Output::create(Some(path), "json", &[] as &[&Path])?;
    writeln!(out, "{}", deck.export()?)?;
    out.finish().map(|()| Status::Success)
}

pub(super) fn import(path: &Path) -> anyhow::Result<Status> {
    let Input { name, bytes, .. } = Input::open(path)?;
    let mut text = Vec::new();
    let read =
        ReadArgs::default().decode(bytes).and_then(|bytes| bytes.take(LARGEST_EXPORT + 1).read_to_end(&mut text));
    let size = read.with_context(|| cannot_read(&name))?;
    ensure!(size as u64 <= LARGEST_EXPORT, "cannot import {name}: it is larger than {} MiB", LARGEST_EXPORT >> 20);
    let mut library = data::open()?;
    let mut deck = Deck::new(&mut library, date::day());
    let taken = deck.import(&String::from_utf8_lossy(&text)).with_context(|| format!("cannot import {name}"))?;
    diagnostics::note(format_args!("took the progress of {}", words::count(taken as u64, "position")));
    say_due(&deck.count()?).map(|()| Status::Success)
}
