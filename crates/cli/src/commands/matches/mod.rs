//! `rookroll match`

mod contested;
mod control;
mod entrant;
mod openings;
mod record;
mod rounds;
mod seats;
mod summary;
mod table;

use std::io::Write;
use std::{path::PathBuf, time::Duration};

use rookroll_ai::arena::Sprt;
use rookroll_core::Game;

use crate::args::{self, LimitArgs, PositionArgs};
use crate::output::{Output, is_stdout};
use crate::status::Status;
use crate::{outside, safe_text};
use contested::Contested;
use control::Control;
use entrant::{Entrant, Pairing};
use rounds::Results;

/// Play a match between two engines or more, in pairs of games with the colours swapped
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll match ai ai:club --dice reroll --games 200 --seed 7 --pgn games.pgn
  rookroll match 'ai:depth 3' 'ai:depth 1' --dice pass --games 1000
  rookroll match ai ai:club random 'uci:./my-bot' --dice three
  rookroll match ai uci:stockfish --games 100 --tc 10+0.1 \\
      --second-option UCI_LimitStrength=true --second-option UCI_Elo=2600

A player is ai, ai:LEVEL, ai:RATING, random or uci:COMMAND, and may end in a limit of its own, such as ':movetime 20'.
The levels are beginner, casual, club, expert, master and full. A rating, from 400 to 2400, is for chess. Without a
limit or a clock, a turn gets 50000 nodes in chess, 10000 with one die or two, and 100000 with three. Under limits of
nodes or depth, a seed repeats a match between our own players exactly.")]
pub(crate) struct Args {
    /// The player whose score is given
    first: Entrant,

    /// The opponent
    second: Entrant,

    /// More players: all play all, and a table gives their ratings
    #[arg(conflicts_with = "sprt")]
    others: Vec<Entrant>,

    /// How many games to play, for each two players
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

    /// Set a UCI option of the Nth player
    #[arg(long, value_name = "N:NAME=VALUE", value_parser = player_option)]
    player_option: Vec<(usize, (String, String))>,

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

fn player_option(text: &str) -> Result<(usize, (String, String)), String> {
    let (number, option) = text.split_once(':').ok_or("expected a player's number and an option, such as 3:Hash=64")?;
    Ok((args::positive(number)?, outside::option(option)?))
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
    let position = args.position.position()?;
    let seed = args.seed.unwrap_or_else(args::fresh_seed);
    match (position.chess(), position.dice()) {
        (Some(&start), _) => play(args, seed, openings::choose(args, start, seed, rookroll_ai::arena::random_opening)?),
        (_, Some(&start)) => play(args, seed, openings::choose(args, start, seed, |start, _| Game::new(start))?),
        _ => anyhow::bail!("there is no engine for this game"),
    }
}

fn play<P: Contested>(args: &Args, seed: u64, openings: Vec<Game<P>>) -> anyhow::Result<Status> {
    let mut entrants: Vec<Entrant> = [&args.first, &args.second].into_iter().chain(&args.others).cloned().collect();
    if !args.others.is_empty() {
        entrant::tell_apart(&mut entrants);
    }
    let results = rounds::play(args, &entrants, seed, openings)?;
    let mut out = Output::stdout();
    if args.json {
        out.json_line(&object(args, &entrants, &results))?;
    } else if args.pgn.as_deref().is_some_and(is_stdout) {
        // Standard output must stay PGN.
        let mut text = Vec::new();
        write(&mut text, args, &entrants, &results)?;
        write!(std::io::stderr(), "{}", safe_text::lines(&String::from_utf8_lossy(&text)))?;
    } else {
        write(&mut out, args, &entrants, &results)?;
    }
    out.finish().map(|()| Status::Success)
}

fn object(args: &Args, entrants: &[Entrant], results: &Results) -> serde_json::Value {
    match (entrants, results.tournament.matches()) {
        ([first, second], [(_, standing)]) => {
            summary::object(args, Pairing { first, second }, results.seed, standing, results.faults[0])
        }
        _ => table::object(args, entrants, results),
    }
}

fn write(out: &mut impl Write, args: &Args, entrants: &[Entrant], results: &Results) -> std::io::Result<()> {
    match (entrants, results.tournament.matches()) {
        ([_, _], [(_, standing)]) => summary::write(out, args, results.seed, standing, results.faults[0]),
        _ => table::write(out, args, entrants, results),
    }
}
