//! Colours and characters, and what is left of them under `--ascii` and `NO_COLOR`.
//!
//! Text keeps the terminal's own colours, or takes middle tones that show on both light and dark.

use std::io::{self, IsTerminal};

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

pub(crate) const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);
pub(crate) const FAINT: Style = Style::new().fg(Color::Indexed(244));
pub(crate) const CHOSEN: Style = BOLD.add_modifier(Modifier::REVERSED);
pub(crate) const COMMENT: Style = Style::new().fg(Color::Indexed(31));
pub(crate) const ALARM: Style = BOLD.fg(Color::Indexed(167));
pub(crate) const PRAISE: Style = BOLD.fg(Color::Indexed(34));
pub(crate) const WHITE: Color = Color::Indexed(231);
pub(crate) const BLACK: Color = Color::Indexed(16);

/// `--ascii` and `--plain`
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct LookArgs {
    /// Draw with ASCII characters only (set NO_COLOR to go without colour)
    #[arg(long)]
    pub(crate) ascii: bool,

    /// Write plain lines in place of the full screen, as off a terminal; this suits screen readers
    #[arg(long)]
    plain: bool,
}

impl LookArgs {
    /// How the full screen looks, if there is to be one.
    pub(crate) fn full_screen(self) -> Option<Look> {
        // The Linux console has no chess pieces in its font.
        let ascii = self.ascii || std::env::var_os("TERM").is_some_and(|name| name == "linux");
        let color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        (!self.plain && has_full_screen()).then_some(Look { ascii, color })
    }
}

/// Whether the output is a terminal that can show a full screen.
fn has_full_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) ascii: bool,
    pub(crate) color: bool,
}

impl Look {
    /// Whether pieces are figures. Without colour they are letters: a solid figure is white on a dark terminal.
    pub(crate) fn has_figures(self) -> bool {
        self.color && !self.ascii
    }

    /// Takes out of a finished screen whatever this look does not allow.
    pub(super) fn restrict(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.color {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or('?', nearest_ascii));
            }
        }
    }
}

fn nearest_ascii(c: char) -> char {
    const LIKENESSES: [(&str, char); 23] = [
        ("─–—·∓", '-'),
        ("∞", '~'),
        ("│", '|'),
        ("╭╮╰╯±", '+'),
        ("…", '.'),
        ("←", '<'),
        ("→▸", '>'),
        ("↑", '^'),
        ("↓", 'v'),
        ("█", '#'),
        ("‘’", '\''),
        ("“”", '"'),
        ("àáâãäåą", 'a'),
        ("çćč", 'c'),
        ("èéêëęě", 'e'),
        ("ìíîï", 'i'),
        ("ñńň", 'n'),
        ("●òóôõöø", 'o'),
        ("śšß", 's'),
        ("ùúûüů", 'u'),
        ("ýÿ", 'y'),
        ("źżž", 'z'),
        ("ł", 'l'),
    ];
    let lower = c.to_lowercase().next().unwrap_or(c);
    // After a move, a question mark would read as a mistake.
    let unknown = if c.is_alphabetic() { '?' } else { '*' };
    let plain = LIKENESSES.iter().find(|(like, _)| like.contains(lower)).map_or(unknown, |&(_, plain)| plain);
    if lower == c { plain } else { plain.to_ascii_uppercase() }
}
