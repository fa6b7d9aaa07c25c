//! The engine's lines, in words.

use rookroll_ai::Line;
use rookroll_core::Position;
use rookroll_dice::Face;
use rookroll_notation::{PositionSan, San};
use rookroll_session::{Answer, Situation};

use crate::reply::{EngineLine, Lines};

const LONGEST_LINE: usize = 10;

/// A line's value is White's lead in chess, and the mover's chance in Dice Chess.
pub(super) fn lines(turn: Situation<'_>, answer: &Answer) -> Lines {
    let position = turn.position();
    let mover = position.turn();
    let describe = |face: Option<Face>, line: &Line| {
        let (value, text) = match face {
            Some(_) if line.mv.is_pass() => (percent(line.score), "pass".to_owned()),
            Some(_) => (percent(line.score), San::new(position, line.mv).to_string()),
            None => (
                mover.pick(line.evaluation, -line.evaluation).to_string(),
                position.line_as_san(line.moves().take(LONGEST_LINE)).unwrap_or_default(),
            ),
        };
        EngineLine { face, uci: position.uci(line.mv), value, text }
    };
    let (depth, lines) = match answer {
        Answer::Moves(report) => (report.depth, report.lines.iter().map(|line| describe(turn.face(), line)).collect()),
        Answer::Faces(survey) => {
            (survey.depth, survey.faces.iter().map(|face| describe(Some(face.face), &face.best)).collect())
        }
        _ => (0, Vec::new()),
    };
    let score = answer.score().unwrap_or(0.5);
    Lines { depth, score: mover.pick(score, 1.0 - score), lines }
}

fn percent(score: f32) -> String {
    format!("{:.0}%", 100.0 * score)
}
