//! `rookroll play`: one [`Game`], shown on a full screen or in plain lines.

mod command;
mod game;
mod lines;
mod opponents;
mod options;
mod resume;
mod screen;

use std::io::IsTerminal;

use anyhow::{Context, bail};
use rookroll_core::{Color, Position};
use rookroll_notation::GameTree;
use rookroll_session::Participant;
use rookroll_session::analysis::Analysis;
use rookroll_session::play::{Action, Settings};

use self::game::Game;
use self::opponents::OpponentArgs;
pub(crate) use self::options::Args;
use crate::date;
use crate::diagnostics::{self, Reporter};
use crate::status::Status;
use crate::store::{self, Store};
use crate::tui::look::Look;

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let (tree, settings, origin) = match &args.resume {
        Some(path) => {
            let record = resume::choose(path, args)?;
            let mut reporter = Reporter::default();
            reporter.report(&path.display().to_string(), &record.report);
            reporter.finish();
            let mut origin = Store::of(path, &record);
            if !store::is_utf8(args.read) && args.save.as_ref().is_some_and(|save| Store::at_end_of(path).is_in(save)) {
                bail!("games are saved in UTF-8, so save a file that --encoding reads to another");
            }
            let Ok(tree) = record.into_tree() else { return Ok(Status::Faulty) };
            let cannot_resume = || format!("cannot resume {}", path.display());
            let tree = origin.resume(tree).with_context(cannot_resume)?;
            let settings = args.settings(Some(&tree)).with_context(cannot_resume)?;
            (tree, settings, Some(origin).filter(|store| store::is_utf8(args.read) && store.is_usable()))
        }
        None => {
            let settings = args.settings(None)?;
            (dated(GameTree::new(args.start(settings.seed)?)), settings, None)
        }
    };
    for (flag, is_given) in [("--own-dice", args.own_dice), ("--danger", args.danger)] {
        if is_given && tree.start().dice().is_none() {
            bail!("{flag} is for Dice Chess; add --dice with a rule, such as --dice reroll");
        }
    }
    if args.book.is_some() && tree.start().dice().is_some() {
        bail!("--book is for chess, not Dice Chess");
    }
    let book = args.book.as_deref().map(crate::book::open).transpose()?;
    let mut thinkers = args.opponents.start(&settings.players, tree.start())?;
    if let Some(book) = book.map(std::sync::Arc::new) {
        thinkers = thinkers.map(|thinker| {
            let book = book.clone();
            thinker.with_book(move |position, seed| crate::book::choose(&book, position, seed))
        });
    }
    let mut game = Game::new(tree, settings, thinkers, origin);
    game.letters = args.read.letters;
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
pub(crate) fn play_on(board: &Analysis, opponent: Participant, look: Look) -> anyhow::Result<Status> {
    let tree = dated(board.game_so_far());
    let mut settings = Settings::fresh(options::secret());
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
