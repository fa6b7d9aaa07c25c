//! `rookroll check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use indicatif::ProgressBar;
use rookroll_notation::Report;
use rookroll_query::Totals;

use crate::args::{self, DiceArg};
use crate::diagnostics::{self, FaultObject, Reporter};
use crate::input::{FILE_HELP, Input, ReadArgs, cannot_read};
use crate::output::Output;
use crate::status::{Status, is_closed_pipe};
use crate::words::count;

/// Play through every game, variations included, and report each fault
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll check club.pgn archive.pgn.zst
  rookroll check --strict --json games.pgn")]
pub(crate) struct Args {
    #[arg(value_name = "FILE", required = true, help = FILE_HELP)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    dice: DiceArg,

    #[command(flatten)]
    read: ReadArgs,

    /// Make a fault of all that would be forgiven
    #[arg(long)]
    strict: bool,

    /// Show every warning, not only the first few of each kind
    #[arg(long)]
    all_warnings: bool,

    /// How many threads play the games [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::threads)]
    threads: Option<usize>,

    /// Print a JSON object for each fault, and last the totals
    #[arg(long)]
    json: bool,
}

struct Checker<'a> {
    args: &'a Args,
    out: Output,
    reporter: Reporter,
    totals: Totals,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut checker = Checker { args, out: Output::stdout(), reporter: Reporter::default(), totals: Totals::default() };
    checker.reporter.all_warnings = args.all_warnings;
    let mut status = Status::Success;
    for path in &args.files {
        match checker.check(path) {
            Err(error) if is_closed_pipe(&error) || args.files.len() == 1 => return Err(error),
            Err(error) => {
                diagnostics::error(format_args!("{error:#}"));
                status = Status::Failed;
            }
            Ok(()) => {}
        }
    }
    let Checker { mut out, mut reporter, totals, .. } = checker;
    reporter.finish();
    if args.json {
        out.json_line(&totals)?;
    } else {
        let Totals { games, plies, errors, warnings, .. } = totals;
        let games = count(games, "game");
        let plies = count(plies, "ply");
        let warnings = count(warnings, "warning");
        writeln!(out, "{games}, {plies}: {errors} faulty, {warnings}")?;
    }
    out.finish()?;
    Ok(status.max(if totals.errors > 0 { Status::Faulty } else { Status::Success }))
}

impl Checker<'_> {
    fn check(&mut self, path: &Path) -> anyhow::Result<()> {
        let mut input = Input::open(path)?;
        let name = input.name.clone();
        let progress = input.watch();
        let threads = args::threads_or_cores(self.args.threads);
        let mut written = Ok(());
        let reader = input.reader(self.args.dice.rule, self.args.read)?.strict(self.args.strict);
        let mut totals = self.totals;
        let read = totals.check(reader, threads, &mut |report| {
            written = self.tell(&name, report, &progress);
            written.as_ref().map_or_else(|error| Err(error.kind().into()), |()| Ok(()))
        });
        self.totals = totals;
        progress.finish_and_clear();
        written?;
        read.with_context(|| cannot_read(&name))
    }

    fn tell(&mut self, file: &str, report: &Report, progress: &ProgressBar) -> io::Result<()> {
        self.reporter.report_within(file, report, |print| progress.suspend(print));
        let Some(mut fault) = FaultObject::of(report).filter(|_| self.args.json) else { return Ok(()) };
        fault.file = Some(file);
        self.out.json_line(&fault)
    }
}
