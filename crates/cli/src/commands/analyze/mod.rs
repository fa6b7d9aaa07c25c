//! `rookroll analyze`

mod files;
mod graph;
mod text;
mod totals;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use rookroll_ai::review::Reviewer;
use rookroll_notation::GameTree;
use rookroll_query::Opening;
use rookroll_session::engine::Thinker;
use rookroll_session::review::{self, GameReview};

use crate::args::{self, LimitArgs};
use crate::diagnostics::{self, FaultObject};
use crate::output::{Output, is_stdout};
use crate::outside::{self, EngineArgs};
use crate::select::{Games, GamesArgs};
use crate::status::Status;
use crate::tables::SyzygyArg;
use crate::{progress, words};
use files::Files;
use totals::Totals;

/// Review games: what each move lost and, in Dice Chess, what each roll gave
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll analyze game.pgn
  rookroll analyze club.pgn --game 3 --html review.html
  rookroll analyze game.pgn --engine uci:stockfish
  rookroll analyze club.pgn --nodes 500000 --pgn annotated.pgn

Luck and loss are in points: a win is 1, a draw a half. In chess, doubtful moves get up to 12 times the limit.
Unless --movetime is given, a review always comes out the same.")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    #[command(flatten)]
    limit: LimitArgs,

    /// How many positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::threads)]
    threads: Option<usize>,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    syzygy: SyzygyArg,

    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,

    /// Write the games to this file, with marks, evaluations and better lines added
    #[arg(long, value_name = "OUT")]
    pgn: Option<PathBuf>,

    /// Write a web page with the games and their charts
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,

    /// Draw the graph with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

/// What `--json` prints for a game.
#[derive(serde::Serialize)]
struct Object<'a> {
    game: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    opening: Option<String>,
    #[serde(flatten)]
    review: &'a GameReview,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let taking_stdout = [&args.pgn, &args.html].into_iter().flatten().filter(|path| is_stdout(path)).count();
    anyhow::ensure!(
        taking_stdout + usize::from(args.json) <= 1,
        "only one of --json, --pgn - and --html - can have standard output"
    );
    let mut games = args.games.open()?;
    let files = Files::open(args.pgn.as_deref(), args.html.as_deref(), &args.games.files)?;
    let mut out = Output::stdout();
    if args.writes_files() {
        out.outlive_errors();
    }
    let reviewed = review_all(args, &mut games, &files, &mut out, taking_stdout == 0 && !args.json);
    files.finish()?;
    reviewed?;
    let status = games.finish();
    out.finish().map(|()| status)
}

impl Args {
    fn writes_files(&self) -> bool {
        self.pgn.is_some() || self.html.is_some()
    }
}

fn review_all(args: &Args, games: &mut Games, files: &Files, out: &mut Output, as_text: bool) -> anyhow::Result<()> {
    let mut reviewer = Reviewer::new();
    reviewer.limits = args.limit.limits();
    reviewer.threads = args.threads.unwrap_or(reviewer.threads);
    let outside = args.engine.settings();
    let thinker = match &outside {
        Some(settings) => Thinker::default().with_engine(outside::start(settings)?),
        None => Thinker::default().with_tablebase(args.syzygy.open()?),
    };
    let mut totals = Totals::default();
    while let Some(record) = games.next()? {
        games.report(&record);
        let file = args.games.name_among_several(&games.name);
        if let Some(mut fault) = FaultObject::of(&record.report) {
            if args.json {
                fault.file = file;
                out.json_line(&fault)?;
            }
            if args.writes_files() {
                diagnostics::note(format_args!("game {} is left out of what is written", record.report.number));
            }
            continue;
        }
        let number = record.report.number;
        let tree = &record.tree;
        if outside.is_some() && tree.start().dice().is_some() {
            diagnostics::note(format_args!("game {number} is Dice Chess, so our own engine reviews it"));
        }
        let review = review(&thinker, &reviewer, tree, &format!("game {number}"))?;
        totals.add(tree, &review, args.games.filter().side_of_player(&(&tree.tags).into()));
        // A review that has been shown is safe, so the files come first.
        let mut annotated = tree.clone();
        review::add_notes(&mut annotated, &review)?;
        let mut own = tree.clone();
        review::remove_notes(&mut own);
        let mut page = review::for_page(&own, &review);
        let opening = Opening::of_tree(&own);
        if let Some(opening) = &opening {
            page.summary.insert_str(0, &format!("{opening}. "));
        }
        files.add(&own, &annotated, &page)?;
        if args.json {
            out.json_line(&Object {
                game: number,
                file,
                opening: opening.map(|opening| opening.name),
                review: &review,
            })?;
        } else if as_text {
            write!(out, "{}{}: ", if totals.games() > 1 { "\n" } else { "" }, words::game(number, file))?;
            text::write(out, tree, &review, args.ascii)?;
        }
        out.flush()?;
    }
    if totals.games() > 1 && as_text {
        totals.write(out, args.ascii)?;
    }
    Ok(())
}

/// Reviews one game with the default limits, prints the report, and gives the game with the review's notes.
pub(crate) fn print_review(tree: &GameTree, ascii: bool) -> anyhow::Result<GameTree> {
    let review = review(&Thinker::default(), &Reviewer::new(), tree, "the game")?;
    let mut out = Output::stdout();
    text::write(&mut out, tree, &review, ascii)?;
    let mut tree = tree.clone();
    review::add_notes(&mut tree, &review)?;
    out.finish().map(|()| tree)
}

fn review(thinker: &Thinker, reviewer: &Reviewer, tree: &GameTree, name: &str) -> anyhow::Result<GameReview> {
    let bar = progress::bar(Some(1), "reviewing {msg} [{wide_bar}] {percent}%").with_message(name.to_owned());
    let progress = |done: usize, all: usize| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    };
    thinker.review(reviewer, tree, progress).with_context(|| format!("cannot review {name}"))
}
