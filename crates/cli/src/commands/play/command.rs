//! What a player types: a move, a roll or a command. The full screen and the plain lines understand the same words.

use std::path::{Path, PathBuf};

use rookroll_ai::Limits;
use rookroll_core::{Color, Move, Outcome, Position, Reason};
use rookroll_dice::Face;
use rookroll_notation::san::{self, San};

use super::session::{Phase, Session};
use crate::thinking::Question;

pub(super) const HELP: &[(&str, &str)] = &[
    ("Nf3, g1f3, O-O", "a move, in any usual spelling"),
    ("moves", "list the moves that can be played"),
    ("hint", "the AI's suggestion"),
    ("undo", "take back your last move; the dice stay the same"),
    ("draw", "offer a draw, or claim one if the rules allow it"),
    ("accept, decline", "answer an offer"),
    ("resign", "give up the game"),
    ("board, fen, flip", "show the position, or turn the board round"),
    ("save [FILE]", "save now and after every turn"),
    ("quit", "leave, with an offer to save"),
];

/// What the AI searches for a hint, or to weigh an offer.
const QUICK_NODES: u64 = 150_000;

/// What is left for the screen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Done,
    Hint(Move),
    Board,
    Flip,
    Help,
    Review,
    Quit,
}

/// Does what a line says, or gives the reason for refusing as a sentence.
pub(super) fn obey(session: &mut Session, line: &str) -> Result<Reply, String> {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let has_just_ended = session.check_flag();
    let done = match line.to_lowercase().as_str() {
        "" => Ok(()),
        "help" | "?" => return Ok(Reply::Help),
        "board" => return Ok(Reply::Board),
        "flip" => return Ok(Reply::Flip),
        "quit" | "exit" | "q" => return Ok(Reply::Quit),
        "review" if session.phase() == Phase::Over => return Ok(Reply::Review),
        "review" => Err("the game is not over yet".to_owned()),
        "fen" => say(session, session.position().to_string()),
        _ if word.eq_ignore_ascii_case("save") => save(session, rest),
        _ if has_just_ended => Ok(()),
        "undo" | "takeback" | "take back" | "back" => session.take_back(),
        _ if session.phase() == Phase::Over => Err("the game is over".to_owned()),
        "resign" => resign(session),
        "draw" | "offer draw" if session.claimable_draw().is_none() => offer_draw(session),
        "draw" | "offer draw" | "claim" | "claim draw" => claim_draw(session),
        "accept" => answer_offer(session, true),
        "decline" => answer_offer(session, false),
        _ if session.phase() == Phase::Roll => roll(session, line),
        _ if session.phase() != Phase::Human => Err("it is not your turn".to_owned()),
        "moves" => list_moves(session),
        "hint" => return Ok(hint(session)),
        _ => play(session, line).map_err(|reason| format!("cannot play {line:.40}: {reason}")),
    };
    done.map(|()| Reply::Done).map_err(|reason| sentence(&reason))
}

pub(super) fn sentence(words: &str) -> String {
    let mut chars = words.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}

fn say(session: &mut Session, news: String) -> Result<(), String> {
    session.news.push(news);
    Ok(())
}

/// Saves to the file that was typed, or to the usual one.
pub(super) fn save(session: &mut Session, typed: &str) -> Result<(), String> {
    let typed = typed.trim().trim_matches(['"', '\'']);
    // No shell has seen the name.
    let at_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let path: PathBuf =
        if typed.is_empty() { session.usual_file() } else { at_home.unwrap_or(Path::new(typed).into()) };
    session.save_to(&path).map_err(|error| format!("{error:#}"))?;
    say(session, format!("Saved in {}.", path.display()))
}

