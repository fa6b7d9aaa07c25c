//! What a solver types. The full screen and the plain lines understand the same words.

use rookroll_session::Refusal;
use rookroll_session::practice::{Action, Event, Phase};

use super::sitting::Sitting;
use crate::{typed_moves, words};

pub(super) const HELP: &[(&str, &str)] = &[
    ("Nf3, g1f3, O-O", "a move, in any usual spelling"),
    ("undo", "three dice: take back a move of an unfinished turn"),
    ("hint", "the piece to move, and then the move"),
    ("solution", "give up, and see the solution"),
    ("skip", "go to the next position"),
    ("moves", "list the moves that can be played"),
    ("board, fen, flip", "show the position, or turn the board round"),
    ("quit", "end with the score"),
];

/// What is left for the screen to do.
pub(super) enum Reply {
    Tell(Vec<Event>),
    Say(String),
    Board,
    Flip,
    Help,
}

/// Does what a line says. Judging a move takes only a moment, so it is waited for.
pub(super) fn obey(sitting: &mut Sitting, line: &str) -> Result<Reply, Refusal> {
    let turn = sitting.practice.shown().map(|(_, turn)| turn);
    let action = match line.trim().to_lowercase().as_str() {
        "" if sitting.practice.phase() == Phase::Done => Action::Next,
        "" => return Ok(Reply::Tell(Vec::new())),
        "help" | "?" | "rules" => return Ok(Reply::Help),
        "board" => return Ok(Reply::Board),
        "flip" => return Ok(Reply::Flip),
        "fen" => return Ok(Reply::Say(turn.map(|turn| turn.position().to_string()).unwrap_or_default())),
        "moves" => return Ok(Reply::Say(turn.map(words::choices).unwrap_or_default())),
        "undo" | "back" => Action::Undo,
        "hint" => Action::Hint,
        "solution" | "show" | "answer" | "give up" => Action::Solution,
        "skip" | "next" => Action::Next,
        "quit" | "exit" | "q" => Action::Stop,
        _ => Action::Move { text: typed_moves::in_english(line, sitting.letters) },
    };
    let mut events = sitting.apply(action)?;
    while let Some(question) = sitting.practice.question().filter(|_| sitting.practice.task().is_some()) {
        events.extend(sitting.answer(question.ticket(), question.ask(drop))?);
    }
    Ok(Reply::Tell(events))
}
