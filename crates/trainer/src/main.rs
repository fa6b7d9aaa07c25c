//! Self-play, training and measurement of the evaluations. `cargo xtask train` runs this.

mod adam;
mod chess;
mod dice;
mod duel;
mod files;
mod model;
mod primer;
mod puzzles;
mod stages;

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use clap::{Args, Parser};
use duel::Terms;
use rookroll_ai::arena::Sprt;
use rookroll_ai::{DiceEngine, Limits, Network};
use rookroll_dice::Rule;

/// Train and measure the evaluations
#[derive(Parser)]
#[command(bin_name = "cargo xtask train")]
enum Command {
    /// Train Dice Chess networks by self-play, and play each against the shipped one
    Dice {
        #[command(flatten)]
        rules: Rules,
        #[command(flatten)]
        out: Out,
        #[command(flatten)]
        plan: dice::train::Plan,
        #[command(flatten)]
        terms: Terms,
    },
    /// Play the chess engine against itself, and keep the positions as training data
    SelfPlay(chess::self_play::Plan),
    /// Train the chess network on files of positions
    Chess {
        #[command(flatten)]
        out: Out,
        #[command(flatten)]
        plan: chess::train::Plan,
    },
    /// Train the policy that orders and prunes the chess search's quiet moves
    Policy(chess::policy::Plan),
    /// Play one Dice Chess network against another
    Compare {
        rule: Rule,
        first: PathBuf,
        second: PathBuf,
        #[command(flatten)]
        terms: Terms,
    },
    /// Measure what the dice player loses against exact values with two kings and one more man
    Endings {
        #[command(flatten)]
        rules: Rules,
        /// Milliseconds a move
        #[arg(long, default_value_t = 20)]
        movetime: u64,
        /// Moves to judge for each kind of man
        #[arg(long, default_value_t = 100)]
        samples: u64,
        /// A network to use in place of the shipped one
        #[arg(long)]
        network: Option<PathBuf>,
    },
    /// Compare the dice player's values with the results of its self-play
    Calibration {
        #[command(flatten)]
        rules: Rules,
        #[command(flatten)]
        terms: Terms,
    },
    /// Roll out the figures of the Dice Chess primer, and write them into its page
    Primer(primer::Args),
    /// Make the built-in puzzles of both games from self-play
    Puzzles(puzzles::Plan),
    /// Play each Dice Chess level against the one below, and review the games
    Levels {
        #[command(flatten)]
        rules: Rules,
        #[command(flatten)]
        terms: Terms,
    },
    /// Play one version of the chess engine against another
    Duel {
        /// What it changes, with commas between: a network's FILE.net, a FILE.policy, or NAME=VALUE for a number of the search
        first: chess::version::Version,
        /// The same for its opponent, which is otherwise the shipped engine
        #[arg(default_value = "")]
        second: chess::version::Version,
        /// Stop once it is clear whether the first leads by so many Elo or by none
        #[arg(long, value_name = "ELO")]
        sprt: Option<f64>,
        /// Milliseconds a move, in place of nodes, so that what a change costs in speed counts too
        #[arg(long, conflicts_with = "match_nodes")]
        movetime: Option<u64>,
        #[command(flatten)]
        terms: Terms,
    },
    /// Try two values for each of many numbers of the chess search, all in one match
    Tune(chess::tune::Plan),
    /// Fit the curve from centipawns to expected points to the chess engine's self-play
    Scale(Terms),
}

#[derive(Args)]
struct Rules {
    /// The rules to work on
    #[arg(long = "rule", value_delimiter = ',', default_value = "pass,reroll,pawn")]
    each: Vec<Rule>,
}

#[derive(Args)]
struct Out {
    /// Where the results and checkpoints go. A run that was stopped goes on from there
    #[arg(long = "out", default_value = "target/train")]
    folder: PathBuf,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Dice { rules, out, plan, terms } => {
            for rule in rules.each {
                let network = dice::train::train(rule, &plan, &out.folder)?;
                let standing = duel::dice(rule, [&network, &Network::shipped(rule)], terms);
                println!("{rule}, against the shipped network: {}", duel::describe(&standing));
            }
        }
        Command::SelfPlay(plan) => chess::self_play::run(&plan)?,
        Command::Chess { out, plan } => chess::train::train(&plan, &out.folder)?,
        Command::Policy(plan) => chess::policy::train(&plan)?,
        Command::Compare { rule, first, second, terms } => {
            println!("{}", duel::describe(&duel::dice(rule, [&load(&first)?, &load(&second)?], terms)));
        }
        Command::Endings { rules, movetime, samples, network } => {
            for rule in rules.each {
                ensure!(rule.dice() == 1, "the exact values are only for the rules with one die");
                let mut engine = DiceEngine::new();
                engine.set_network(rule, network.as_deref().map_or(Ok(Network::shipped(rule)), load)?);
                for (role, loss) in dice::endings::mean_losses(
                    &mut engine,
                    rule,
                    &Limits::time(Duration::from_millis(movetime)),
                    samples,
                ) {
                    println!("{rule}, {role}: {:.5} points lost a move", loss.value().unwrap_or(f64::NAN));
                }
            }
        }
        Command::Calibration { rules, terms } => {
            rules.each.into_iter().for_each(|rule| dice::review::calibration(rule, terms))
        }
        Command::Puzzles(plan) => puzzles::make(&plan)?,
        Command::Primer(args) => primer::write(&args)?,
        Command::Levels { rules, terms } => rules.each.into_iter().for_each(|rule| dice::review::levels(rule, terms)),
        Command::Duel { first, second, sprt, movetime, terms } => {
            let limits =
                movetime.map_or(Limits::nodes(terms.match_nodes), |millis| Limits::time(Duration::from_millis(millis)));
            let standing = duel::chess([&first, &second], terms.games, &limits, sprt.map(|elo| Sprt::new(0.0, elo)));
            println!("{}", duel::describe(&standing));
        }
        Command::Tune(plan) => chess::tune::run(&plan)?,
        Command::Scale(terms) => println!("the best scale is {} centipawns", chess::scale::fit(terms)),
    }
    Ok(())
}

fn load(path: &std::path::Path) -> Result<Network> {
    files::load(path, Network::from_bytes)
}