fn play(session: &mut Session, text: &str) -> Result<(), String> {
    let read = |text: &str| san::parse_forgiving(session.position(), text);
    // The roll settles what the text leaves open: whether `b` is a bishop, and what a pawn becomes.
    let readings = session.face().map(|face| {
        let bishop = text.strip_prefix('b').filter(|_| face == Face::Bishop).map(|rest| format!("B{rest}"));
        bishop.into_iter().chain([format!("{text}={}", face.role().to_char().to_ascii_uppercase())])
    });
    let choices = session.choices();
    let mut moves =
        [text.to_owned()].into_iter().chain(readings.into_iter().flatten()).filter_map(|text| read(&text).ok());
    let mv = match moves.find(|mv| choices.contains(mv)).map_or_else(|| read(text), Ok) {
        Ok(mv) => mv,
        Err(san::SanError::Invalid) => return Err("that is no move or command; type help to see them".to_owned()),
        Err(error) => return Err(error.to_string()),
    };
    play_move(session, mv)
}

/// Plays a person's move. A refusal speaks to them.
pub(super) fn play_move(session: &mut Session, mv: Move) -> Result<(), String> {
    let role = session.face().map_or("", |face| face.role().name());
    session
        .play(mv)
        .map_err(|reason| reason.replacen(&format!("a {role} was rolled"), &format!("you rolled a {role}"), 1))
}

/// Takes one roll, or the rerolls of a turn at once.
fn roll(session: &mut Session, line: &str) -> Result<(), String> {
    let words = line.split([' ', ',']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("roll"));
    let faces: Vec<Face> = words.map(str::parse).collect::<Result<_, _>>().map_err(|_| {
        format!("{} must roll first: type a number from 1 to 6, or the name of a piece", session.turn())
    })?;
    let stands =
        |face: &&Face| session.position().dice().is_some_and(|position| position.standing_faces().contains(**face));
    if let Some(face) = faces.iter().rev().skip(1).rfind(stands) {
        return Err(rookroll_dice::DiceError::NeedlessReroll { rolled: *face }.to_string());
    }
    faces.into_iter().for_each(|face| session.roll(face));
    Ok(())
}

fn list_moves(session: &mut Session) -> Result<(), String> {
    let mut moves: Vec<String> =
        session.choices().iter().map(|&mv| San::new(session.position(), mv).to_string()).collect();
    moves.sort_unstable();
    say(session, format!("Moves: {}", moves.join(" ")))
}

fn quick_question(session: &Session) -> Question {
    Question::new(session.tree(), session.end(), session.face(), Limits::nodes(QUICK_NODES))
}

fn hint(session: &mut Session) -> Reply {
    let Some(mv) = quick_question(session).ask(drop).best().map(|line| line.mv) else { return Reply::Done };
    session.news.push(format!("Hint: {}.", San::new(session.position(), mv)));
    Reply::Hint(mv)
}

/// Who is typing: the person to move, or else the only person.
fn speaker(session: &Session) -> Result<Color, String> {
    let people = [session.turn(), !session.turn()].into_iter().find(|&color| session.is_human(color));
    people.ok_or_else(|| "you are only watching this game".to_owned())
}

fn resign(session: &mut Session) -> Result<(), String> {
    session.declare(Outcome::win(!speaker(session)?, Reason::Resignation));
    Ok(())
}

fn claim_draw(session: &mut Session) -> Result<(), String> {
    speaker(session)?;
    session
        .declare(Outcome::draw(session.claimable_draw().ok_or("no draw can be claimed here; type draw to offer one")?));
    Ok(())
}

fn offer_draw(session: &mut Session) -> Result<(), String> {
    let offerer = speaker(session)?;
    if session.draw_offer == Some(!offerer) {
        return answer_offer(session, true);
    }
    session.draw_offer = Some(offerer);
    if session.is_human(!offerer) {
        return say(session, format!("{offerer} offers a draw. {}, type accept or decline.", !offerer));
    }
    let score = quick_question(session).ask(drop).score().unwrap_or(0.5);
    let own = if offerer == session.turn() { 1.0 - score } else { score };
    // It plays on in a level opening.
    answer_offer(session, own < if session.position().fullmove_number() < 30 { 0.4 } else { 0.53 })
}

fn answer_offer(session: &mut Session, accepts: bool) -> Result<(), String> {
    let offerer = session.draw_offer.take().ok_or("no draw has been offered")?;
    if accepts {
        session.declare(Outcome::draw(Reason::Agreement));
    }
    say(session, format!("{} {} the draw.", !offerer, if accepts { "accepts" } else { "declines" }))
}
