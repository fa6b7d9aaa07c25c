//! The board, at whatever size fits.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use rookroll_core::{Bitboard, Square};
use rookroll_notation::Brush;
use rookroll_render::{Diagram, figurine};

use super::look::{BLACK, BOLD, FAINT, Look, WHITE};
use super::sprites::Sprites;
use super::text::put;

/// The columns to the left of the squares, which hold the ranks.
pub(crate) const LABELS: u16 = 2;

/// What a player is doing on the board.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    pub(crate) cursor: Option<Square>,
    pub(crate) selected: Option<Square>,
    /// Where the selected piece may go.
    pub(crate) targets: Bitboard,
    /// The pieces that the roll lets move.
    pub(crate) movable: Bitboard,
}

/// Where the squares are on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grid {
    /// The squares without their labels.
    pub(crate) area: Rect,
    width: u16,
    height: u16,
    /// Squares of two rows are moved down by half a row, which puts the piece in the middle. So are those
    /// with sprites, whose tops would touch the edge.
    shift: u16,
}

impl Grid {
    /// The largest board that fits at the corner of `room`, with its labels. It may be too large for a tiny one.
    pub(crate) fn fit(room: Rect, look: Look) -> Self {
        let grid = |height: u16| {
            let width = 2 * height + 1;
            let shift = u16::from(matches!(height, 2 | 4..) && look.has_figures());
            Self { area: Rect::new(room.x + LABELS, room.y, 8 * width, 8 * height + shift), width, height, shift }
        };
        let heights: &[u16] = if look.has_figures() { &[6, 5, 4, 3, 2] } else { &[5, 3, 2] };
        let fits = |grid: &Self| grid.area.right() <= room.right() && grid.area.bottom() < room.bottom();
        heights.iter().copied().map(grid).find(fits).unwrap_or(grid(1))
    }

    pub(crate) fn square_at(self, at: Position, diagram: &Diagram) -> Option<Square> {
        let (x, y) = self.area.contains(at).then(|| (at.x - self.area.x, at.y - self.area.y))?;
        Some(diagram.rows()[usize::from(y / self.height).min(7)][usize::from(x / self.width)])
    }

    pub(crate) fn draw(self, buffer: &mut Buffer, diagram: &Diagram, marks: Marks, look: Look) {
        let rows = diagram.rows();
        let dresses = rows.map(|row| row.map(|square| Dress::of(square, diagram, marks)));
        let sprites = Sprites::for_square(self.width).filter(|_| look.has_figures());
        // A cell is two pixels high.
        let pixel = |x: u16, y: u16| {
            let is_rim = y < self.shift;
            let y = Some(y.saturating_sub(self.shift)).filter(|_| !is_rim || sprites.is_some())?;
            let row = usize::from(y / (2 * self.height));
            let column = usize::from(x / self.width);
            let square = rows.get(row)?[column];
            let dress = dresses[row][column];
            let x = x % self.width;
            let y = y % (2 * self.height);
            let piece = diagram.board.piece_at(square);
            let is_spot = x.abs_diff(self.width / 2) <= 1 && (self.height - 1..=self.height).contains(&y);
            Some(match (sprites, piece) {
                (Some(sprites), Some(piece)) if !is_rim && sprites.covers(piece.role, x, y) => {
                    piece.color.pick(WHITE, BLACK)
                }
                (Some(_), None) if is_spot && marks.targets.contains(square) => SPOT,
                _ => dress.color,
            })
        };
        for at in self.area.intersection(buffer.area).positions() {
            let x = at.x - self.area.x;
            let y = at.y - self.area.y;
            match (pixel(x, 2 * y), pixel(x, 2 * y + 1)) {
                _ if !look.color => {
                    let is_light = (x / self.width + y / self.height).is_multiple_of(2);
                    buffer[at].set_char(if is_light || self.height == 1 { ' ' } else { ':' })
                }
                (Some(upper), Some(lower)) if upper == lower => buffer[at].set_bg(upper),
                (upper, Some(lower)) => buffer[at].set_char('▄').set_fg(lower).set_bg(upper.unwrap_or_default()),
                (upper, None) => buffer[at].set_char('▀').set_fg(upper.unwrap_or_default()),
            };
        }
        let middle = |row: u16, column: u16| {
            let y = self.area.y + row * self.height + (self.height - 1) / 2 + self.shift * (1 - self.height % 2);
            Rect::new(self.area.x + column * self.width + self.width / 2 - 1, y, 3, 1)
        };
        for (index, (row, dresses)) in (0..).zip(rows.iter().zip(dresses)) {
            let rank = Rect { x: self.area.x - LABELS, ..middle(index, 0) };
            put(buffer, rank, &row[0].rank().to_string(), FAINT);
            let file = Rect { y: self.area.bottom(), ..middle(0, index) };
            put(buffer, file, &format!(" {}", row[usize::from(index)].file()), FAINT);
            for (column, (&square, dress)) in (0..).zip(row.iter().zip(dresses)).filter(|_| sprites.is_none()) {
                if let Some((text, style)) = self.sign(square, dress, diagram, marks, look) {
                    put(buffer, middle(index, column), &text, style);
                }
            }
        }
    }

