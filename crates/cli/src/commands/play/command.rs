//! What a player types: a move, a roll or a command. The full screen and the plain lines understand the same words.

use rookroll_dice::Face;
use rookroll_session::play::{Action, Phase};
use rookroll_session::sentence;

use super::game::Game;
use crate::typed_moves::side;
use crate::{store, typed_moves, words};

pub(super) const HELP: &[(&str, &str)] = &[
    ("Nf3, g1f3, O-O", "a move in any usual spelling; with three dice, several"),
    ("moves, hint", "list the moves that can be played, or rank the best"),
    ("undo, undo roll", "take back your last move, or the last typed roll"),
    ("draw [MOVE]", "offer a draw, or claim one, now or with that move"),
    ("accept, decline", "answer an offer; withdraw takes yours back"),
    ("resign [SIDE]", "give up the game; abort ends one that has not begun"),
    ("tutor", "turn the warnings of your mistakes on or off"),
    ("danger", "Dice Chess: show or hide the threats to the kings"),
    ("name white NAME", "name a player"),
    ("board, fen, flip", "show the position, or turn the board round"),
    ("save [FILE]", "save now and after every turn"),
    ("review", "after the game, see what decided it"),
    ("quit", "leave, with an offer to save"),
];

/// What is left for the screen to do, besides telling the game's events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Done,
    Say(String),
    Board,
    Flip,
    Help,
    Review,
    Quit,
}

/// Does what a line says, or gives the reason for refusing as a sentence.
pub(super) fn obey(game: &mut Game, line: &str) -> Result<Reply, String> {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let phase = game.play.phase();
    let action = match line.to_lowercase().as_str() {
        "help" | "?" | "rules" => return Ok(Reply::Help),
        "board" => return Ok(Reply::Board),
        "flip" => return Ok(Reply::Flip),
        "quit" | "exit" | "q" => return Ok(Reply::Quit),
        "review" if phase == Phase::Over => return Ok(Reply::Review),
        "review" => return Err(sentence("the game is not over yet")),
        "fen" => return Ok(Reply::Say(game.play.position().to_string())),
        "moves" if phase == Phase::Human => return Ok(Reply::Say(words::choices(game.play.turn()))),
        "danger" => return danger(game),
        _ if word.eq_ignore_ascii_case("save") => return save(game, rest).map(Reply::Say),
        _ if word.eq_ignore_ascii_case("name") => name(rest)?,
        "" => Action::Tick,
        "undo" | "takeback" | "take back" | "back" => Action::TakeBack,
        "undo roll" => Action::TakeBackRoll,
        "resign" => Action::Resign { side: None },
        "draw" | "offer draw" => Action::Draw { side: None },
        "claim" | "claim draw" => Action::Claim { text: None },
        _ if word.eq_ignore_ascii_case("resign") && side(rest).is_some() => Action::Resign { side: side(rest) },
        _ if word.eq_ignore_ascii_case("draw") && side(rest).is_some() => Action::Draw { side: side(rest) },
        _ if word.eq_ignore_ascii_case("draw") || word.eq_ignore_ascii_case("claim") => {
            let mv = rest.trim().strip_prefix("draw ").unwrap_or(rest);
            Action::Claim { text: Some(typed_moves::in_english(mv, game.letters)) }
        }
        "withdraw" => Action::Withdraw,
        "abort" => Action::Abort,
        "accept" => Action::Accept,
        "decline" => Action::Decline,
        "hint" => Action::Hint,
        "tutor" => Action::Tutor { on: !game.play.settings().tutor },
        "tutor on" => Action::Tutor { on: true },
        "tutor off" => Action::Tutor { on: false },
        _ if phase == Phase::Roll => {
            Action::Roll { faces: faces(line).ok_or_else(|| sentence(game.play.must_roll()))? }
        }
        _ => Action::Move { text: typed_moves::in_english(line, game.letters) },
    };
    game.apply(action).map(|()| Reply::Done).map_err(sentence)
}

/// Saves to the file that was typed, or to the usual one, and says so.
pub(super) fn save(game: &mut Game, typed: &str) -> Result<String, String> {
    let path = store::typed_path(typed).unwrap_or_else(|| game.usual_file());
    game.save_to(&path).map_err(|error| sentence(format!("{error:#}")))?;
    Ok(format!("Saved in {}.", path.display()))
}

fn danger(game: &mut Game) -> Result<Reply, String> {
    if game.play.position().dice().is_none() {
        return Err(sentence("a king can be taken only in Dice Chess"));
    }
    game.shows_danger = !game.shows_danger;
    let state = if game.shows_danger { "shown" } else { "hidden" };
    Ok(Reply::Say(format!("Each king's chance of being taken on the next roll is {state}.")))
}

fn name(words: &str) -> Result<Action, String> {
    let (first, name) = words.trim().split_once(char::is_whitespace).unwrap_or_default();
    let color = side(first).ok_or_else(|| sentence("type name white or name black, and then the name"))?;
    Ok(Action::Name { color, name: name.to_owned() })
}

/// One die, or more at once: `5,3,2`, `532`, `queen bishop`.
fn faces(line: &str) -> Option<Vec<Face>> {
    let words = line.split([' ', ',']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("roll"));
    words.flat_map(|word| word.split_inclusive(|c: char| c.is_ascii_digit())).map(|word| word.parse().ok()).collect()
}
