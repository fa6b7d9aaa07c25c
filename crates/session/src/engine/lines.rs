//! The live engine's opinion of a position, ready to show.

use rookroll_ai::Line;
#[cfg(feature = "syzygy")]
use rookroll_ai::syzygy::{self, Tablebase, Wdl};
use rookroll_core::{Position, UciMove};
use rookroll_dice::{Dice, Face};
use rookroll_notation::{AnyPosition, PositionSan};
use serde::{Deserialize, Serialize};

use crate::advice::percent;
use crate::view::turn_as_san;
use crate::{Answer, Question, Situation};

/// The best lines of a position, or in Dice Chess before the roll each roll's best turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lines {
    /// How many turns ahead the search has looked.
    pub depth: u32,
    /// White's expected points.
    pub score: f32,
    /// The best first, or by roll. There are none if the game is over.
    pub lines: Vec<EngineLine>,
    /// What the endgame tables say, if they hold the position.
    pub tables: Option<TableVerdict>,
    /// Whether the search has ended.
    pub is_final: bool,
}

/// A move and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EngineLine {
    /// In Dice Chess, the roll that it is for.
    pub dice: Vec<Face>,
    /// The move.
    pub uci: UciMove,
    /// The move, and with three dice the rest of its turn.
    pub moves: Vec<UciMove>,
    /// The mover's expected points.
    pub score: f32,
    /// White's lead in chess, as `+0.35`, and the mover's chance in Dice Chess, as `54%`.
    pub value: String,
    /// The line with its move numbers in chess, and the turn or `pass` in Dice Chess.
    pub text: String,
}

/// What endgame tables say of a position, for the side to move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TableVerdict {
    /// 2 for a win, 0 for a draw and -2 for a loss. It is 1 or -1 where only the 50-move rule draws.
    pub wdl: i8,
    /// The plies to the next capture, pawn move or mate. It is negative for the loser.
    pub dtz: i32,
    /// Such as `White wins, DTZ 17`.
    pub text: String,
}

impl Lines {
    pub(super) fn new(question: &Question, answer: &Answer, tables: Option<TableVerdict>, is_final: bool) -> Self {
        let position = question.position();
        let roll = question.dice().and_then(|(_, roll)| roll);
        let describe = |dice, line| EngineLine::new(&position, dice, line);
        let (depth, lines) = match answer {
            Answer::Moves(report) => {
                (report.depth, report.lines.iter().filter_map(|line| describe(roll, line)).collect())
            }
            Answer::Faces(survey) => (
                survey.depth,
                survey.faces.iter().filter_map(|report| describe(Some(report.roll), &report.best)).collect(),
            ),
            _ => (0, Vec::new()),
        };
        let mover = position.turn();
        let score = answer.score().or(position.outcome().map(|outcome| outcome.points(mover))).unwrap_or(0.5);
        Self { depth, score: mover.pick(score, 1.0 - score), lines, tables, is_final }
    }
}

impl EngineLine {
    /// There is none for a line that cannot be played.
    fn new(position: &AnyPosition, roll: Option<Dice>, line: &Line) -> Option<Self> {
        let dice: Vec<Face> = roll.unwrap_or_default().iter().collect();
        let turn = Situation::new(position, &dice);
        let moves = turn.turn_of(line)?;
        let value = match roll {
            Some(_) => percent(line.score),
            None => position.turn().pick(line.evaluation, -line.evaluation).to_string(),
        };
        let text = match roll {
            Some(_) if line.mv.is_pass() => "pass".to_owned(),
            Some(_) => turn_as_san(turn, &moves),
            None => position.line_as_san(line.moves()).unwrap_or_default(),
        };
        let moves = moves.iter().map(|&mv| position.uci(mv)).collect();
        Some(Self { dice, uci: position.uci(line.mv), moves, score: line.score, value, text })
    }
}

#[cfg(feature = "syzygy")]
impl TableVerdict {
    /// There is none for a position that the tables do not cover.
    ///
    /// # Errors
    ///
    /// If a table that the position needs is missing or damaged.
    pub fn of(tablebase: &Tablebase, position: &rookroll_core::Chess) -> Result<Option<Self>, syzygy::Error> {
        if !tablebase.covers(position) {
            return Ok(None);
        }
        let wdl = tablebase.verdict(position)?;
        let dtz = tablebase.dtz(position)?;
        let text = match wdl {
            Wdl::Win => format!("{} wins, DTZ {dtz}", position.turn()),
            Wdl::Loss => format!("{} wins, DTZ {}", !position.turn(), -dtz),
            Wdl::Draw => "draw".to_owned(),
            Wdl::CursedWin | Wdl::BlessedLoss => "draw by 50 moves".to_owned(),
        };
        Ok(Some(Self { wdl: wdl as i8, dtz, text }))
    }
}
