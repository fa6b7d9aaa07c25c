//! The list of moves: the main line in two columns, with comments and variations between its rows.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::{Color, Style};
use rookroll_core::Position;
use rookroll_dice::Rule;
use rookroll_notation::{AnyPosition, GameTree, Glyph, NodeId, Step};
use rookroll_render::caption;

use super::look::{BOLD, CHOSEN, COMMENT, FAINT};
use super::text::{self, indent, put, row};

/// The width of the move numbers' column.
const NUMBERS: u16 = 5;

/// The moves that are on the screen, for the mouse.
#[derive(Debug, Default)]
pub(crate) struct MoveList {
    shown: Vec<(Rect, NodeId)>,
    /// How far the reader has scrolled from the current move, to see a long comment.
    pub(crate) scroll: isize,
}

impl MoveList {
    /// Draws the moves around `current`, and `ending` after the last.
    pub(crate) fn draw(
        &mut self,
        buffer: &mut Buffer,
        area: Rect,
        tree: &GameTree,
        current: NodeId,
        ending: Option<&str>,
    ) {
        let page = Page::of(tree, area.width, ending);
        let last_top = (page.line + 1).saturating_sub(area.height.into());
        let line = page.words.iter().find(|word| word.id == Some(current)).map_or(0, |word| word.line);
        let home = line.saturating_sub(usize::from(area.height / 3)).min(last_top);
        let top = home.saturating_add_signed(self.scroll).min(last_top);
        self.scroll = top as isize - home as isize;
        self.shown.clear();
        for word in page.words.iter().filter(|word| (top..top + usize::from(area.height)).contains(&word.line)) {
            let place = indent(row(area, (word.line - top) as u16), word.x);
            put(buffer, place, &word.text, if word.id == Some(current) { CHOSEN } else { word.style });
            self.shown.extend(word.id.map(|id| (Rect { width: text::width(&word.text), ..place }, id)));
        }
    }

    pub(crate) fn move_at(&self, at: Cell) -> Option<NodeId> {
        self.shown.iter().find(|(place, _)| place.contains(at)).map(|&(_, id)| id)
    }
}

struct Word {
    line: usize,
    x: u16,
    text: String,
    style: Style,
    id: Option<NodeId>,
}

/// Every word of a game in its place.
#[derive(Default)]
struct Page {
    words: Vec<Word>,
    width: u16,
    line: usize,
    /// The first free column of the line.
    x: u16,
    /// How many variations are open.
    depth: u16,
    /// The line holds a White move of the main line and nothing after it.
    awaits_black: bool,
    /// The next move in a variation needs no number: it is Black's reply, or goes on with a turn.
    is_number_known: bool,
}

impl Page {
    fn of(tree: &GameTree, width: u16, ending: Option<&str>) -> Self {
        let mut page = Self { width, ..Self::default() };
        page.comment(&tree[NodeId::ROOT].notes.text(), COMMENT);
        let mut walk = tree.walk();
        while let Some(step) = walk.next() {
            match step {
                Step::Move(id) if page.depth == 0 => page.main_move(tree, id),
                Step::Move(id) => page.side_move(tree, id),
                Step::Enter => {
                    page.depth = page.depth.saturating_add(1);
                    page.end_line();
                }
                Step::Leave => {
                    page.depth = page.depth.saturating_sub(1);
                    page.end_line();
                }
            }
            page.comment(walk.comment_after(), COMMENT);
        }
        if let Some(ending) = ending {
            page.comment(ending, BOLD);
        }
        page
    }

    fn end_line(&mut self) {
        self.line += usize::from(self.x > 0);
        self.x = 0;
        self.awaits_black = false;
        self.is_number_known = false;
    }

    fn place(&mut self, x: u16, text: String, style: Style, id: Option<NodeId>) {
        self.x = x.saturating_add(text::width(&text)).saturating_add(1);
        self.words.push(Word { line: self.line, x, text, style, id });
    }

    fn margin(&self) -> u16 {
        1 + 2 * self.depth.min(4)
    }

    /// Adds a word to a running paragraph. A variation has a rule down its left side.
    fn flow(&mut self, text: String, style: Style, id: Option<NodeId>) {
        if self.x.saturating_add(text::width(&text)) > self.width {
            self.end_line();
        }
        if self.x == 0 && self.depth > 0 {
            self.place(1, "│ ".repeat(self.depth.min(4).into()).trim_end().to_owned(), FAINT, None);
        }
        self.place(self.x.max(self.margin()), text, style, id);
    }

