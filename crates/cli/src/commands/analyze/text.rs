//! The report on one game, for people.

use std::io::{self, Write};

use rookroll_ai::review::{MoveReview, Review, SideReview};
use rookroll_core::{Color, Position};
use rookroll_notation::{AnyPosition, GameTree};
use rookroll_render::caption::{self, signed};

use super::graph;
use crate::safe_text;
use crate::words::{numbered, percent, whole_percent};

pub(super) fn write(out: &mut impl Write, tree: &GameTree, review: &Review, ascii: bool) -> io::Result<()> {
    let [white, black] = Color::ALL.map(|color| safe_text::line(&caption::player(&tree.tags, color)).into_owned());
    let rule = tree.start().dice().map(|start| format!(" ({})", start.rule())).unwrap_or_default();
    writeln!(out, "{white} - {black}, {}, {}{rule}\n", tree.result().as_str(), tree.start().variant())?;
    let befores: Vec<&AnyPosition> = tree.main_line().filter_map(|id| tree.before(id)).collect();
    if !befores.is_empty() {
        graph::write(out, review, tree.start().fullmove_number(), ascii)?;
        write_marked_moves(out, &befores, review)?;
        write_sides(out, review)?;
    }
    let turning = |index: usize| {
        let (reviewed, swing) = (&review.moves[index], review.swing(index).unwrap_or(0.0));
        let [before, after] = [reviewed.score - swing, reviewed.score].map(|score| whole_percent(score.abs()));
        format!("{} ({before} to {after})", numbered(befores[index], [reviewed.played]))
    };
    let turning_points: Vec<String> = review.turning_points().into_iter().map(turning).collect();
    if !turning_points.is_empty() {
        writeln!(out, "Turning points: {}", turning_points.join(", "))?;
    }
    let unknown: usize = Color::ALL.into_iter().map(|color| review.side(color).unknown_rolls).sum();
    if unknown > 0 {
        writeln!(
            out,
            "Unknown rolls: {unknown}. They are left out of the luck, and their moves are judged by the kindest face."
        )?;
    }
    if let Some(points) = tree.result().score().filter(|_| review.has_dice()) {
        let adjusted = review.adjusted(points);
        writeln!(out, "Without luck, the result is {adjusted:.2} to {:.2}.", 1.0 - adjusted)?;
    }
    writeln!(out, "{}", review.sentence(tree.result().score()))
}

fn write_marked_moves(out: &mut impl Write, befores: &[&AnyPosition], review: &Review) -> io::Result<()> {
    let is_marked = |(_, reviewed): &(_, &MoveReview)| reviewed.mark.is_some() || reviewed.great_luck().is_some();
    for (index, (&before, reviewed)) in befores.iter().zip(&review.moves).filter(is_marked).enumerate() {
        let played = numbered(before, [reviewed.played]) + reviewed.mark.map_or("", |mark| mark.sign());
        let roll = reviewed.roll.map_or("an unknown roll".to_owned(), |face| format!("a {}", face.role()));
        let mut remarks = Vec::new();
        if let Some(luck) = reviewed.great_luck() {
            remarks.push(format!(
                "{roll} was very {} ({})",
                if luck > 0.0 { "lucky" } else { "unlucky" },
                signed(luck)
            ));
        }
        if let Some(mark) = reviewed.mark {
            let on_roll = if review.has_dice() && remarks.is_empty() { format!(" on {roll}") } else { String::new() };
            remarks.push(format!(
                "{mark}{on_roll} ({}); better {}",
                signed(-reviewed.loss),
                numbered(before, reviewed.best.moves().take(3))
            ));
        }
        let remarks = remarks.join(&format!("\n{:24}", ""));
        writeln!(
            out,
            "{}  {played:<15}{:>4.0}%  {remarks}",
            if index == 0 { "\n" } else { "" },
            100.0 * reviewed.score
        )?;
    }
    Ok(())
}

fn write_sides(out: &mut impl Write, review: &Review) -> io::Result<()> {
    let sides = Color::ALL.map(|color| review.side(color));
    writeln!(out, "\n{:16}{:>8}{:>8}", "", Color::White, Color::Black)?;
    let mut row = |name: &str, cell: &dyn Fn(&SideReview) -> String| {
        writeln!(out, "  {name:<14}{:>8}{:>8}", cell(&sides[0]), cell(&sides[1]))
    };
    if review.has_dice() {
        row("luck", &|side| signed(side.luck))?;
    }
    row("loss", &|side| format!("{:.2}", side.loss))?;
    row("accuracy", &|side| side.accuracy.map_or("-".to_owned(), percent))?;
    for (index, name) in ["inaccuracies", "mistakes", "blunders"].into_iter().enumerate() {
        row(name, &|side| side.marks[index].to_string())?;
    }
    writeln!(out)
}
