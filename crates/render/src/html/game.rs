//! One game of the page: what the list of games shows of it, its moves, and its review.

use std::fmt::{self, Display};

use rookroll_core::{Board, Color, Position, Role};
use rookroll_dice::{Dice, Face, Rolling};
use rookroll_notation::GameTree;

use super::Review;
use super::json;
use super::record::{Record, digits};
use crate::caption;
use crate::svg::Escaped;

pub(super) struct Template<'a> {
    pub(super) game: &'a GameTree,
    pub(super) review: Option<&'a Review>,
    /// Without one, the tags name the opening.
    pub(super) opening: Option<&'a str>,
}

impl Display for Template<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, review, opening } = *self;
        let tags = &game.tags;
        let title = chapter(game);
        let mut details = caption::details(game);
        details.retain(|detail| Some(detail.as_str()) != title);
        let tagged: Vec<_> = ["ECO", "Opening", "Variation"].into_iter().filter_map(|name| tags.known(name)).collect();

        f.write_str("<template")?;
        attribute(f, "title", title.unwrap_or_default())?;
        attribute(f, "white", &caption::player(tags, Color::White))?;
        attribute(f, "black", &caption::player(tags, Color::Black))?;
        attribute(f, "result", game.result().as_str())?;
        attribute(f, "details", &details.join(" · "))?;
        attribute(f, "opening", opening.unwrap_or(&tagged.join(" ")))?;
        let board = game.start().board();
        if *board != Board::START {
            let is_shuffled = board.occupied() == Board::START.occupied()
                && board.by_role(Role::Pawn) == Board::START.by_role(Role::Pawn);
            let is_exercise = !is_shuffled && review.is_none() && game.main_line().next().is_some();
            f.write_str(if is_exercise { " data-exercise" } else { " data-set-up" })?;
            if let Some(dice) = first_roll(game) {
                write!(f, r#" data-dice="{}" data-pieces="{}""#, digits(dice.iter()), dice.in_words())?;
            }
        }
        writeln!(f, "><p class=\"record\">{}</p></template>", json::as_text(Record { game, review }))
    }
}

/// The roll that the side to move has in a set-up position of Dice Chess, if the record knows it.
fn first_roll(game: &GameTree) -> Option<Dice> {
    let start = game.start().dice()?;
    let rolls: Vec<Face> = match game.main_line().next() {
        _ if start.is_within_turn() => Vec::new(),
        Some(first) => game[first].rolls().to_vec(),
        None => game.tags.known("PendingRoll")?.split(',').map(|face| face.parse().ok()).collect::<Option<_>>()?,
    };
    Some(start.rolled(&rolls).ok()?.unspent()).filter(|dice| !dice.is_empty())
}

/// The name of a study's chapter, or of any game that has no players.
fn chapter(game: &GameTree) -> Option<&str> {
    let tags = &game.tags;
    let has_players = tags.known("White").or(tags.known("Black")).is_some();
    tags.known("ChapterName").or(tags.known("Event").filter(|_| !has_players))
}

/// Writes a `data-` attribute, unless it is empty.
fn attribute(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    if value.is_empty() { Ok(()) } else { write!(f, r#" data-{name}="{}""#, Escaped(value)) }
}