    fn comment(&mut self, comment: &str, style: Style) {
        if self.depth == 0 && !comment.is_empty() {
            self.end_line();
        }
        for word in text::words(comment, self.width.saturating_sub(self.margin())) {
            self.flow(word, style, None);
            self.is_number_known = false;
        }
    }

    fn main_move(&mut self, tree: &GameTree, id: NodeId) {
        let Some(before) = tree.before(id) else { return };
        self.comment(&tree[id].notes.before, COMMENT);
        if before.dice().is_some_and(|position| position.rule() == Rule::Three) {
            return self.move_of_several(tree, id, before);
        }
        let column = (self.width.saturating_sub(NUMBERS) / 2).min(22);
        let x = NUMBERS + before.turn().pick(0, column);
        if !self.awaits_black || self.x > x {
            self.end_line();
            self.place(0, format!("{:>3}.", before.fullmove_number()), FAINT, None);
            if x > NUMBERS {
                self.place(NUMBERS, "...".to_owned(), FAINT, None);
            }
        }
        let die = roll_mark(tree, id).map_or(String::new(), |mark| mark + " ");
        let move_x = x.max(self.x) + text::width(&die);
        self.place(x.max(self.x), die, FAINT, None);
        self.place(move_x, caption::marked_move(tree, id), judged(tree, id), Some(id));
        if let Some(value) = caption::evaluation(tree, id) {
            let last_x = (x + column).saturating_sub(text::width(&value).saturating_add(1));
            let value_x = self.x.max(last_x.min(move_x + 8));
            if value_x <= last_x {
                self.place(value_x, value, FAINT, None);
            }
        }
        self.awaits_black = x == NUMBERS;
        self.comment(&tree[id].notes.text(), COMMENT);
    }

    /// A turn of several moves has a row of its own.
    fn move_of_several(&mut self, tree: &GameTree, id: NodeId, before: &AnyPosition) {
        if !self.is_number_known {
            self.end_line();
            let number = format!("{:>3}{}", before.fullmove_number(), before.turn().pick(".", "…"));
            self.place(0, number, FAINT, None);
            self.place(self.x.max(NUMBERS), roll_mark(tree, id).unwrap_or_default(), FAINT, None);
        }
        self.flow(caption::marked_move(tree, id), judged(tree, id), Some(id));
        self.is_number_known = tree[id].position().is_within_turn();
        if let Some(value) = caption::evaluation(tree, id).filter(|_| !self.is_number_known) {
            self.flow(value, FAINT, None);
        }
        self.comment(&tree[id].notes.text(), COMMENT);
    }

    fn side_move(&mut self, tree: &GameTree, id: NodeId) {
        self.comment(&tree[id].notes.before, COMMENT);
        let number = if self.is_number_known { String::new() } else { caption::move_number(tree, id) };
        let die = roll_mark(tree, id).unwrap_or_default();
        self.flow(format!("{number}{die}{}", caption::marked_move(tree, id)), judged(tree, id), Some(id));
        let after = tree[id].position();
        self.is_number_known = after.is_within_turn() || after.turn() == rookroll_core::Color::Black;
        self.comment(&tree[id].notes.text(), COMMENT);
    }
}

/// `[4]` or `[123]`: the dice that stood, before a turn's first move.
fn roll_mark(tree: &GameTree, id: NodeId) -> Option<String> {
    let dice = tree.dice(id)?;
    Some(format!("[{}]", dice.iter().map(|face| face.to_string()).collect::<String>()))
}

/// The colour of a move that a glyph praises or blames.
fn judged(tree: &GameTree, id: NodeId) -> Style {
    let color = tree[id].notes.glyphs.iter().find_map(|&glyph| match glyph {
        Glyph::GOOD | Glyph::BRILLIANT => Some(34),
        Glyph::DUBIOUS => Some(136),
        Glyph::MISTAKE => Some(166),
        Glyph::BLUNDER => Some(167),
        _ => None,
    });
    color.map_or(Style::new(), |color| BOLD.fg(Color::Indexed(color)))
}
