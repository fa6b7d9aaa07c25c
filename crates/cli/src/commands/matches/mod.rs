//! `rookroll match`

mod contested;
mod control;
mod entrant;
mod openings;
mod record;
mod seats;
mod summary;

use std::io::Write;
use std::{ops::ControlFlow, path::PathBuf, time::Duration};

use rookroll_ai::arena::{Match, Sprt};
use rookroll_core::Game;

use crate::args::{self, LimitArgs, PositionArgs};
use crate::output::{Output, is_stdout};
use crate::status::Status;
use crate::{diagnostics, interrupt, outside, progress, safe_text};
use contested::Contested;
use control::Control;
use entrant::Entrant;
use record::{fault, record};

/// Play a match between two engines, in pairs of games with the colours swapped
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll match ai ai:club --dice reroll --games 200 --seed 7 --pgn games.pgn
  rookroll match 'ai:depth 3' 'ai:depth 1' --dice pass --games 1000
  rookroll match ai uci:stockfish --games 100 --tc 10+0.1 \\
      --second-option UCI_LimitStrength=true --second-option UCI_Elo=2600

A player is ai, ai:LEVEL, ai:RATING or uci:COMMAND, and may end in a limit of its own, such as ':movetime 20'. The
levels are beginner, casual, club, expert, master and full. A rating, from 400 to 2400, is for chess. Without a limit
or a clock, a move gets 50000 nodes in chess and 10000 in Dice Chess. Under limits of nodes or depth, a seed repeats a
match between our own players exactly.")]
pub(crate) struct Args {
    /// The player whose score is given
    first: Entrant,

    /// The opponent
    second: Entrant,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = args::positive)]
    games: usize,

    #[command(flatten)]
    position: PositionArgs,

    /// Start the pairs from the games or positions of this PGN, EPD or FEN file, in turn [default in chess: random]
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    openings: Option<PathBuf>,

    /// Fixes the dice, the openings and the weak levels' mistakes [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    limit: LimitArgs,

    /// Seconds for the game and seconds added by each move, as in 10+0.1; 40/60 is 60 seconds for every 40 moves
    #[arg(long = "tc", value_name = "[MOVES/]TIME[+INC]")]
    clock: Option<Control>,

    /// Set a UCI option of the first player, if it is an outside engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = outside::option)]
    first_option: Vec<(String, String)>,

    /// Set a UCI option of the second player
    #[arg(long, value_name = "NAME=VALUE", value_parser = outside::option)]
    second_option: Vec<(String, String)>,

    /// Seconds that an outside engine may take beyond its time before it forfeits
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = outside::seconds)]
    timeout: Duration,

    /// End a chess game once both players have long agreed that it is won or dead level
    #[arg(long)]
    adjudicate: bool,

    /// Stop once a sequential test tells whether the first player leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = sprt)]
    sprt: Option<Sprt>,

    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::threads)]
    threads: Option<usize>,

    /// Write the games to this file
    #[arg(long, value_name = "OUT")]
    pgn: Option<PathBuf>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn sprt(text: &str) -> Result<Sprt, String> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1_000.0);
    let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))).filter(|(low, high)| low < high);
    bounds
        .map(|(low, high)| Sprt::new(low, high))
        .ok_or_else(|| "expected two leads in Elo, the lower first, such as 0,10".to_owned())
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    anyhow::ensure!(
        !(args.json && args.pgn.as_deref().is_some_and(is_stdout)),
        "--json and --pgn - cannot both have standard output"
    );
    let (position, seed) = (args.position.position()?, args.seed.unwrap_or_else(args::fresh_seed));
    match (position.chess(), position.dice()) {
        (Some(&start), _) => play(args, seed, openings::choose(args, start, seed, rookroll_ai::arena::random_opening)?),
        (_, Some(&start)) => play(args, seed, openings::choose(args, start, seed, |start, _| Game::new(start))?),
        _ => anyhow::bail!("there is no engine for this game"),
    }
}

fn play<P: Contested>(args: &Args, seed: u64, openings: Vec<Game<P>>) -> anyhow::Result<Status> {
    let threads = args::threads_or_cores(args.threads).min(args.games).min(args::MOST_THREADS);
    let create = |path| Output::create(Some(path), "pgn", args.openings.as_slice());
    let mut records = args.pgn.as_deref().map(create).transpose()?;
    let mut tables = seats::fill(args, threads, &openings)?;
    let mut contest = Match::new(openings, args.games);
    (contest.seed, contest.adjudicate) = (seed, args.adjudicate);
    contest.clock = args.clock.map(|control| (control.time.base(), control.time.increment()));
    contest.moves_per_period = args.clock.and_then(|control| control.moves);

    let bar = progress::bar(Some(args.games as u64), "{pos} of {len} games [{wide_bar}] {msg}, {eta} left");
    let (mut written, mut faults) = (Ok(()), 0);
    let _deferral = interrupt::defer();
    contest.stop = interrupt::stop();
    let standing = contest.play(&mut tables, |played, standing| {
        if let Some(fault) = fault(args, played) {
            faults += 1;
            bar.suspend(|| diagnostics::note(format_args!("game {}: {fault}", played.number)));
        }
        if let Some(records) = &mut records {
            written = record(args, played).and_then(|tree| Ok(writeln!(records, "{tree}")?));
        }
        bar.set_message(summary::with_margin(standing.score().unwrap_or(0.5), &standing.pairs));
        bar.inc(1);
        let is_settled = args.sprt.is_some_and(|test| test.verdict(&standing.pairs).is_some());
        if is_settled || written.is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    drop(bar);
    written?;
    if interrupt::is_caught() {
        diagnostics::note("interrupted: only the games that were finished count");
    }
    anyhow::ensure!(standing.games() > 0, "no game was finished");
    records.map(Output::finish).transpose()?;
    let mut out = Output::stdout();
    if args.json {
        out.json_line(&summary::object(args, seed, &standing, faults))?;
    } else if args.pgn.as_deref().is_some_and(is_stdout) {
        // Standard output must stay PGN.
        let mut text = Vec::new();
        summary::write(&mut text, args, seed, &standing, faults)?;
        write!(std::io::stderr(), "{}", safe_text::lines(&String::from_utf8_lossy(&text)))?;
    } else {
        summary::write(&mut out, args, seed, &standing, faults)?;
    }
    out.finish().map(|()| Status::Success)
}
