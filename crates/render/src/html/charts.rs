//! The charts and the table that show a review.

use std::fmt::{self, Display};

use rookroll_core::{Color, Position};
use rookroll_notation::{GameTree, San};

use super::{Mark, Review, ReviewedPly};
use crate::caption::{self, signed};
use crate::svg::{Escaped, tenths};

/// The review's part of the page. Its charts are 1,000 units wide and 100 high, with a column for each position.
pub(super) struct Section<'a> {
    pub(super) game: &'a GameTree,
    pub(super) review: &'a Review,
}

impl Section<'_> {
    /// Each ply with its mover and the middle of its column.
    fn plies(&self) -> impl Iterator<Item = (&ReviewedPly, Color, f32)> + Clone {
        let (moves, column) = (self.game.main_line().map(|id| &self.game[id]), self.column());
        let place = move |(ply, node): (_, &rookroll_notation::Node)| {
            (ply, !node.position().turn(), tenths((node.ply() as f32 + 0.5) * column))
        };
        self.review.plies.iter().zip(moves).map(place)
    }

    fn column(&self) -> f32 {
        1000.0 / (self.game.main_line().count() + 1) as f32
    }

    fn chance(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height = |score: f32| tenths(100.0 - 100.0 * score.clamp(0.0, 1.0));
        open_chart(f, "chance", "White’s winning chance", "")?;
        let start = height(self.review.start);
        write!(f, r#"<path class="area" d="M0 100V{start}H{}"#, tenths(self.column() / 2.0))?;
        self.plies().try_for_each(|(ply, _, x)| write!(f, "L{x} {}", height(ply.score)))?;
        f.write_str(r#"H1000V100Z"/><path class="axis" d="M0 50H1000"/>"#)?;
        for (ply, _, x) in self.plies() {
            // The move's mark goes on top of the roll's.
            if let Some(mark) = Mark::ALL.into_iter().find(|mark| ply.marks.contains(mark)) {
                write!(f, r#"<path class="dot {}" d="M{x} {}h0"/>"#, mark.words().0, height(ply.score))?;
            }
        }
        close_chart(f)
    }

    /// Bars that rise for White's gain and fall for Black's, on the scale of `largest`.
    fn bars(&self, f: &mut fmt::Formatter<'_>, largest: f32, gain: impl Fn(&ReviewedPly) -> f32) -> fmt::Result {
        let width = (self.column() * 0.8).min(20.0);
        for (ply, mover, x) in self.plies() {
            let rise = tenths(48.0 * gain(ply) / largest * mover.pick(1.0, -1.0));
            if rise != 0.0 {
                write!(f, r#"<path class="bar" stroke-width="{width:.2}" d="M{x} 50v{}"/>"#, -rise)?;
            }
        }
        f.write_str(r#"<path class="axis" d="M0 50H1000"/>"#)?;
        close_chart(f)
    }

    /// Names a side's worst move, if any is marked, with buttons for it and for the better one.
    fn worst_move(&self, f: &mut fmt::Formatter<'_>, color: Color) -> fmt::Result {
        let game = self.game;
        let is_error = |mark: &Mark| !matches!(mark, Mark::Lucky | Mark::Unlucky);
        let errors = self.review.plies.iter().zip(game.main_line()).filter(|(ply, _)| ply.marks.iter().any(is_error));
        let own = errors.filter(|&(_, id)| game[id].position().turn() != color);
        let Some((reviewed, id)) = own.max_by(|(a, _), (b, _)| a.loss.total_cmp(&b.loss)) else { return Ok(()) };
        let ply = game[id].ply();
        let played = Escaped(&caption::numbered_move(game, id)).to_string();
        write!(f, r#"<p class="worst">{color}’s worst: <button data-ply="{ply}">{played}</button>"#)?;
        if let Some((before, &mv)) =
            game.before(id).zip(reviewed.better.first()).filter(|(before, mv)| before.is_legal(**mv))
        {
            let better = San::new(before, mv);
            write!(f, r#" <button class="advice" data-ply="{ply}" data-better="true">Better: {better}</button>"#)?;
        }
        f.write_str("</p>\n")
    }

    fn table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = [self.review.white, self.review.black];
        let mut columns = vec![
            ("<th>luck</th>".to_owned(), totals.map(|totals| totals.luck.map(signed))),
            ("<th>loss</th>".to_owned(), totals.map(|totals| Some(format!("{:.2}", totals.loss)))),
            (
                "<th>accuracy</th>".to_owned(),
                totals.map(|totals| totals.accuracy.map(|share| format!("{:.0}%", share * 100.0))),
            ),
        ];
        for mark in Mark::ALL {
            let count =
                |color| self.plies().filter(|&(ply, mover, _)| mover == color && ply.marks.contains(&mark)).count();
            let (class, name) = mark.words();
            let sign = mark.sign();
            let counts =
                Color::ALL.map(|color| Some(count(color)).filter(|&count| count > 0).map(|count| count.to_string()));
            columns.push((format!(r#"<th class="{class}" title="{name}">{sign}</th>"#), counts));
        }
        columns.retain(|(_, cells)| cells.iter().any(Option::is_some));
        f.write_str("<table><tr><td></td>")?;
        columns.iter().try_for_each(|(heading, _)| f.write_str(heading))?;
        for color in Color::ALL {
            write!(f, "</tr>\n<tr><th>{color}</th>")?;
            columns
                .iter()
                .try_for_each(|(_, cells)| write!(f, "<td>{}</td>", cells[color.index()].as_deref().unwrap_or("–")))?;
        }
        f.write_str("</tr></table>")
    }
}

fn open_chart(f: &mut fmt::Formatter<'_>, class: &str, title: &str, hint: &str) -> fmt::Result {
    write!(f, r#"<figure class="{class}"><figcaption>{title} <small>{hint}</small></figcaption>"#)?;
    write!(f, r#"<svg viewBox="0 0 1000 100" preserveAspectRatio="none" role="img" aria-label="{title}">"#)
}

fn close_chart(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("<path class=\"cursor\" d=\"M0 0V100\"/></svg></figure>\n")
}

impl Display for Section<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<section class="review"><p class="summary">{}</p>"#, Escaped(&self.review.summary))?;
        Color::ALL.into_iter().try_for_each(|color| self.worst_move(f, color))?;
        f.write_str(r#"<div class="charts">"#)?;
        self.chance(f)?;
        // One scale for both, so that luck and loss can be compared by eye.
        let largest = self.plies().map(|(ply, ..)| ply.loss.max(ply.luck.unwrap_or(0.0).abs())).fold(0.1, f32::max);
        if self.game.start().dice().is_some() {
            open_chart(f, "luck", "Luck", &format!("up: the dice helped White · scale ±{largest:.2}"))?;
            self.bars(f, largest, |ply| ply.luck.unwrap_or(0.0))?;
        }
        open_chart(f, "loss", "Loss", &format!("up: Black erred · down: White erred · scale ±{largest:.2}"))?;
        self.bars(f, largest, |ply| -ply.loss)?;
        f.write_str("</div>")?;
        self.table(f)?;
        f.write_str(r#"<p class="legend">Badges and <span class="why">blue notes</span> are the review’s. "#)?;
        f.write_str("Other marks and comments are the record’s own.</p></section>\n")
    }
}
