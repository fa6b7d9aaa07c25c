//! `rookroll play`: one [`Game`], shown on a full screen or in plain lines.

mod command;
mod game;
mod lines;
mod opponents;
mod resume;
mod screen;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Context, bail};
use rookroll_core::{Chess, Color, Position, Setup};
use rookroll_dice::DiceChess;
use rookroll_notation::{AnyPosition, GameTree};
use rookroll_session::analysis::Analysis;
use rookroll_session::play::{Action, Settings};
use rookroll_session::{Player, TimeControl};

use self::game::Game;
use self::opponents::OpponentArgs;
use crate::args::{self, DiceArg, LimitArgs, PositionArgs};
use crate::date;
use crate::diagnostics::{self, Reporter};
use crate::status::Status;
use crate::store::Store;
use crate::tui::look::{Look, LookArgs};

/// Play a game: against the AI, against a friend, or AI against AI
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll play
  rookroll play --dice reroll --white ai:expert --save game.pgn
  rookroll play --dice reroll --tutor --white-name Anna
  rookroll play --resume game.pgn --save game.pgn
  rookroll play --dice pass --white human --black human --own-dice --clock 10+5")]
pub(crate) struct Args {
    /// human, ai, ai:LEVEL, ai:RATING or uci:COMMAND; the levels are beginner, casual, club, expert, master and full,
    /// or 1 to 6, and in chess the ratings are 400 to 2400 [default: human]
    #[arg(long, value_name = "P")]
    white: Option<Player>,

    /// As --white [default: ai:club, or human if White is the AI]
    #[arg(long, value_name = "P")]
    black: Option<Player>,

    /// White's name in the record
    #[arg(long, value_name = "NAME")]
    white_name: Option<String>,

    /// Black's name in the record
    #[arg(long, value_name = "NAME")]
    black_name: Option<String>,

    /// Stop a mistake of yours before it is played, and say what it costs; play it again to confirm
    #[arg(long)]
    tutor: bool,

    /// In Dice Chess, show each king's chance of being taken on the next roll [default: with --tutor]
    #[arg(long)]
    danger: bool,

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

    /// A Polyglot opening book for the AI to play from
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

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
    opponents: OpponentArgs,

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

    /// The flags win over a saved game's tags.
    fn settings(&self, resumed: Option<&GameTree>) -> anyhow::Result<Settings> {
        let mut settings = Settings::new(args::fresh_seed());
        // `--black human` alone asks for a game between two people.
        settings.players[1] = self.white.as_ref().unwrap_or(&Player::Human).usual_opponent();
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
            } else if matches!(player, Player::Outside(_)) {
                let flag = color.pick("--white", "--black");
                bail!("{color} was played by {player}, and a file never starts a program; name the player with {flag}");
            }
        }
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.time_control = self.clock.or(settings.time_control);
        settings.own_dice |= self.own_dice;
        settings.tutor |= self.tutor;
        Ok(settings)
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let (tree, settings, origin) = match &args.resume {
        Some(path) => {
            let record = resume::choose(path, args.game, args.dice.rule)?;
            let mut reporter = Reporter::default();
            reporter.report(&path.display().to_string(), &record.report);
            reporter.finish();
            let origin = Some(Store::of(path, &record)).filter(Store::is_usable);
            let Ok(tree) = record.into_tree() else { return Ok(Status::Faulty) };
            let settings = args.settings(Some(&tree)).with_context(|| format!("cannot resume {}", path.display()))?;
            (tree, settings, origin)
        }
        None => {
            let settings = args.settings(None)?;
            (dated(GameTree::new(args.start(settings.seed)?)), settings, None)
        }
    };
    for (flag, is_given) in [("--own-dice", args.own_dice), ("--danger", args.danger)] {
        if is_given && tree.start().dice().is_none() {
            bail!("{flag} is for Dice Chess; add --dice pass, --dice reroll or --dice pawn");
        }
    }
    if args.book.is_some() && tree.start().dice().is_some() {
        bail!("--book is for chess, not Dice Chess");
    }
    let book = args.book.as_deref().map(crate::book::open).transpose()?;
    let thinkers = args.opponents.start(&settings.players, tree.start())?;
    let mut game = Game::new(tree, settings, thinkers, origin);
    game.book = book;
    game.play.limits = args.limit.limits();
    game.shows_danger |= args.danger;
    let first_roll = std::mem::take(&mut game.events);
    for (color, name) in Color::ALL.into_iter().zip([&args.white_name, &args.black_name]) {
        if let Some(name) = name.clone() {
            game.apply(Action::Name { color, name }).with_context(|| format!("cannot take {color}'s name"))?;
        }
    }
    game.events = first_roll;
    if let Some(path) = &args.save {
        game.save_to(path)?;
    }
    let played = match args.look.full_screen().filter(|_| std::io::stdin().is_terminal()) {
        Some(look) => screen::play(&mut game, look),
        None => lines::play(&mut game, args.look.ascii),
    };
    conclude(game, played)
}

/// Plays on from an analysis board's position, with the person at the move.
pub(crate) fn play_on(board: &Analysis, opponent: Player, look: Look) -> anyhow::Result<Status> {
    let tree = dated(board.game_so_far());
    let mut settings = Settings::new(args::fresh_seed());
    settings.players[1] = opponent;
    if board.turn().position().turn() == Color::Black {
        settings.players.reverse();
    }
    settings.rolls = board.turn().rolls().to_vec();
    let thinkers = OpponentArgs::default().start(&settings.players, tree.start())?;
    let mut game = Game::new(tree, settings, thinkers, None);
    let played = screen::play(&mut game, look);
    conclude(game, played)
}

fn dated(mut tree: GameTree) -> GameTree {
    tree.tags.extend([("Event", "Casual game".to_owned()), ("Date", date::today())]);
    tree
}

fn conclude(game: Game, played: anyhow::Result<()>) -> anyhow::Result<Status> {
    let save_error = game.finish()?;
    played?;
    if let Some(error) = save_error {
        diagnostics::error(error);
        return Ok(Status::Failed);
    }
    Ok(Status::Success)
}
