//! A box of help over the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};
use rookroll_notation::AnyPosition;

use super::Input;
use super::look::BOLD;
use super::text::{indent, put, row, width};
use crate::words;

/// Help on a game's screen. In Dice Chess its first page has the rules.
#[derive(Debug, Default)]
pub(crate) struct Help {
    page: Option<usize>,
    /// How many pages there were when it was last drawn.
    pages: usize,
}

impl Help {
    pub(crate) fn open(&mut self) {
        self.page = Some(0);
    }

    pub(crate) fn is_open(&self) -> bool {
        self.page.is_some()
    }

    /// Any key turns the page, and at last closes it. Says whether the input was taken.
    pub(crate) fn handle(&mut self, input: Input) -> bool {
        let Some(page) = self.page else { return false };
        if !matches!(input, Input::Release(_)) {
            self.page = Some(page + 1).filter(|&page| page < self.pages);
        }
        true
    }

    /// `rules_of` is a position of the game whose rules to give, if any.
    pub(crate) fn draw(&mut self, buffer: &mut Buffer, entries: &[(&str, &str)], rules_of: Option<&AnyPosition>) {
        let Some(page) = self.page else { return };
        let rules = rules_of.and_then(words::dice_rules).unwrap_or_default();
        let rules: Vec<(&str, &str)> = rules.lines().map(|line| ("", line)).collect();
        let rows = usize::from(buffer.area.height.saturating_sub(2).max(1));
        let pages: Vec<_> = rules.chunks(rows).chain(entries.chunks(rows)).collect();
        self.pages = pages.len();
        let footer = if page + 1 < pages.len() { " any key shows more " } else { CLOSES };
        draw_box(buffer, pages.get(page).unwrap_or(&entries), footer);
    }
}

const CLOSES: &str = " any key closes this ";

/// Lists keys or commands, with what they do.
pub(crate) fn draw(buffer: &mut Buffer, entries: &[(&str, &str)]) {
    draw_box(buffer, entries, CLOSES);
}

fn draw_box(buffer: &mut Buffer, entries: &[(&str, &str)], footer: &str) {
    let widest = |texts: &mut dyn Iterator<Item = &str>| texts.map(width).max().unwrap_or(0);
    let keys = match widest(&mut entries.iter().map(|entry| entry.0)) {
        0 => 0,
        widest => widest + 2,
    };
    let screen = buffer.area;
    let width = (keys + widest(&mut entries.iter().map(|entry| entry.1)) + 4).min(screen.width);
    let height = (entries.len() as u16 + 2).min(screen.height);
    let area = Rect::new((screen.width - width) / 2, (screen.height - height) / 2, width, height);
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let inner = block.inner(area);
    Clear.render(area, buffer);
    block.title(" Help ").title_bottom(footer).render(area, buffer);
    for (index, (key, meaning)) in (0..).zip(entries) {
        put(buffer, row(inner, index), key, BOLD);
        put(buffer, indent(row(inner, index), keys), meaning, Style::new());
    }
}
