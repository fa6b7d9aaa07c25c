//! The words around a board, the same in every picture and in a viewer of your own.
//!
//! They hold the record's text as it is: escape them for where they go.
//!
//! ```
//! use rookroll_notation::GameTree;
//! use rookroll_render::caption;
//!
//! let game: GameTree = "1. f3 e5 2. g4?? Qh4# 0-1".parse()?;
//! assert_eq!(caption::numbered_move(&game, game.at_ply(3).unwrap()), "2. g4??");
//! assert_eq!(caption::ending(&game).as_deref(), Some("Black wins by checkmate"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::time::Duration;

use rookroll_core::{Color, Position, Reason, Role};
use rookroll_dice::{Dice, Face};
use rookroll_notation::{Diagnostic, Evaluation, Fault, GameResult, GameTree, Glyph, NodeId, Tags, Variant};

/// A player's name and rating, or the side's name if the record has none.
#[must_use]
pub fn player(tags: &Tags, color: Color) -> String {
    let name = tags.known(color.pick("White", "Black")).unwrap_or(color.pick("White", "Black"));
    match tags.known(color.pick("WhiteElo", "BlackElo")) {
        Some(rating) => format!("{name} ({rating})"),
        None => name.to_owned(),
    }
}

/// What is known of the event, the site and the date, and the game played unless it is chess.
#[must_use]
pub fn details(game: &GameTree) -> Vec<String> {
    let date = game.tags.known("Date").map(|date| date.trim_end_matches(['?', '.']));
    let known = [game.tags.known("Event"), game.tags.known("Site"), date].into_iter().flatten().map(str::to_owned);
    let variant = match (game.start().variant(), game.start().dice()) {
        (Variant::Chess, _) => None,
        (variant, Some(position)) if position.rule().dice() > 1 => Some(format!("{variant}, {} dice", position.rule())),
        (variant, Some(position)) => Some(format!("{variant}, {} rule", position.rule())),
        (variant, None) => Some(variant.to_string()),
    };
    known.chain(variant).collect()
}

/// How the game ended: by the final position if that agrees with the record's result, and else by the result.
#[must_use]
pub fn ending(game: &GameTree) -> Option<String> {
    let result = game.result();
    let end = game.end();
    let agrees = |outcome: &_| result == GameResult::Unknown || result == GameResult::from(*outcome);
    if let Some(outcome) = game.outcome(end).filter(agrees) {
        return Some(outcome.to_string());
    }
    result.score()?;
    let verdict = result.winner().map_or("Draw".to_owned(), |winner| format!("{winner} wins"));
    // `Termination` is `normal` for all of these, so the last move says which it was.
    let is_named = |reason: &Reason| game[end].notes.command("ending") == Some(reason.name());
    match [Reason::Resignation, Reason::Agreement, Reason::DeadPosition].into_iter().find(is_named) {
        Some(Reason::Resignation) if result == GameResult::Draw => {
            return Some("Draw by resignation, as the other side cannot mate".to_owned());
        }
        Some(reason) => return Some(format!("{verdict} by {reason}")),
        None => {}
    }
    let claim = game[end].position().claimable_draw_after(game.repetitions(end)).filter(|_| result == GameResult::Draw);
    let told = game.tags.known("Termination").filter(|told| !told.eq_ignore_ascii_case("normal"));
    Some(match (told.map(|told| told.trim_end_matches('.')), claim) {
        (Some(told), _) if told.eq_ignore_ascii_case("time forfeit") => format!("{verdict} on time"),
        (Some(told @ ("resignation" | "agreement" | "adjudication" | "forfeit")), _) => format!("{verdict} by {told}"),
        (told, Some(reason)) if told.is_none_or(|told| told == reason.to_string()) => format!("{verdict} by {reason}"),
        (Some(told), _) => format!("{verdict}: {told}"),
        (None, _) => verdict,
    })
}

/// The number that stands before a move: `12.` or `12...`. The root has none.
#[must_use]
pub fn move_number(game: &GameTree, id: NodeId) -> String {
    let number = |before: &rookroll_notation::AnyPosition| {
        format!("{}{}", before.fullmove_number(), before.turn().pick(".", "..."))
    };
    game.before(id).map(number).unwrap_or_default()
}

/// A move with its glyphs as books print them: `Nf6?! ±`. A pass in Dice Chess reads `pass`.
#[must_use]
pub fn marked_move(game: &GameTree, id: NodeId) -> String {
    move_with(game, id, &game[id].notes.glyphs)
}

