//! `rookroll export`

mod book;
mod pictures;
mod tables;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};

use rookroll_notation::GameTree;

use self::book::BookArgs;
use self::pictures::PictureArgs;
use self::tables::TableArgs;
use crate::diagnostics;
use crate::output::Output;
use crate::select::{Games, GamesArgs, ThreadsArg};
use crate::status::Status;

/// Write games in another form; faulty games are reported and left out
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll export typed.txt --to pgn -o clean.pgn
  rookroll export board.pgn --to pgn --salvage
  rookroll export games.pgn --to json
  rookroll export games.pgn --to fen --game 3 --ply 20
  rookroll export game.pgn --to svg --ply 20 -o position.svg
  rookroll export --fen '8/8/8/3N4/8/8/8/8 w' --to png -o knight.png
  rookroll export game.pgn --to gif --from-ply 18 --ply 26 -o game.gif
  rookroll export games.pgn --to book --ply 20 -o book.bin
  rookroll export games.pgn --to html -o games.html
  rookroll export games.pgn --to csv --player anna -o games.csv
  rookroll export 2025-*.pgn.zst --to parquet --rows moves -o moves/")]
#[command(mut_arg("files", |files| files.required(false).required_unless_present("fen")))]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// The form to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,

    /// Stop after so many moves of the main line, each side's counted apart
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// The file to write, which is replaced only when it is complete; .gz, .zst and .bz2 are compressed. A
    /// folder gets a table for each input [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Also write each faulty game up to its fault, with the rest of its text in a comment
    #[arg(long)]
    salvage: bool,

    #[command(flatten)]
    threads: ThreadsArg,

    #[command(flatten)]
    tables: TableArgs,

    #[command(flatten)]
    pictures: PictureArgs,

    #[command(flatten)]
    book: BookArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The standard's export format
    Pgn,
    /// The whole tree, one game a line; every command reads it back
    Json,
    /// The last position, one game a line
    Fen,
    /// A picture of the last position of one game
    Svg,
    /// The same as pixels
    Png,
    /// An animation of one game
    Gif,
    /// One web page that steps through all the games
    Html,
    /// A Polyglot opening book of the games, or of the moves of the player named
    Book,
    /// A table of games or moves, for a spreadsheet
    Csv,
    /// The same table with typed columns, for DuckDB, Polars, pandas or Spark
    Parquet,
}

impl Format {
    fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let is_table = matches!(args.to, Format::Csv | Format::Parquet);
    anyhow::ensure!(is_table || !args.tables.is_given(), "--rows and --columns are for --to csv and --to parquet");
    anyhow::ensure!(!is_table || args.ply.is_none(), "a table holds whole games, so it takes no --ply");
    let pictures = &args.pictures;
    pictures.check(args.to)?;
    args.book.check(args.to)?;
    if let Some(fen) = &pictures.fen {
        return pictures::draw_fen(args, fen, args.create_output()?);
    }
    match args.to {
        Format::Pgn if args.ply.is_none() => text::as_pgn(args),
        Format::Pgn => text::from_trees(args, |tree, out| writeln!(out, "{tree}")),
        Format::Json => text::from_trees(args, |tree, out| tree.write_json(out)),
        Format::Fen => text::from_trees(args, |tree, out| writeln!(out, "{}", tree[tree.end()].position())),
        Format::Svg | Format::Png => one_by_one(args, |games, out| pictures.diagram(args.to, games, args.ply, out)),
        Format::Gif => one_by_one(args, |games, out| pictures.gif(games, args.ply, out)),
        Format::Html => one_by_one(args, |games, out| pictures.html(games, args.ply, out)),
        Format::Book => one_by_one(args, |games, out| args.book.write(games, args.games.filter(), args.ply, out)),
        Format::Csv | Format::Parquet => tables::write(args),
    }
}

impl Args {
    fn create_output(&self) -> anyhow::Result<Output> {
        self.create_at(self.output.as_deref())
    }

    fn create_at(&self, path: Option<&Path>) -> anyhow::Result<Output> {
        let out = Output::create(path, &self.to.name(), &self.games.files)?;
        if matches!(self.to, Format::Png | Format::Gif | Format::Book | Format::Parquet) && out.is_terminal() {
            let name = if self.to == Format::Book { self.to.name() } else { self.to.name().to_uppercase() };
            anyhow::bail!("a {name} cannot be shown on a terminal; name a file with -o");
        }
        Ok(out)
    }
}

/// `write` takes the games that it needs, and says whether it wrote anything.
fn one_by_one(
    args: &Args,
    write: impl FnOnce(&mut Games, &mut Output) -> anyhow::Result<bool>,
) -> anyhow::Result<Status> {
    let mut games = args.games.open()?;
    games.salvage = args.salvage;
    let mut out = args.create_output()?;
    let written = write(&mut games, &mut out)?;
    finish(out, args.output.as_deref(), written, games.finish())
}

fn finish(out: Output, path: Option<&Path>, written: bool, status: Status) -> anyhow::Result<Status> {
    match path {
        // An older file is worth more than an empty one.
        Some(path) if !written && (status != Status::Success || path.is_file()) => {
            diagnostics::note(format_args!("there is no game to write, so {} is left as it was", path.display()));
        }
        _ => out.finish()?,
    }
    Ok(status)
}

/// Reports the games that it passes over.
fn next_sound_game(games: &mut Games, ply: Option<usize>) -> anyhow::Result<Option<GameTree>> {
    while let Some(mut record) = games.next()? {
        games.report(&record);
        if record.report.error.is_none() || games.salvage {
            record.tree.salvage(&record.report);
            games.stop_at(&mut record, ply)?;
            return Ok(Some(record.tree));
        }
    }
    Ok(None)
}
