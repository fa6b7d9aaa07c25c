//! Choosing a move on the board, with the mouse or the cursor.

use rookroll_core::{Move, Position, Role, Square, UciMove};
use rookroll_render::Diagram;

use super::command;
use super::session::{Phase, Session};
use crate::tui::board::Marks;

#[derive(Debug, Default)]
pub(super) struct Pointer {
    pub(super) cursor: Option<Square>,
    pub(super) selected: Option<Square>,
    /// The promotions to choose among, once both squares are known.
    pub(super) promotions: Vec<Move>,
}

impl Pointer {
    pub(super) fn let_go(&mut self) {
        (self.selected, self.promotions) = (None, Vec::new());
    }

    /// Moves the cursor as seen on the screen. At first it only appears.
    pub(super) fn step(&mut self, right: i8, up: i8, diagram: &Diagram) {
        let sign = diagram.bottom.pick(1, -1);
        self.cursor = Some(match self.cursor {
            Some(cursor) => cursor.offset(sign * right, sign * up).unwrap_or(cursor),
            None => self.selected.unwrap_or(Square::E2.relative_to(diagram.bottom)),
        });
    }

    pub(super) fn marks(&self, session: &Session) -> Marks {
        let mut marks = Marks { cursor: self.cursor, selected: self.selected, ..Marks::default() };
        if session.phase() == Phase::Human {
            let choices = session.choices();
            let from_here = choices.iter().filter(|mv| Some(mv.from()) == self.selected);
            // In Chess960 the king may castle without leaving its square, or to one that it can also step to.
            let target = |mv: &Move| if session.position().is_chess960() { mv.to() } else { mv.destination() };
            marks.targets = from_here.map(target).collect();
            if session.face().is_some() && self.selected.is_none() {
                marks.movable = choices.iter().map(|mv| mv.from()).collect();
            }
        }
        marks
    }

    /// Picks up the piece on a square, or puts the selected one down there.
    pub(super) fn touch(&mut self, square: Square, session: &mut Session) -> Result<(), String> {
        let from = self.selected;
        self.let_go();
        match session.phase() {
            _ if from == Some(square) => return Ok(()),
            Phase::Human => {}
            Phase::Roll => return Err("type the roll first".to_owned()),
            Phase::Over => return Err("the game is over".to_owned()),
            Phase::Ai | Phase::Pass => return Err("it is not your turn".to_owned()),
        }
        let (position, choices) = (*session.position(), session.choices());
        let ending_by = |end: fn(Move) -> Square| -> Vec<Move> {
            choices.iter().copied().filter(|&mv| Some(mv.from()) == from && end(mv) == square).collect()
        };
        let own_piece = position.board().piece_at(square).filter(|piece| piece.color == position.turn());
        let mut moves = ending_by(Move::to);
        if moves.is_empty() && own_piece.is_none() {
            moves = ending_by(Move::destination);
        }
        match (&moves[..], own_piece, from) {
            (&[mv], ..) => command::play_move(session, mv),
            ([_, ..], ..) => {
                moves.sort_by_key(|mv| Role::PROMOTIONS.iter().position(|&role| mv.promotion() == Some(role)));
                (self.selected, self.promotions) = (from, moves);
                Ok(())
            }
            (_, Some(_), _) if choices.iter().any(|mv| mv.from() == square) => {
                self.selected = Some(square);
                Ok(())
            }
            (_, Some(piece), _) => Err(match session.face() {
                Some(face) if face.role() != piece.role => format!("you rolled a {}", face.role()),
                _ if position.is_check() => format!("the {} on {square} cannot answer the check", piece.role),
                _ => format!("the {} on {square} has no move", piece.role),
            }),
            (_, None, Some(from)) => {
                let mv = position.resolve(UciMove::new(from, square)).map_err(|error| error.to_string())?;
                command::play_move(session, mv)
            }
            (_, None, None) => Ok(()),
        }
    }
}
