//! Options that several commands share.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rookroll_ai::Limits;
use rookroll_core::{Chess, FenError, Setup};
use rookroll_dice::{DiceChess, Rule};
use rookroll_notation::{AnyPosition, Variant, Warning, fen};

/// `--dice`
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct DiceArg {
    /// Dice Chess, under this rule; alone it means reroll (a record's own tags win over it)
    #[arg(id = "dice", long = "dice", value_name = "RULE", value_parser = rule_parser(), ignore_case = true)]
    #[arg(num_args = 0..=1, default_missing_value = "reroll")]
    pub(crate) rule: Option<Rule>,
}

/// The help of `--dice` in a command that reads no record.
pub(crate) const DICE_HELP: &str = "Dice Chess, under this rule; alone it means reroll";

/// Spells out a bare `--dice`, which would otherwise take the file, depth or player after it for its rule.
pub(crate) fn with_dice_rule(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let options = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    for index in 1..options {
        if arguments[index] == "--dice" && !arguments.get(index + 1).is_some_and(is_meant_as_rule) {
            arguments[index] = "--dice=reroll".into();
        }
    }
    arguments
}

/// A plain word that is no file or player counts too, so that a mistyped rule is refused as one.
fn is_meant_as_rule(argument: &OsString) -> bool {
    let Some(word) = argument.to_str() else { return false };
    let is_player = ["ai", "human", "random"].iter().any(|player| word.eq_ignore_ascii_case(player));
    let is_plain = word.chars().all(char::is_alphabetic);
    word.parse::<Rule>().is_ok() || (is_plain && !is_player && !Path::new(word).exists())
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    let help = |rule| match rule {
        Rule::Pass => "one die; if its piece cannot move, the turn ends",
        Rule::Reroll => "one die; if its piece cannot move, roll again",
        Rule::Pawn => "one die; if its piece cannot move, move a pawn instead",
        Rule::Two => "two dice; one legal move with either piece, or any on doubles",
        Rule::Three => "three dice; a move for each",
    };
    let rules = Rule::ALL.map(|rule| PossibleValue::new(rule.name()).help(help(rule)));
    PossibleValuesParser::new(rules).try_map(|name| name.parse::<Rule>())
}

/// `--fen`, `--dice` and `--chess960`
#[derive(Debug, clap::Args)]
#[command(mut_arg("dice", |dice| dice.help(DICE_HELP)))]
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
        let position = |setup: &Setup| -> Result<AnyPosition, FenError> {
            let mut setup = *setup;
            setup.chess960 = self.chess960;
            Ok(match self.dice.rule {
                Some(rule) => DiceChess::from_setup(&setup, rule)?.into(),
                None => Chess::from_setup(&setup)?.into(),
            })
        };
        let Some(text) = &self.fen else { return Ok(position(&Setup::START)?) };
        let forgiven = |_| {
            let read = match self.dice.rule {
                Some(Rule::Three) => fen::parse_under(text, Rule::Three)?,
                _ => fen::parse_forgiving(text, if self.chess960 { Variant::Chess960 } else { Variant::Chess })?,
            };
            let position = position(&read.setup)?;
            if read.dropped_rights {
                crate::diagnostics::note(Warning::FenRights);
            }
            Ok::<_, FenError>(position)
        };
        // A FEN that is exact keeps all its rights, even those that only Chess960 allows.
        text.parse().and_then(|setup| position(&setup)).or_else(forgiven).context("the position in --fen is wrong")
    }
}

/// Reads a count that cannot be 0, such as `--game`.
pub(crate) fn positive(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|&count| count > 0).ok_or_else(|| "expected a whole number from 1 up".to_owned())
}

pub(crate) const MOST_THREADS: usize = 256;

/// Reads `--threads`.
pub(crate) fn threads(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MOST_THREADS).contains(count));
    count.ok_or_else(|| format!("expected a whole number from 1 to {MOST_THREADS}"))
}

/// `--depth`, `--nodes` and `--movetime`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
pub(crate) struct LimitArgs {
    /// Look this many turns ahead, counting both players'
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    pub(crate) depth: Option<u32>,

    /// Visit this many positions for a move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) nodes: Option<u64>,

    /// Think this many milliseconds for a move
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) movetime: Option<u64>,
}

impl LimitArgs {
    /// The limits, if any was given.
    pub(crate) fn limits(self) -> Option<Limits> {
        let mut limits = Limits::default();
        limits.depth = self.depth;
        limits.nodes = self.nodes;
        limits.time = self.movetime.map(Duration::from_millis);
        (self != Self::default()).then_some(limits)
    }
}

/// A seed for when the user gives none. It is short enough to type again.
pub(crate) fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000_000
}

/// What `--threads` asks for, or else one for each core.
pub(crate) fn threads_or_cores(threads: Option<usize>) -> usize {
    threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, std::num::NonZero::get))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_bare_dice_does_not_take_a_player_for_its_rule() {
        for (next, flag) in
            [("random", "--dice=reroll"), ("ai", "--dice=reroll"), ("pass", "--dice"), ("rerol", "--dice")]
        {
            let arguments =
                super::with_dice_rule(["rookroll", "match", "--dice", next].map(super::OsString::from).to_vec());
            assert_eq!(arguments[2], flag, "{next}");
        }
    }
}
