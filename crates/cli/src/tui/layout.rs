//! The screen of a game: a title, the board between its players, a panel beside it, and three rows underneath.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use rookroll_core::{Color, Position};
use rookroll_notation::{GameTree, NodeId};
use rookroll_render::{Diagram, caption, figurine};

use super::board::{Grid, LABELS, Marks};
use super::look::{BLACK, BOLD, CHOSEN, FAINT, Look, WHITE};
use super::text::{indent, put, put_right, row};

const FOOT: u16 = 3;
/// The columns between the board and the panel, which hold the score bar.
const GAP: u16 = 3;
const PANEL: std::ops::RangeInclusive<u16> = 30..=64;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) title: Rect,
    pub(crate) grid: Grid,
    pub(crate) panel: Rect,
    pub(crate) foot: Rect,
}

/// What stands on the table.
pub(crate) struct Scene<'a> {
    pub(crate) tree: &'a GameTree,
    pub(crate) at: NodeId,
    pub(crate) diagram: &'a Diagram,
    pub(crate) marks: Marks,
    pub(crate) clocks: [Option<Duration>; 2],
}

impl Layout {
    /// The layout with the largest board, in the middle of the screen. A screen that is too small has none, and says so.
    pub(crate) fn fit(buffer: &mut Buffer, look: Look) -> Option<Self> {
        let screen = buffer.area;
        let width = screen.width.saturating_sub(GAP + PANEL.start());
        let height = screen.height.saturating_sub(FOOT + 3);
        let size = Grid::fit(Rect::new(0, 0, width, height), look).area;
        let needed = (size.right(), size.height + 4 + FOOT);
        if screen.width < needed.0 || screen.height < needed.1 {
            let message = format!("This needs a window of {} by {} or more.", needed.0, needed.1);
            super::text::put_wrapped(buffer, screen, &message, Style::new());
            return None;
        }
        let whole_width = screen.width.min(size.right() + GAP + PANEL.end());
        let whole = Rect::new((screen.width - whole_width) / 2, (screen.height - needed.1) / 2, whole_width, needed.1);
        let grid = Grid::fit(Rect::new(whole.x, whole.y + 2, width, height), look);
        let panel = indent(Rect { y: whole.y + 1, height: size.height + 3, ..whole }, size.right() + GAP);
        Some(Self { title: row(whole, 0), grid, panel, foot: Rect { y: panel.bottom(), height: FOOT, ..whole } })
    }

    /// Draws all but the panel and the foot. `corner` goes at the end of the title.
    pub(crate) fn draw(&self, buffer: &mut Buffer, scene: &Scene<'_>, corner: &str, look: Look) {
        let title = put_right(buffer, self.title, corner, FAINT);
        put(buffer, indent(title, LABELS), &caption::details(scene.tree).join(" · "), FAINT);
        self.grid.draw(buffer, scene.diagram, scene.marks, look);
        let board = self.grid.area;
        let bottom = scene.diagram.bottom;
        for (color, y) in [(!bottom, board.y - 1), (bottom, board.bottom() + 1)] {
            player(buffer, Rect { y, height: 1, ..board }, scene, color, look);
        }
    }

    /// Draws a bar beside the board, white by White's share of the expected points.
    pub(crate) fn draw_score(&self, buffer: &mut Buffer, score: f32, bottom: Color, look: Look) {
        let bar = Rect { x: self.grid.area.right() + 1, width: 1, ..self.grid.area }.intersection(buffer.area);
        let white_rows = (score * f32::from(bar.height)).round() as u16;
        for at in bar.positions() {
            let is_white = bottom.pick(bar.bottom() - 1 - at.y, at.y - bar.y) < white_rows;
            let (sign, shade) = if is_white { ('█', 252) } else { ('│', 239) };
            buffer[at].set_char(if look.color { ' ' } else { sign }).set_bg(ratatui::style::Color::Indexed(shade));
        }
    }
}

fn player(buffer: &mut Buffer, area: Rect, scene: &Scene<'_>, color: Color, look: Look) {
    let to_move = scene.tree[scene.at].position().turn() == color;
    if to_move {
        put(buffer, Rect { x: area.x - LABELS, ..area }, "▸", BOLD);
    }
    let chip = Style::new().fg(color.pick(BLACK, WHITE)).bg(ratatui::style::Color::Indexed(color.pick(253, 238)));
    let mut rest = indent(put(buffer, area, color.pick(" W ", " B "), chip), 1);
    if let Some(time) = scene.clocks[color.index()] {
        rest = put_right(buffer, rest, &format!(" {} ", caption::clock(time)), if to_move { CHOSEN } else { BOLD });
    }
    let sign = |piece: rookroll_core::Piece| {
        if look.has_figures() { figurine(piece.role.of(Color::Black)) } else { piece.to_char() }
    };
    // Pawns are counted, or they would crowd out the name.
    let captured = caption::captured(scene.tree, scene.at, color);
    let groups = captured.chunk_by(|a, b| a == b).map(|group| match (sign(group[0].of(!color)), group.len()) {
        (sign, count @ 3..) => format!("{sign}{count}"),
        (sign, count) => sign.to_string().repeat(count),
    });
    rest = put_right(buffer, rest, &groups.collect::<String>(), Style::new());
    put(buffer, rest, &caption::player(&scene.tree.tags, color), BOLD);
}
