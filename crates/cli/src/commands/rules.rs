//! `rookroll rules`

use std::io::Write;

use rookroll_dice::Rule;
use rookroll_session::rules;

use crate::args::DiceArg;
use crate::output::Output;
use crate::status::Status;

/// Explain Dice Chess: which face moves what, and what happens when it cannot move
#[derive(Debug, clap::Args)]
#[command(mut_arg("dice", |dice| dice.help("Explain only this rule; alone it means reroll")))]
#[command(after_help = "\
Examples:
  rookroll rules
  rookroll rules --dice pass
  rookroll rules --dice three")]
pub(crate) struct Args {
    #[command(flatten)]
    dice: DiceArg,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut out = Output::stdout();
    let rule = args.dice.rule.unwrap_or(Rule::Reroll);
    let dice = ["one die", "two dice", "three dice"][rule.dice() - 1];
    writeln!(out, "Dice Chess is played with a chess set and {dice}.\n")?;
    if args.dice.rule.is_some() {
        writeln!(out, "{}", rules::how_to_play(rule))?;
    } else {
        writeln!(out, "{}\n", rules::faces())?;
        writeln!(out, "Choose one of three rules before the game. If in doubt, take reroll.\n")?;
        Rule::ONE_DIE.into_iter().try_for_each(|rule| writeln!(out, "{}", rules::rule(rule)))?;
    }
    writeln!(out, "\n{}", rules::endings_under(rule))?;
    writeln!(out, "\nTo play: rookroll play --dice {rule}")?;
    if args.dice.rule.is_none() {
        writeln!(out, "For the games with more dice: rookroll rules --dice two, or three")?;
    }
    out.finish().map(|()| Status::Success)
}
