//! `rookroll export`

mod book;
mod pictures;

use std::io::{self, Write};
use std::path::PathBuf;

use rookroll_notation::GameTree;

use self::book::BookArgs;
use self::pictures::PictureArgs;
use crate::diagnostics;
use crate::output::Output;
use crate::select::{Games, GamesArgs};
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
  rookroll export games.pgn --to html -o games.html")]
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

    /// The file to write, which is replaced only when it is complete; .gz, .zst and .bz2 are compressed
    /// [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Also write each faulty game up to its fault, with the rest of its text in a comment
    #[arg(long)]
    salvage: bool,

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
    /// A Polyglot opening book of all the games
    Book,
}

impl Format {
    fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut out = Output::create(args.output.as_deref(), &args.to.name(), &args.games.files)?;
    args.pictures.check(args.to, &out)?;
    args.book.check(args.to, &out)?;
    if let Some(fen) = &args.pictures.fen {
        return pictures::draw_fen(args, fen, out);
    }
    let mut games = args.games.open()?;
    games.salvage = args.salvage;
    let (pictures, ply) = (&args.pictures, args.ply);
    let written = match args.to {
        Format::Pgn => each_game(&mut games, ply, &mut out, |tree, out| writeln!(out, "{tree}")),
        Format::Json => each_game(&mut games, ply, &mut out, |tree, out| tree.write_json(out)),
        Format::Fen => {
            each_game(&mut games, ply, &mut out, |tree, out| writeln!(out, "{}", tree[tree.end()].position()))
        }
        Format::Svg | Format::Png => pictures.diagram(args.to, &mut games, ply, &mut out),
        Format::Gif => pictures.gif(&mut games, ply, &mut out),
        Format::Book => args.book.write(&mut games, ply, &mut out),
        Format::Html => pictures.html(&mut games, ply, &mut out),
    }?;
    let status = games.finish();
    match &args.output {
        // An older file is worth more than an empty one.
        Some(path) if !written && (status != Status::Success || path.is_file()) => {
            diagnostics::note(format_args!("there is no game to write, so {} is left as it was", path.display()));
        }
        _ => out.finish()?,
    }
    Ok(status)
}

/// Writes every sound game, and says whether there was one.
fn each_game(
    games: &mut Games,
    ply: Option<usize>,
    out: &mut Output,
    write: impl Fn(&GameTree, &mut Output) -> io::Result<()>,
) -> anyhow::Result<bool> {
    let mut written = false;
    while let Some(tree) = next_sound_game(games, ply)? {
        write(&tree, out)?;
        out.flush_terminal()?;
        written = true;
    }
    Ok(written)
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
