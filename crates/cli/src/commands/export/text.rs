//! `export --to pgn|json|fen`, on all threads

use std::io::{self, Write};

use rookroll_notation::{Fault, GameTree, Reader, Record, Report, limits};
use rookroll_query::Found;

use super::Args;
use crate::diagnostics;
use crate::output::Output;
use crate::select::Scan;
use crate::status::Status;

/// Writes whole games as they are read.
pub(super) fn as_pgn(args: &Args) -> anyhow::Result<Status> {
    let mut writer = Writer::open(args)?;
    let search = args.games.search().only_tags([]).with_faulty().exporting();
    let export = |game: Found<'_>| (args.salvage || game.report().error.is_none()).then(|| game.to_export_format());
    let status = Scan::new(&args.games, search, args.threads)?.printing().all(export, |file, report, pgn| {
        let Some(mut pgn) = pgn else { return Ok(()) };
        pgn.push('\n');
        Ok(writer.write(file, report, pgn.as_bytes())?)
    })?;
    writer.finish(args, status)
}

/// Writes what `write` makes of each game's tree, up to `--ply`.
pub(super) fn from_trees(args: &Args, write: fn(&GameTree, &mut Vec<u8>) -> io::Result<()>) -> anyhow::Result<Status> {
    let mut writer = Writer::open(args)?;
    let render = |Record { mut tree, report, .. }: Record, bytes: &mut Vec<u8>| {
        tree.salvage(&report);
        if report.error.is_none() || args.salvage { write(&tree, bytes) } else { Ok(()) }
    };
    let emit = |file: &str, report: &Report, game: &[u8]| writer.write(file, report, game);
    let status = args.games.render_all(args.ply, args.threads, render, emit)?;
    writer.finish(args, status)
}

struct Writer {
    out: Output,
    is_watched: bool,
    has_games: bool,
    is_readable: bool,
}

impl Writer {
    fn open(args: &Args) -> anyhow::Result<Self> {
        let out = args.create_output()?;
        Ok(Self { is_watched: out.is_terminal(), out, has_games: false, is_readable: true })
    }

    fn write(&mut self, file: &str, report: &Report, game: &[u8]) -> io::Result<()> {
        self.has_games |= !game.is_empty();
        // No limit on bytes is lower.
        if game.len() > limits::TAG_BYTES
            && let Some(fault) = fault_when_read_back(game)?
        {
            let number = report.number;
            diagnostics::error(format_args!("game {number} of {file} is written, but cannot be read back: {fault}"));
            self.is_readable = false;
        }
        self.out.write_all(game)?;
        if self.is_watched { self.out.flush() } else { Ok(()) }
    }

    fn finish(self, args: &Args, status: Status) -> anyhow::Result<Status> {
        let status = if self.is_readable { status } else { Status::Faulty };
        super::finish(self.out, args.output.as_deref(), self.has_games, status)
    }
}

/// Writing can take a game past a limit of the reader: it adds move numbers and escapes, and UTF-8 is longer.
fn fault_when_read_back(game: &[u8]) -> io::Result<Option<Fault>> {
    let record = Reader::new(game)?.next().transpose()?;
    Ok(record.and_then(|record| record.report.error).map(|error| error.kind))
}
