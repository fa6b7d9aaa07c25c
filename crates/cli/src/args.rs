//! Options that several commands share.

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rookroll_core::{Chess, FenError, Setup};
use rookroll_dice::{DiceChess, Face, Rule};
use rookroll_notation::AnyPosition;

/// `--dice`
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct DiceArg {
    /// Dice Chess, with this rule for a roll that has no move (a record's own tags win over it)
    #[arg(id = "dice", long = "dice", value_name = "RULE", value_parser = rule_parser(), ignore_case = true)]
    pub(crate) rule: Option<Rule>,
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    let help = |rule| match rule {
        Rule::Pass => "the turn ends",
        Rule::Reroll => "roll again",
        Rule::Pawn => "move a pawn instead",
    };
    let rules = Rule::ALL.map(|rule| PossibleValue::new(rule.name()).help(help(rule)));
    PossibleValuesParser::new(rules).try_map(|name| name.parse::<Rule>())
}

/// `--fen`, `--dice` and `--chess960`
#[derive(Debug, clap::Args)]
pub(crate) struct PositionArgs {
    /// The position [default: the usual start]
    #[arg(long, value_name = "FEN")]
    pub(crate) fen: Option<String>,

    #[command(flatten)]
    pub(crate) dice: DiceArg,

    /// Chess960: in UCI form, castling is the king taking its rook
    #[arg(long)]
    pub(crate) chess960: bool,
}

impl PositionArgs {
    pub(crate) fn position(&self) -> anyhow::Result<AnyPosition> {
        let read = || -> Result<AnyPosition, FenError> {
            let mut setup = self.fen.as_deref().map_or(Ok(Setup::START), str::parse)?;
            setup.chess960 = self.chess960;
            Ok(match self.dice.rule {
                Some(rule) => DiceChess::from_setup(&setup, rule)?.into(),
                None => Chess::from_setup(&setup)?.into(),
            })
        };
        read().context("the position in --fen is wrong")
    }
}

/// Reads `--roll`.
pub(crate) fn face(text: &str) -> Result<Face, String> {
    text.parse::<Face>().map_err(|error| error.to_string())
}

/// Reads a count that cannot be 0, such as `--threads` or `--game`.
pub(crate) fn positive(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|&count| count > 0).ok_or_else(|| "expected a whole number from 1 up".to_owned())
}
