//! The games and puzzles that are open on a page's boards. A viewer needs only its first screen.

use std::cell::RefCell;
use std::time::Duration;

use rookroll_core::{Color, Position};
use rookroll_js::{Answer, why};
use rookroll_notation::GameTree;
use rookroll_session::engine::{Finding, Job};
use rookroll_session::play::{Event, Play, Settings};
use rookroll_session::practice::{Exercise, Phase, Practice};
use rookroll_session::{Participant, Question};
use serde::Deserialize;

use crate::game::GivenGame;
use crate::screen::{Screen, Told, told};
use crate::{json, parse};

/// A board has no clocks.
const NOW: Duration = Duration::ZERO;

thread_local! {
    static SITTINGS: RefCell<Vec<(u32, Sitting)>> = const { RefCell::new(Vec::new()) };
}

#[derive(Deserialize)]
pub(crate) struct Opening {
    mode: Mode,
    game: GivenGame,
    /// The person's side in a game.
    side: Color,
    /// The other side, as a [`Participant`].
    opponent: String,
    seed: String,
    /// Whether the seed is the caller's, and not a random one.
    is_seeded: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Mode {
    Viewer,
    Puzzle,
    Play,
}

pub(crate) enum Sitting {
    Play(Box<Play>, Color),
    /// With its record, which is shown until the engine has found a solution that it lacks.
    Puzzle(Box<Practice>, GameTree),
}

pub(crate) fn open(id: u32, opening: &Opening) -> Answer<Screen> {
    let tree = opening.game.tree()?;
    let (sitting, mut screen) = match opening.mode {
        Mode::Viewer => (None, Screen::new(&tree)),
        Mode::Play => {
            let play = start_play(tree, opening)?;
            let first_roll = play.turn().roll().map(Event::Rolled);
            with_screen(Sitting::Play(Box::new(play), opening.side), told(first_roll.as_slice()))?
        }
        Mode::Puzzle => {
            let exercise =
                Exercise::puzzle(&tree).ok_or("a puzzle needs a move to find, and in Dice Chess its roll")?;
            let (practice, events) = Practice::start([exercise]);
            with_screen(Sitting::Puzzle(Box::new(practice), tree), told(&events))?
        }
    };
    screen.games = opening.game.count()?;
    SITTINGS.with_borrow_mut(|sittings| sittings.extend(sitting.map(|sitting| (id, sitting))));
    Ok(screen)
}

fn with_screen(sitting: Sitting, events: Vec<Told>) -> Answer<(Option<Sitting>, Screen)> {
    let screen = sitting.screen(events)?;
    Ok((Some(sitting), screen))
}

/// A game that this board saved goes on as it was. Any other record only gives the position to start from.
fn start_play(mut tree: GameTree, opening: &Opening) -> Answer<Play> {
    let seed = opening.seed.parse().map_err(|_| "a seed is a whole number from 0")?;
    let dice = if opening.is_seeded { Settings::new(seed) } else { Settings::fresh(seed) };
    let mut settings = dice.resumed(&tree).map_err(why)?;
    if !Settings::are_in(&tree) {
        for name in ["Result", "Termination", "White", "Black", "WhiteElo", "BlackElo"] {
            tree.tags.remove(name);
        }
    }
    let opponent: Participant = opening.opponent.parse().map_err(why)?;
    opponent.check(tree.start()).map_err(why)?;
    settings.players = [Participant::Human, Participant::Human];
    settings.players[(!opening.side).index()] = opponent;
    settings.own_dice = false;
    settings.time_control = None;
    Ok(Play::new(tree, settings, NOW))
}

pub(crate) fn close(id: u32) {
    SITTINGS.with_borrow_mut(|sittings| sittings.retain(|(own, _)| *own != id));
}

pub(crate) fn with(id: u32, work: impl FnOnce(&mut Sitting) -> Answer<Vec<Told>>) -> Answer<Screen> {
    SITTINGS.with_borrow_mut(|sittings| {
        let (_, sitting) = sittings.iter_mut().find(|(own, _)| *own == id).ok_or("this board takes no moves")?;
        let events = work(sitting)?;
        sitting.screen(events)
    })
}

impl Sitting {
    pub(crate) fn act(&mut self, action: &str) -> Answer<Vec<Told>> {
        Ok(match self {
            Self::Play(play, _) => told(&play.apply(parse(action)?, NOW).map_err(why)?),
            Self::Puzzle(practice, _) => told(&practice.apply(parse(action)?).map_err(why)?),
        })
    }

    /// The page drops a search as soon as the session asks for another, so this answers the one that stands.
    pub(crate) fn found(&mut self, finding: Finding) -> Answer<Vec<Told>> {
        let ticket = self.question().ok_or("the engine was not asked")?.ticket();
        Ok(match (self, finding) {
            (Self::Play(play, _), Finding::Answer(answer)) => told(&play.answer(ticket, answer, NOW).map_err(why)?),
            (Self::Puzzle(practice, _), Finding::Answer(answer)) => {
                told(&practice.answer(ticket, answer).map_err(why)?)
            }
            (_, Finding::Failure(reason)) => return Err(reason),
            _ => return Err("the engine gave no answer".to_owned()),
        })
    }

    fn question(&self) -> Option<Question> {
        match self {
            Self::Play(play, _) => play.question(NOW),
            Self::Puzzle(practice, _) => practice.question(),
        }
    }

    fn screen(&self, events: Vec<Told>) -> Answer<Screen> {
        let mut screen = match self {
            Self::Play(play, side) => {
                let mut screen = Screen::new(play.record());
                screen.bottom = *side;
                screen.play = Some(play.view(NOW));
                screen
            }
            Self::Puzzle(practice, _) if practice.phase() == Phase::Over => {
                return Err("the puzzle names no solution, and no move is clearly best".to_owned());
            }
            Self::Puzzle(practice, record) => {
                let start = GameTree::new(*record.start());
                let mut screen = Screen::new(practice.shown().map_or(&start, |(tree, _)| tree));
                screen.bottom = practice.task().map_or(record.start().turn(), |task| task.color);
                screen.puzzle = Some(practice.view());
                screen
            }
        };
        screen.events = events;
        screen.job = self.question().map(|question| json(&Job::ask(question)));
        Ok(screen)
    }
}
