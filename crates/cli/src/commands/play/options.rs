//! The arguments of `play`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::bail;
use rookroll_core::{Chess, Color, Position, Setup};
use rookroll_dice::DiceChess;
use rookroll_notation::{AnyPosition, GameTree};
use rookroll_session::play::Settings;
use rookroll_session::{Participant, TimeControl};

use super::opponents::OpponentArgs;
use crate::args::{self, DiceArg, LimitArgs, PositionArgs};
use crate::input::ReadArgs;
use crate::tui::look::LookArgs;

/// Play a game: against the AI, against a friend, or AI against AI
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll play
  rookroll play --dice reroll --white ai:expert --save game.pgn
  rookroll play --dice reroll --tutor --white-name Anna
  rookroll play --dice three --black ai:casual
  rookroll play --resume game.pgn --save game.pgn
  rookroll play --dice pass --white human --black human --own-dice --clock 10+5")]
pub(crate) struct Args {
    /// human, ai, ai:LEVEL, ai:RATING, random or uci:COMMAND; the levels are beginner, casual, club, expert, master and
    /// full, or 1 to 6, and in chess the ratings are 400 to 2400 [default: human]
    #[arg(long, value_name = "P")]
    pub(super) white: Option<Participant>,

    /// As --white [default: ai:club, or human if White is the AI]
    #[arg(long, value_name = "P")]
    pub(super) black: Option<Participant>,

    /// White's name in the record
    #[arg(long, value_name = "NAME")]
    pub(super) white_name: Option<String>,

    /// Black's name in the record
    #[arg(long, value_name = "NAME")]
    pub(super) black_name: Option<String>,

    /// Stop a mistake of yours before it is played, and say what it costs; play it again to confirm
    #[arg(long)]
    pub(super) tutor: bool,

    /// In Dice Chess, show each king's chance of being taken on the next roll [default: with --tutor]
    #[arg(long)]
    pub(super) danger: bool,

    #[command(flatten)]
    pub(super) dice: DiceArg,

    /// Start from this position
    #[arg(long, value_name = "FEN", conflicts_with = "resume")]
    pub(super) fen: Option<String>,

    /// Play Chess960 from this start, 0 to 959 [default: the --fen, or a random one]
    #[arg(long, value_name = "NUMBER", conflicts_with = "resume", value_parser = clap::value_parser!(u16).range(0..960))]
    pub(super) chess960: Option<Option<u16>>,

    /// Fixes the dice and the AI's choices, so that a game can be repeated [default: dice that nobody can foresee]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,

    /// A Polyglot opening book for the AI to play from
    #[arg(long, value_name = "FILE")]
    pub(super) book: Option<PathBuf>,

    /// Type in the rolls of real dice, the AI's too
    #[arg(long)]
    pub(super) own_dice: bool,

    /// Play with clocks: minutes for the game, and seconds added for each turn, as in 5+3
    #[arg(long, value_name = "MIN+SEC", value_parser = TimeControl::in_minutes)]
    pub(super) clock: Option<TimeControl>,

    /// Write the game to this file, or to library:, after every turn; other games there are kept
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,

    /// Go on with a saved game; add --save with the same file to update it there
    #[arg(long, value_name = "FILE")]
    pub(super) resume: Option<PathBuf>,

    /// The game to resume, counting from 1 [default: the last unfinished one]
    #[arg(long, value_name = "N", requires = "resume", value_parser = args::positive)]
    pub(super) game: Option<usize>,

    #[command(flatten)]
    pub(super) read: ReadArgs,

    #[command(flatten)]
    pub(super) limit: LimitArgs,

    #[command(flatten)]
    pub(super) opponents: OpponentArgs,

    #[command(flatten)]
    pub(super) look: LookArgs,
}

impl Args {
    pub(super) fn start(&self, seed: u64) -> anyhow::Result<AnyPosition> {
        let setup = match (self.chess960, &self.fen) {
            (Some(Some(_)), Some(_)) => bail!("give --fen or a number after --chess960, not both"),
            (Some(number), None) => Setup::chess960(number.unwrap_or((seed % 960) as u16)),
            _ => None,
        };
        Ok(match (setup, self.dice.rule) {
            (Some(setup), Some(rule)) => DiceChess::from_setup(&setup, rule)?.into(),
            (Some(setup), None) => Chess::from_setup(&setup)?.into(),
            (None, _) => {
                PositionArgs { fen: self.fen.clone(), dice: self.dice, chess960: self.chess960.is_some() }.position()?
            }
        })
    }

    /// The flags win over a saved game's tags.
    pub(super) fn settings(&self, resumed: Option<&GameTree>) -> anyhow::Result<Settings> {
        let mut settings = Settings::fresh(secret());
        // `--black human` alone asks for a game between two people.
        settings.players[1] = self.white.as_ref().unwrap_or(&Participant::Human).usual_opponent();
        if let Some(tree) = resumed {
            // Any other record goes on with a person at the move.
            let names_nobody = self.white.is_none() && self.black.is_none() && !Settings::are_in(tree);
            if names_nobody && tree[tree.end()].position().turn() == Color::Black {
                settings.players.reverse();
            }
            settings = settings.resumed(tree)?;
        }
        for (color, given) in Color::ALL.into_iter().zip([&self.white, &self.black]) {
            let player = &mut settings.players[color.index()];
            if let Some(given) = given {
                player.clone_from(given);
            } else if matches!(player, Participant::Outside(_)) {
                let flag = color.pick("--white", "--black");
                bail!("{color} was played by {player}, and a file never starts a program; name the player with {flag}");
            }
        }
        if let Some(seed) = self.seed {
            settings.fix_seed(seed);
        }
        settings.time_control = self.clock.or(settings.time_control);
        settings.own_dice |= self.own_dice;
        settings.tutor |= self.tutor;
        Ok(settings)
    }
}

/// A random number, too long to be found from the rolls by trying each.
pub(super) fn secret() -> u64 {
    RandomState::new().hash_one(())
}
