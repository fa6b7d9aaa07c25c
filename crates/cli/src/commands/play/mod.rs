//! `rookroll play`: one [`Session`], shown on a full screen or in plain lines.

mod clock;
mod command;
mod lines;
mod pointer;
mod rescue;
mod review;
mod screen;
mod session;
mod settings;
mod store;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Context, bail};

use rookroll_core::{Chess, Setup};
use rookroll_dice::DiceChess;
use rookroll_notation::{AnyPosition, GameTree};

use self::session::Session;
use self::settings::{Player, Settings};
use crate::args::{self, DiceArg, LimitArgs, PositionArgs};
use crate::diagnostics::{self, Reporter};
use crate::status::Status;
use crate::time_control::TimeControl;
use crate::tui::look::LookArgs;

/// Play a game: against the AI, against a friend, or AI against AI
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll play
  rookroll play --dice reroll --white ai:expert --save game.pgn
  rookroll play --resume game.pgn --save game.pgn
  rookroll play --dice pass --white human --black human --own-dice --clock 10+5")]
pub(crate) struct Args {
    /// human, ai or ai:LEVEL; the levels are beginner, casual, club, expert, master and full, or 1 to 6
    /// [default: human]
    #[arg(long, value_name = "P")]
    white: Option<Player>,

    /// As --white [default: ai:club, or human if White is the AI]
    #[arg(long, value_name = "P")]
    black: Option<Player>,

    #[command(flatten)]
    dice: DiceArg,

    /// Start from this position
    #[arg(long, value_name = "FEN", conflicts_with = "resume")]
    fen: Option<String>,

    /// Play Chess960 from this start, 0 to 959 [default: the --fen, or a random one]
    #[arg(long, value_name = "NUMBER", conflicts_with = "resume", value_parser = clap::value_parser!(u16).range(0..960))]
    chess960: Option<Option<u16>>,

    /// Fixes the dice and the AI's choices, so that a game can be repeated [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Type in the rolls of a real die, the AI's too
    #[arg(long)]
    own_dice: bool,

    /// Play with clocks: minutes for the game, and seconds added for each move, as in 5+3
    #[arg(long, value_name = "MIN+SEC", value_parser = TimeControl::in_minutes)]
    clock: Option<TimeControl>,

    /// Write the game to this file after every turn; other games in it are kept
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Go on with a saved game; add --save with the same file to update it there
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,

    /// The game to resume, counting from 1 [default: the last unfinished one]
    #[arg(long, value_name = "N", requires = "resume", value_parser = args::positive)]
    game: Option<usize>,

    #[command(flatten)]
    limit: LimitArgs,

    #[command(flatten)]
    look: LookArgs,
}

impl Args {
    fn start(&self, seed: u64) -> anyhow::Result<AnyPosition> {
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
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let (tree, settings, origin) = match &args.resume {
        Some(path) => {
            let (record, origin) = store::resume(path, args.game, args.dice.rule)?;
            let mut reporter = Reporter::default();
            reporter.report(&path.display().to_string(), &record.report);
            reporter.finish();
            let Ok(tree) = record.into_tree() else { return Ok(Status::Faulty) };
            let settings =
                Settings::resumed(args, &tree).with_context(|| format!("cannot resume {}", path.display()))?;
            (tree, settings, origin)
        }
        None => {
            let settings = Settings::new(args);
            let mut tree = GameTree::new(args.start(settings.seed)?);
            tree.tags.extend([("Event", "Casual game".to_owned()), ("Date", settings::today())]);
            (tree, settings, None)
        }
    };
    if args.own_dice && tree.start().dice().is_none() {
        bail!("--own-dice is for Dice Chess; add --dice pass, --dice reroll or --dice pawn");
    }
    let mut session = Session::new(tree, settings, args.limit.limits(), origin);
    if let Some(path) = &args.save {
        session.save_to(path)?;
    }
    let played = match args.look.full_screen().filter(|_| std::io::stdin().is_terminal()) {
        Some(look) => screen::play(&mut session, look),
        None => lines::play(&mut session, args.look.ascii),
    };
    rescue::print_if_unsaved(&session)?;
    played?;
    if let Some(error) = session.save_error() {
        diagnostics::error(error);
        return Ok(Status::Failed);
    }
    Ok(Status::Success)
}