pub(crate) fn move_with(game: &GameTree, id: NodeId, glyphs: &[Glyph]) -> String {
    let node = &game[id];
    let mut text = match game.san(id) {
        Some(san) if san == "--" && node.position().dice().is_some() => "pass".to_owned(),
        Some(san) => san.to_string(),
        None => return String::new(),
    };
    let glyphs = || glyphs.iter();
    text.extend(glyphs().filter(|glyph| glyph.judges_move()).filter_map(|glyph| glyph.symbol()));
    for glyph in glyphs().filter(|glyph| !glyph.judges_move()) {
        text.push(' ');
        match glyph.symbol() {
            // Few fonts have these two.
            Some("⩲") => text += "+=",
            Some("⩱") => text += "=+",
            Some(symbol) => text += symbol,
            None => text += &glyph.to_string(),
        }
    }
    text
}

/// [`move_number`] and [`marked_move`] together.
#[must_use]
pub fn numbered_move(game: &GameTree, id: NodeId) -> String {
    format!("{} {}", move_number(game, id), marked_move(game, id)).trim().to_owned()
}

/// A sentence on the roll of one die that stood, and on a pass: `White rolled a rook: no move`.
#[must_use]
pub fn turn(mover: Color, rolls: &[Face], passed: bool) -> Option<String> {
    match rolls.last() {
        Some(face) => Some(format!("{mover} rolled a {}{}", face.role(), if passed { ": no move" } else { "" })),
        None => passed.then(|| format!("{mover} passes")),
    }
}

/// As [`turn`], for the dice of any rule: `White rolled a pawn and two knights`.
#[must_use]
pub fn dice(mover: Color, rolls: &[Face], passed: bool) -> Option<String> {
    match Dice::from_faces(rolls).filter(|dice| !dice.is_empty()) {
        Some(dice) => Some(format!("{mover} rolled {}{}", dice.in_words(), if passed { ": no move" } else { "" })),
        None => turn(mover, &[], passed),
    }
}

/// The sentence on the roll that came with a move, under any rule. A move that goes on with a turn has none.
#[must_use]
pub fn roll_of(game: &GameTree, id: NodeId) -> Option<String> {
    Some(format!("{} rolled {}", game.before(id)?.turn(), game.dice(id)?.in_words()))
}

/// The `[%eval]` of a move, signed: `+0.35`, `-1.20`, `#3`.
#[must_use]
pub fn evaluation(game: &GameTree, id: NodeId) -> Option<String> {
    let advantage = game[id].notes.eval()?.advantage;
    Some(if advantage == Evaluation::Centipawns(0) { "0.00".to_owned() } else { advantage.to_string() })
}

/// Luck or loss in points: two decimals with a sign, and never `-0.00`.
#[must_use]
pub fn signed(points: impl Into<f64>) -> String {
    format!("{:+.2}", (points.into() * 100.0).round() / 100.0 + 0.0)
}

/// The time that a side had left at this place, if the move that ended its last turn recorded it.
#[must_use]
pub fn time_left(game: &GameTree, id: NodeId, color: Color) -> Option<Duration> {
    let ends_turn = |&id: &NodeId| {
        game[id].position().turn() != color && game.before(id).is_none_or(|before| before.turn() == color)
    };
    game.clock_after(game.ancestors(id).find(ends_turn)?)
}

/// A time as a chess clock shows it: `1:05:00`, `4:59`, and with tenths under ten seconds.
#[must_use]
pub fn clock(time: Duration) -> String {
    match time.as_secs() {
        seconds @ 0..10 => format!("0:0{seconds}.{}", time.subsec_millis() / 100),
        seconds @ 10..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// What a side has captured on the way to this place, the greatest first.
#[must_use]
pub fn captured(game: &GameTree, id: NodeId, by: Color) -> Vec<Role> {
    let capture = |id: NodeId| game.before(id).filter(|before| before.turn() == by)?.captured(game[id].mv()?);
    let mut roles: Vec<Role> = game.ancestors(id).filter_map(capture).collect();
    roles.sort_unstable_by_key(|role| std::cmp::Reverse(role.index()));
    roles
}

/// What stands in place of the ending of a faulty game.
#[must_use]
pub fn record_stops(fault: &Diagnostic<Fault>) -> String {
    format!("The record stops at \"{}\" on line {}: {}.", fault.token, fault.line, fault.kind)
}
