//! The engine's live opinion in the viewer.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use rookroll_ai::Survey;
use rookroll_core::Position;
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;
use rookroll_session::Answer;

use crate::tui::look::{BOLD, FAINT};
use crate::tui::text::{below, put, put_right, put_wrapped, row};
use crate::words::{self, whole_percent};

/// Draws at the top of `area`, in the same height whatever the answer, and gives the area below.
pub(super) fn draw(buffer: &mut Buffer, area: Rect, position: &AnyPosition, answer: Option<&Answer>) -> Rect {
    let height = if position.dice().is_some() { 7 } else { 4 };
    let (head, body) = (row(area, 0), below(Rect { height: area.height.min(height), ..area }, 1));
    let mover = position.turn();
    let (verdict, depth) = match answer {
        Some(Answer::Faces(survey)) if !survey.faces.is_empty() => {
            faces(buffer, body, position, survey);
            (format!("{mover} to roll: {}", whole_percent(survey.score)), survey.depth)
        }
        Some(Answer::Moves(report)) if !report.lines.is_empty() => {
            let line = &report.lines[0];
            put_wrapped(buffer, body, &words::numbered(position, line.moves()), Style::new());
            let (value, score) = mover.pick((line.evaluation, line.score), (-line.evaluation, 1.0 - line.score));
            (format!("{value}  White {}", whole_percent(score)), report.depth)
        }
        _ if position.outcome().is_some() => ("The game is over".to_owned(), 0),
        _ => ("Thinking…".to_owned(), 0),
    };
    let head = if depth > 0 { put_right(buffer, head, &format!("depth {depth}"), FAINT) } else { head };
    put(buffer, head, &verdict, BOLD);
    below(area, height + 1)
}

/// For each face, its best move and the mover's winning chance after it.
fn faces(buffer: &mut Buffer, area: Rect, position: &AnyPosition, survey: &Survey) {
    for (index, face) in (0..).zip(Face::ALL) {
        let rest = put(buffer, row(area, index), &format!("[{face}] {:<7}", face.role().name()), FAINT);
        match survey.faces.iter().find(|report| report.face == face) {
            Some(report) => {
                let best = &report.best;
                let san = words::choice(position, best.mv);
                put(buffer, rest, &format!("{san:<8}{:>4}", whole_percent(best.score)), Style::new())
            }
            None => put(buffer, rest, "rolled again", FAINT),
        };
    }
}