    /// The three cells in the middle of a square.
    fn sign(
        self,
        square: Square,
        dress: Dress,
        diagram: &Diagram,
        marks: Marks,
        look: Look,
    ) -> Option<(String, Style)> {
        let (sign, style) = match diagram.board.piece_at(square) {
            Some(piece) if look.has_figures() => {
                (figurine(piece.role.of(rookroll_core::Color::Black)), Style::new().fg(piece.color.pick(WHITE, BLACK)))
            }
            Some(piece) if look.color => (piece.to_char(), BOLD.fg(piece.color.pick(WHITE, BLACK))),
            Some(piece) => (piece.to_char(), BOLD),
            None if marks.targets.contains(square) => (if look.has_figures() { '●' } else { '*' }, BOLD.fg(SPOT)),
            None if !look.color && self.height == 1 => ('.', Style::new()),
            None if !look.color && dress.brackets != PLAIN => (' ', Style::new()),
            None => return None,
        };
        let [open, close] = if look.color { PLAIN } else { dress.brackets };
        Some((format!("{open}{sign}{close}"), style))
    }
}

const SPOT: Color = Color::Indexed(22);
const PLAIN: [char; 2] = [' ', ' '];

/// How a square is marked: by its colour, or by brackets where there is none.
#[derive(Clone, Copy)]
struct Dress {
    color: Color,
    brackets: [char; 2],
}

impl Dress {
    fn of(square: Square, diagram: &Diagram, marks: Marks) -> Self {
        let ends = diagram.arrows.iter().flat_map(|arrow| [(arrow.from, arrow.brush), (arrow.to, arrow.brush)]);
        let mut drawn = diagram.highlights.iter().map(|mark| (mark.square, mark.brush)).chain(ends);
        let brush = drawn.find(|&(own, _)| own == square).map(|(_, brush)| brush);
        // Middle tones of the 256 colours, on which both white and black pieces show.
        let ([light, dark], brackets) = match brush {
            _ if marks.cursor == Some(square) => ([134, 134], ['>', '<']),
            _ if marks.selected == Some(square) => ([34, 34], ['(', ')']),
            _ if marks.targets.contains(square) && diagram.board.occupied().contains(square) => ([71, 71], ['*', '*']),
            _ if diagram.check == Some(square) => ([160, 160], ['!', '!']),
            Some(Brush::Red) => ([167, 167], ['{', '}']),
            Some(Brush::Yellow) => ([208, 166], ['{', '}']),
            Some(Brush::Blue) => ([69, 33], ['{', '}']),
            Some(_) => ([71, 71], ['{', '}']),
            _ if marks.movable.contains(square) => ([74, 32], ['\'', '\'']),
            _ if diagram.last_squares().is_some_and(|last| last.contains(&square)) => ([178, 136], ['[', ']']),
            _ => ([109, 66], PLAIN),
        };
        Self { color: Color::Indexed(if square.is_light() { light } else { dark }), brackets }
    }
}
