//! `rookroll rules`

use std::io::Write;

use rookroll_dice::Rule;
use rookroll_session::rules;

use crate::args::DiceArg;
use crate::output::Output;
use crate::status::Status;

/// Explain Dice Chess: which face moves what, and what happens when it cannot move
#[derive(Debug, clap::Args)]
#[command(mut_arg("dice", |dice| dice.help("Explain only this rule for a roll that has no move; alone it means reroll")))]
#[command(after_help = "\
Examples:
  rookroll rules
  rookroll rules --dice pass")]
pub(crate) struct Args {
    #[command(flatten)]
    dice: DiceArg,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut out = Output::stdout();
    writeln!(out, "Dice Chess is played with a chess set and one die.\n\n{}\n", rules::faces())?;
    if args.dice.rule.is_none() {
        writeln!(out, "Choose one of three rules before the game. If in doubt, take reroll.\n")?;
    }
    for rule in Rule::ONE_DIE.into_iter().filter(|&rule| args.dice.rule.is_none_or(|chosen| chosen == rule)) {
        writeln!(out, "{}", rules::rule(rule))?;
    }
    writeln!(out, "\n{}", rules::endings())?;
    writeln!(out, "\nTo play: rookroll play --dice {}", args.dice.rule.unwrap_or(Rule::Reroll))?;
    out.finish().map(|()| Status::Success)
}
