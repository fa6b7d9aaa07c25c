//! The report on one game, for people.

use std::io::{self, Write};

use rookroll_core::{Color, Position};
use rookroll_notation::{AnyPosition, GameTree};
use rookroll_query::Opening;
use rookroll_render::caption::{self, signed};
use rookroll_session::review::{GameReview, ReviewedMove, ReviewedSide};

use super::graph;
use crate::safe_text;
use crate::words::{numbered, percent, whole_percent};

pub(super) fn write(out: &mut impl Write, tree: &GameTree, review: &GameReview, ascii: bool) -> io::Result<()> {
    let [white, black] = Color::ALL.map(|color| safe_text::line(&caption::player(&tree.tags, color)).into_owned());
    let rule = tree.start().dice().map(|start| format!(" ({})", start.rule())).unwrap_or_default();
    writeln!(out, "{white} - {black}, {}, {}{rule}", tree.result().as_str(), tree.start().variant())?;
    if let Some(opening) = Opening::of_tree(tree) {
        writeln!(out, "{}", safe_text::line(&opening.to_string()))?;
    }
    writeln!(out)?;
    let befores: Vec<&AnyPosition> = tree.main_line().filter_map(|id| tree.before(id)).collect();
    if !befores.is_empty() {
        graph::write(out, review, tree.start().fullmove_number(), ascii)?;
        write_marked_moves(out, &befores, review)?;
        write_sides(out, review)?;
    }
    for (color, ply) in Color::ALL.into_iter().filter_map(|color| Some((color, review.side(color).worst_move?))) {
        let reviewed = &review.moves[ply - 1];
        let reason = reviewed.detail.map(|flaw| format!(" ({flaw})")).unwrap_or_default();
        writeln!(out, "{color}'s worst move: {}{reason}", marked(befores[ply - 1], &review.moves[ply - 1..]))?;
    }
    let turning = |&ply: &usize| {
        let played = played(befores[ply - 1], &review.moves[ply - 1..]);
        format!("{played} ({} to {})", whole_percent(review.score_at(ply - 1)), whole_percent(review.score_at(ply)))
    };
    let turning_points: Vec<String> = review.turning_points.iter().map(turning).collect();
    if !turning_points.is_empty() {
        writeln!(out, "Turning points: {}", turning_points.join(", "))?;
    }
    let unknown: usize = Color::ALL.into_iter().map(|color| review.side(color).unknown_rolls).sum();
    if unknown > 0 {
        writeln!(
            out,
            "Unknown rolls: {unknown}. They are left out of the luck, and their moves are judged by the kindest {}.",
            if tree.start().dice().is_some_and(|start| start.rule().dice() > 1) { "roll" } else { "face" }
        )?;
    }
    if let Some(sentence) = review.without_luck() {
        writeln!(out, "{sentence}")?;
    }
    writeln!(out, "{}", review.summary.replace(". ", ".\n"))
}

/// The turn that starts these moves: `9... b5`, or `4. e4 Nf3 Bc4`.
fn played(before: &AnyPosition, moves: &[ReviewedMove]) -> String {
    let rolled = moves[0].rolled(before);
    let later = moves[1..].iter().take_while(|later| later.continues_turn);
    later.fold(numbered(&rolled, rolled.resolve(moves[0].uci).ok()), |text, later| text + " " + &later.san)
}

/// `9... b5?`
fn marked(before: &AnyPosition, moves: &[ReviewedMove]) -> String {
    played(before, moves) + moves[0].mark.map_or("", |mark| mark.sign())
}

fn write_marked_moves(out: &mut impl Write, befores: &[&AnyPosition], review: &GameReview) -> io::Result<()> {
    let width = if review.moves.iter().any(|reviewed| reviewed.continues_turn) { 25 } else { 15 };
    let mut gap = "\n";
    for (index, (&before, reviewed)) in befores.iter().zip(&review.moves).enumerate() {
        let remarks = remarks(before, reviewed);
        if !remarks.is_empty() {
            let remarks = remarks.join(&format!("\n{}", " ".repeat(width + 9)));
            let turn = marked(before, &review.moves[index..]);
            writeln!(out, "{gap}  {turn:<width$}{:>5}  {remarks}", whole_percent(reviewed.score))?;
            gap = "";
        }
    }
    Ok(())
}

fn remarks(before: &AnyPosition, reviewed: &ReviewedMove) -> Vec<String> {
    let known =
        reviewed.roll.map(|face| format!("a {}", face.role())).or(reviewed.dice.map(|dice| format!("the roll {dice}")));
    let roll = known.as_deref().unwrap_or("the roll");
    let mut remarks = Vec::new();
    if let Some(luck) = reviewed.great_luck() {
        remarks.push(format!("{roll} was very {} ({})", if luck > 0.0 { "lucky" } else { "unlucky" }, signed(luck)));
    }
    if reviewed.is_faulted() {
        let verdict = reviewed.mark.map_or("slip".to_owned(), |mark| mark.to_string());
        let on_roll = if known.is_some() && remarks.is_empty() { format!(" on {roll}") } else { String::new() };
        let better = numbered(&reviewed.rolled(before), reviewed.best_moves(before).into_iter().take(3));
        remarks.push(format!("{verdict}{on_roll}{}; better {better}", reviewed.loss_in_brackets()));
        remarks.extend(reviewed.why.clone());
    }
    remarks
}

fn write_sides(out: &mut impl Write, review: &GameReview) -> io::Result<()> {
    let sides = Color::ALL.map(|color| review.side(color));
    writeln!(out, "\n{:16}{:>8}{:>9}", "", Color::White, Color::Black)?;
    let mut row = |name: &str, cell: &dyn Fn(&ReviewedSide) -> String| {
        writeln!(out, "  {name:<14}{:>8}{:>9}", cell(sides[0]), cell(sides[1]))
    };
    if review.has_dice {
        row("luck", &|side| signed(side.luck))?;
    }
    row("loss", &|side| format!("{:.2}", side.loss))?;
    row("accuracy", &|side| side.accuracy.map_or("-".to_owned(), percent))?;
    row("inaccuracies", &|side| side.inaccuracies.to_string())?;
    row("mistakes", &|side| side.mistakes.to_string())?;
    row("blunders", &|side| side.blunders.to_string())?;
    let grades = sides.map(|side| side.grade.as_deref());
    if grades != [None; 2] {
        let [white, black] = grades.map(|grade| grade.unwrap_or("-"));
        writeln!(out, "  {:<12}{white:>10}{black:>9}", "grade")?;
    }
    writeln!(out)
}
