//! `rookroll uci`
//!
//! This thread only listens, so that `stop` and `isready` are answered during a search. Everything else is queued for
//! the session's thread, which does it in order.

mod go;
mod options;
mod session;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;

use rookroll_ai::Stop;

use crate::status::Status;
use crate::{lines, safe_text};
use go::Go;
use session::Session;

/// Be an engine for a chess GUI or a Dice Chess bot, over the UCI protocol
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  printf 'position startpos moves e2e4\\ngo depth 10\\n' | rookroll uci
  printf 'setoption name UCI_Variant value dice\\ngo roll 2 movetime 20\\n' | rookroll uci

For Dice Chess, set UCI_Variant to dice and DiceRule to pass, reroll, pawn, two or three. Write a pass as 0000, and
give the roll that stands as `go roll 2`, or with three dice as `go roll 1,2,3`.")]
pub(crate) struct Args {}

enum Job {
    Greet,
    Ready,
    NewGame,
    SetOption(Vec<String>),
    Position(Vec<String>),
    Go(Box<Go>),
}

const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

pub(crate) fn run(_: &Args) -> anyhow::Result<Status> {
    let (jobs, queue) = mpsc::channel();
    // The search recurses deeply, with a move list at each level.
    let worker = thread::Builder::new().stack_size(32 << 20).spawn(move || {
        let mut session = Session::new();
        queue.into_iter().for_each(|job| session.work(job));
    })?;
    let wake = || worker.thread().unpark();
    // The searches that have not answered yet, and whether only `stop` would end each.
    let mut searches: Vec<(Stop, bool)> = Vec::new();
    for line in lines::bounded(io::stdin().lock()) {
        let Some((command, words)) = parse(line) else { continue };
        searches.retain(|(stop, _)| !stop.is_stopped());
        let job = match command {
            "uci" => Job::Greet,
            "ucinewgame" => Job::NewGame,
            "setoption" => Job::SetOption(words),
            "position" => Job::Position(words),
            "isready" if searches.is_empty() => Job::Ready,
            "go" => {
                let go = Go::parse(&words);
                stop_endless(&searches);
                searches.push((go.limits.stop.clone(), go.is_endless()));
                Job::Go(Box::new(go))
            }
            _ => {
                match command {
                    "isready" => say("readyok"),
                    "ponderhit" => searches.iter().for_each(|(stop, _)| stop.set_pondering(false)),
                    "stop" | "quit" => searches.iter().for_each(|(stop, _)| stop.stop()),
                    _ => {}
                }
                wake();
                if command == "quit" { break } else { continue }
            }
        };
        jobs.send(job).map_err(|_| anyhow::anyhow!("the engine has failed"))?;
        wake();
    }
    // At the end of the input a search with a limit may finish, so that commands can be piped in.
    stop_endless(&searches);
    wake();
    drop(jobs);
    worker.join().map(|()| Status::Success).map_err(|_| anyhow::anyhow!("the engine has failed"))
}

/// Ends the searches that would otherwise keep all later work waiting.
fn stop_endless(searches: &[(Stop, bool)]) {
    searches.iter().filter(|(stop, is_endless)| *is_endless || stop.is_pondering()).for_each(|(stop, _)| stop.stop());
}

/// The command and the words after it. The protocol says to skip unknown words before it.
fn parse(line: Option<String>) -> Option<(&'static str, Vec<String>)> {
    let Some(line) = line else {
        complain(format_args!("a line of over {} bytes was ignored", lines::LONGEST));
        return None;
    };
    let mut words = line.split_whitespace();
    let first = words.clone().next()?;
    let command = words.find_map(|word| COMMANDS.into_iter().find(|&command| command == word));
    if command != Some(first) {
        complain(format_args!("unknown command {first}"));
    }
    Some((command?, words.map(str::to_owned).collect()))
}

/// With nobody left to listen, there is no reason to go on.
fn say(line: impl Display) {
    if io::stdout().write_all(format!("{line}\n").as_bytes()).is_err() {
        std::process::exit(0);
    }
}

fn complain(message: impl Display) {
    let message: String = message.to_string().chars().take(400).collect();
    say(format_args!("info string {}", safe_text::line(&message)));
}
