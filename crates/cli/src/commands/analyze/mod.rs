//! `rookroll analyze`

mod annotate;
mod graph;
mod json;
mod page;
mod text;
mod totals;

use std::io::Write;
use std::path::PathBuf;

use rookroll_ai::review::{Review, Reviewer};
use rookroll_core::Game;
use rookroll_notation::GameTree;
use rookroll_render::html::Page;

use crate::args::{self, LimitArgs};
use crate::diagnostics::{self, FaultObject};
use crate::input::{GamesArgs, is_standard_stream};
use crate::output::Output;
use crate::progress;
use crate::status::Status;
use totals::Totals;

/// Review games: what each move lost and, in Dice Chess, what each roll gave
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll analyze game.pgn
  rookroll analyze club.pgn --game 3 --html review.html
  rookroll analyze club.pgn --nodes 500000 --pgn annotated.pgn

Luck and loss are in points: a win is 1, a draw a half. Unless --movetime is given, a review always comes out the same.")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    #[command(flatten)]
    limit: LimitArgs,

    /// How many positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::positive)]
    threads: Option<usize>,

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

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let taking_stdout = [&args.pgn, &args.html].into_iter().flatten().filter(|path| is_standard_stream(path)).count();
    anyhow::ensure!(
        taking_stdout + usize::from(args.json) <= 1,
        "only one of --json, --pgn - and --html - can have standard output"
    );
    anyhow::ensure!(args.pgn.is_none() || args.pgn != args.html, "--pgn and --html name the same file");
    let mut games = args.games.open()?;
    let open =
        |path: &Option<PathBuf>| path.as_deref().map(|path| Output::beside(&args.games.file, Some(path))).transpose();
    let title =
        args.games.file.file_name().filter(|name| *name != "-").map_or("Review".into(), |name| name.to_string_lossy());
    let (mut records, mut page) = (open(&args.pgn)?, open(&args.html)?.map(|out| Page::new(out, &title)).transpose()?);
    let mut reviewer = Reviewer::new();
    (reviewer.limits, reviewer.threads) = (args.limit.limits(), args.threads.unwrap_or(reviewer.threads));

    let (mut out, mut totals) = (Output::stdout(), Totals::default());
    while let Some(mut record) = games.next()? {
        games.report(&record);
        if let Some(fault) = FaultObject::of(&record.report) {
            if args.json {
                out.json_line(&fault)?;
            }
            if records.is_some() || page.is_some() {
                diagnostics::note(format_args!("game {} is left out of what is written", record.report.number));
            }
            continue;
        }
        let (number, tree) = (record.report.number, &mut record.tree);
        let review = review(&reviewer, tree, &format!("game {number}"))?;
        totals.add(tree, &review);
        annotate::remove_notes(tree);
        if args.json {
            out.json_line(&json::object(number, tree, &review))?;
        } else if taking_stdout == 0 {
            write!(out, "{}Game {number}: ", if totals.games() > 1 { "\n" } else { "" })?;
            text::write(&mut out, tree, &review, args.ascii)?;
        }
        out.flush()?;
        annotate::add_notes(tree, &review)?;
        records.iter_mut().try_for_each(|records| writeln!(records, "{tree}"))?;
        page.iter_mut().try_for_each(|page| page.add(tree, Some(&page::convert(tree, &review))))?;
    }
    if totals.games() > 1 && !args.json && taking_stdout == 0 {
        totals.write(&mut out, args.ascii)?;
    }
    out.finish()?;
    let status = games.finish();
    if totals.games() > 0 {
        records.into_iter().chain(page.map(Page::finish).transpose()?).try_for_each(Output::finish)?;
    } else if args.pgn.is_some() || args.html.is_some() {
        diagnostics::note("there is no game to review, so no file is written");
    }
    Ok(status)
}

/// Reviews one game with the default limits, prints the report, and gives the game with the review's notes.
pub(crate) fn print_review(tree: &GameTree, ascii: bool) -> anyhow::Result<GameTree> {
    let (review, mut tree, mut out) = (review(&Reviewer::new(), tree, "the game")?, tree.clone(), Output::stdout());
    annotate::remove_notes(&mut tree);
    text::write(&mut out, &tree, &review, ascii)?;
    annotate::add_notes(&mut tree, &review)?;
    out.finish().map(|()| tree)
}

fn review(reviewer: &Reviewer, tree: &GameTree, name: &str) -> anyhow::Result<Review> {
    let bar = progress::bar(Some(1), "reviewing {msg} [{wide_bar}] {percent}%").with_message(name.to_owned());
    let progress = |done: usize, all: usize| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    };
    let rolls: Vec<_> = tree.main_line().map(|id| tree[id].rolls().last().copied()).collect();
    let moves = tree.main_moves();
    match (tree.start().chess(), tree.start().dice()) {
        (Some(&start), _) => Ok(reviewer.chess(&Game::from_moves(start, moves)?, progress)),
        (_, Some(&start)) => Ok(reviewer.dice(&Game::from_moves(start, moves)?, &rolls, progress)),
        _ => anyhow::bail!("there is no engine for this game"),
    }
}
