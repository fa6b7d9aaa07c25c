//! Choosing a move on the board, with the mouse or the cursor.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use rookroll_core::{Move, Position, Role, Square, UciMove};
use rookroll_dice::Dice;
use rookroll_render::Diagram;
use rookroll_session::{RollEffect, Situation};

use super::Input;
use super::board::{Grid, Marks};
use super::look::{BOLD, CHOSEN};
use super::text::{indent, put, width};

#[derive(Debug, Default)]
pub(crate) struct Pointer {
    /// Where the board was last drawn.
    pub(crate) grid: Grid,
    pub(crate) cursor: Option<Square>,
    selected: Option<Square>,
    /// The promotions to choose among, once both squares are known, and where each was last drawn.
    promotions: Vec<(Move, Rect)>,
}

/// What an input means on the board.
pub(crate) enum Gesture {
    /// Pass it on to [`Pointer::touch`], if a move may be made.
    Touch(Square),
    Promote(Move),
    /// It needs nothing more.
    Handled,
}

impl Pointer {
    pub(crate) fn let_go(&mut self) {
        self.selected = None;
        self.promotions.clear();
    }

    pub(crate) fn is_promoting(&self) -> bool {
        !self.promotions.is_empty()
    }

    /// Whether a piece is held, or the cursor shows.
    pub(crate) fn is_in_use(&self) -> bool {
        self.selected.or(self.cursor).is_some()
    }

    pub(crate) fn put_away(&mut self) {
        self.let_go();
        self.cursor = None;
    }

    /// Gives `None` for an input that is not for the board. Arrows and Enter are only if `has_keys`.
    pub(crate) fn gesture(&mut self, input: Input, diagram: &Diagram, has_keys: bool) -> Option<Gesture> {
        let promote = |found: Option<&(Move, Rect)>| found.map(|&(mv, _)| Gesture::Promote(mv));
        match input {
            Input::Key(KeyCode::Char(letter)) if self.is_promoting() => {
                let role = Role::from_char(letter.to_ascii_lowercase());
                promote(self.promotions.iter().find(|(mv, _)| mv.promotion() == role)).or(Some(Gesture::Handled))
            }
            Input::Key(KeyCode::Enter) if self.is_promoting() => promote(self.promotions.first()),
            Input::Key(_) if !has_keys => None,
            Input::Key(KeyCode::Enter | KeyCode::Char(' ')) => self.cursor.map(Gesture::Touch),
            Input::Key(KeyCode::Left) => Some(self.step(-1, 0, diagram)),
            Input::Key(KeyCode::Right) => Some(self.step(1, 0, diagram)),
            Input::Key(KeyCode::Up) => Some(self.step(0, 1, diagram)),
            Input::Key(KeyCode::Down) => Some(self.step(0, -1, diagram)),
            Input::Press(at) => {
                self.cursor = None;
                let button = self.promotions.iter().find(|(_, place)| place.contains(at));
                promote(button).or(self.grid.square_at(at, diagram).map(Gesture::Touch))
            }
            // A piece that was picked up and let go elsewhere was dragged.
            Input::Release(at) if self.selected.is_some() && !self.is_promoting() => {
                self.grid.square_at(at, diagram).filter(|&to| Some(to) != self.selected).map(Gesture::Touch)
            }
            _ => None,
        }
    }

    /// Moves the cursor as seen on the screen. At first it only appears.
    fn step(&mut self, right: i8, up: i8, diagram: &Diagram) -> Gesture {
        let sign = diagram.bottom.pick(1, -1);
        self.cursor = Some(match self.cursor {
            Some(cursor) => cursor.offset(sign * right, sign * up).unwrap_or(cursor),
            None => self.selected.unwrap_or(Square::E2.relative_to(diagram.bottom)),
        });
        Gesture::Handled
    }

    /// `turn` is there if a move may be made.
    pub(crate) fn marks(&self, turn: Option<Situation<'_>>) -> Marks {
        let mut marks = Marks { cursor: self.cursor, selected: self.selected, ..Marks::default() };
        if let Some(turn) = turn {
            let choices = moves(turn);
            let from_here = choices.iter().filter(|mv| Some(mv.from()) == self.selected);
            // In Chess960 the king may castle without leaving its square, or to one that it can also step to.
            let target = |mv: &Move| if turn.position().is_chess960() { mv.to() } else { mv.destination() };
            marks.targets = from_here.map(target).collect();
            if turn.dice().is_some() && self.selected.is_none() {
                marks.movable = choices.iter().map(|mv| mv.from()).collect();
            }
        }
        marks
    }

    /// Picks up the piece on a square, or puts the selected one down there. That gives a move, which may be illegal.
    pub(crate) fn touch(&mut self, square: Square, turn: Situation<'_>) -> Result<Option<UciMove>, String> {
        let from = self.selected;
        self.let_go();
        if from == Some(square) {
            return Ok(None);
        }
        let position = turn.position();
        let choices = moves(turn);
        let ending_by = |end: fn(Move) -> Square| -> Vec<Move> {
            choices.iter().copied().filter(|&mv| Some(mv.from()) == from && end(mv) == square).collect()
        };
        let own_piece = position.board().piece_at(square).filter(|piece| piece.color == position.turn());
        let mut moves = ending_by(Move::to);
        if moves.is_empty() && own_piece.is_none() {
            moves = ending_by(Move::destination);
        }
        match (&moves[..], own_piece) {
            (&[mv], _) => return Ok(Some(position.uci(mv))),
            ([_, ..], _) => {
                moves.sort_by_key(|mv| Role::PROMOTIONS.iter().position(|&role| mv.promotion() == Some(role)));
                self.selected = from;
                self.promotions = moves.into_iter().map(|mv| (mv, Rect::default())).collect();
            }
            (_, Some(_)) if choices.iter().any(|mv| mv.from() == square) => self.selected = Some(square),
            (_, Some(piece)) => {
                return Err(match turn.dice() {
                    Some(dice) if is_left_out(dice, piece.role, turn) && position.is_within_turn() => {
                        format!("you have {} left", dice.in_words())
                    }
                    Some(dice) if is_left_out(dice, piece.role, turn) => format!("you rolled {}", dice.in_words()),
                    Some(_) if turn.dice_count() > 2 => {
                        format!("the {} on {square} has no move with which you spend all that you can", piece.role)
                    }
                    None if turn.dice_count() > 2 => "choose the three dice first".to_owned(),
                    _ if position.is_check() => format!("the {} on {square} cannot answer the check", piece.role),
                    _ => format!("the {} on {square} has no move", piece.role),
                });
            }
            (_, None) => return Ok(from.map(|from| UciMove::new(from, square))),
        }
        Ok(None)
    }

    pub(crate) fn draw_promotions(&mut self, buffer: &mut Buffer, line: Rect) {
        let mut line = put(buffer, line, "Promote to: ", BOLD);
        for (mv, place) in &mut self.promotions {
            let label = mv.promotion().map_or(String::new(), |role| format!(" {} {role} ", role.to_char()));
            *place = Rect { width: width(&label), ..line };
            line = indent(put(buffer, line, &label, CHOSEN), 1);
        }
    }
}

fn moves(turn: Situation<'_>) -> Vec<Move> {
    turn.choices().iter().copied().filter(|mv| !mv.is_pass()).collect()
}

/// Whether no die names this piece, and the roll is not one that frees them all.
fn is_left_out(dice: Dice, role: Role, turn: Situation<'_>) -> bool {
    !dice.contains(role.into()) && turn.roll().is_none_or(|roll| roll.effect != RollEffect::Any)
}
