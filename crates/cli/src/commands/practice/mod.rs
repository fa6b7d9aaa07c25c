//! `rookroll practice`

mod choice;
mod command;
mod lines;
mod puzzle_file;
mod records;
mod screen;
mod sitting;
mod sources;

use std::io::{IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::bail;
use rookroll_coach::cards::Deck;
use rookroll_coach::puzzles::Wish;
use rookroll_coach::worksheet;
use rookroll_session::practice::Exercise;

use self::choice::Choice;
pub(crate) use self::records::open_to_read;
use self::sitting::Sitting;
pub(crate) use self::sources::{Sources, own_side};
use crate::output::Output;
use crate::source::is_standard_stream;
use crate::status::Status;
use crate::tui::look::LookArgs;
use crate::{date, diagnostics, words};

/// Train what is due today, or the puzzles, the repertoire or the marked mistakes of a file
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll practice
  rookroll practice --puzzles --dice reroll
  rookroll practice repertoire.pgn --color black
  rookroll practice lichess_db_puzzle.csv.zst --theme fork --rating 1200..1500
  rookroll practice reviewed.pgn --player Anna
  rookroll practice puzzles.pgn --worksheet sheet.html

In a puzzle any move that is as good counts, and in a repertoire only its own.
What you fail comes back at the end. What you try is set again on a later day.")]
pub(crate) struct Args {
    #[command(flatten)]
    sources: Sources,

    /// Only puzzles with a rating in this range, such as 1200..1500 [default: near your own]
    #[arg(long, value_name = "RANGE", value_parser = ratings)]
    rating: Option<RangeInclusive<u16>>,

    /// Only puzzles with this theme, such as fork or mateIn2; they must have all that you name
    #[arg(long, value_name = "T", value_delimiter = ',')]
    theme: Vec<String>,

    /// Set built-in puzzles; with --dice, those of Dice Chess under that rule
    #[arg(long, conflicts_with_all = ["files", "repertoire"])]
    puzzles: bool,

    /// Drill every line of the repertoires that are kept, due or not
    #[arg(long, conflicts_with_all = ["files", "rating", "theme"])]
    repertoire: bool,

    /// Write the positions as a web page to print, with the answers last
    #[arg(long, value_name = "OUT")]
    worksheet: Option<PathBuf>,

    /// Only say how many positions are due today
    #[arg(long, group = "records", conflicts_with_all = SETTING)]
    due: bool,

    /// With --due, print a JSON object
    #[arg(long, requires = "due")]
    json: bool,

    /// Write your progress and your repertoires to a JSON file, for another device
    #[arg(long, value_name = "OUT", group = "records", conflicts_with_all = SETTING)]
    export: Option<PathBuf>,

    /// Merge such a file into your progress here
    #[arg(long, value_name = "FILE", group = "records", conflicts_with_all = SETTING)]
    import: Option<PathBuf>,

    #[command(flatten)]
    look: LookArgs,
}

/// The arguments that say which positions to set.
const SETTING: [&str; 6] = ["files", "puzzles", "rating", "theme", "repertoire", "worksheet"];

impl Args {
    fn wish(&self) -> Wish {
        let mut wish = Wish::default();
        wish.ratings.clone_from(&self.rating);
        wish.themes.clone_from(&self.theme);
        wish
    }
}

fn ratings(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open: u16| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range = end(low, 0).zip(end(high, u16::MAX)).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty()).ok_or("expected a rating, or a range as LOW..HIGH")
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    match (&args.export, &args.import, &args.worksheet) {
        (Some(path), ..) => records::export(path),
        (_, Some(path), _) => records::import(path),
        (.., Some(path)) => write_worksheet(args, path),
        _ if args.due => records::tell_due(args.json),
        _ => train(args),
    }
}

fn train(args: &Args) -> anyhow::Result<Status> {
    let games = &args.sources.games;
    let look = args.look.full_screen().filter(|_| std::io::stdin().is_terminal());
    if games.files.iter().any(|path| is_standard_stream(path)) && look.is_none() {
        bail!("practice reads your moves from standard input, so the positions have to be in a file");
    }
    let mut library = records::open_to_train(!games.files.is_empty())?;
    let (choice, status) = choice::make(args, &mut Deck::new(&mut library, date::day()))?;
    let Some(choice) = choice else { return Ok(status) };
    let (mut sitting, events) = Sitting::start(choice, library, games.read.letters)?;
    match look {
        Some(look) => screen::run(&mut sitting, events, look)?,
        None => lines::run(&mut sitting, events)?,
    }
    sitting.finish();
    Ok(status)
}

fn write_worksheet(args: &Args, path: &Path) -> anyhow::Result<Status> {
    let mut out = Output::create(Some(path), "html", &args.sources.games.files)?;
    let mut library = records::open_to_read()?;
    let mut deck = Deck::new(&mut library, date::day());
    let (choice, status) = choice::make(args, &mut deck)?;
    let exercises = match choice {
        Some(Choice::List(exercises)) => exercises,
        Some(Choice::Pool(mut pool)) => pool.draw_run(&deck)?,
        None => return Ok(status),
    };
    let solved: Vec<Exercise> = exercises.into_iter().filter_map(Exercise::solved).collect();
    out.write_all(worksheet::html("Worksheet", &solved).as_bytes())?;
    out.finish()?;
    diagnostics::note(format_args!("the worksheet has {}", words::count(solved.len() as u64, "position")));
    Ok(status)
}
