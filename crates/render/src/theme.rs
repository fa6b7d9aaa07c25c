//! The colours of the pictures.

use std::fmt;

use rookroll_notation::Brush;

/// A colour and its opacity. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rgba {
    pub(crate) rgb: [u8; 3],
    pub(crate) opacity: f32,
}

impl Rgba {
    /// In SVG, the colour of the group that holds the shape.
    pub(crate) const INHERITED: Self = Self { rgb: [0; 3], opacity: 0.0 };

    pub(crate) const fn opaque(hex: u32) -> Self {
        Self { rgb: [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8], opacity: 1.0 }
    }

    pub(crate) const fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub(crate) const LIGHT: Rgba = Rgba::opaque(0xebe6d7);
pub(crate) const DARK: Rgba = Rgba::opaque(0x7d9aa5);
pub(crate) const FRAME: Rgba = Rgba::opaque(0x2b3640);
pub(crate) const INK: Rgba = Rgba::opaque(0x171a1f);
pub(crate) const TEXT: Rgba = Rgba::opaque(0xf6f3ea);
pub(crate) const FAINT_TEXT: Rgba = Rgba::opaque(0xaebcc4);
pub(crate) const LAST_MOVE: Rgba = Rgba::opaque(0xf5c842).faded(0.6);
pub(crate) const CHECK: Rgba = Rgba::opaque(0xe8392f).faded(0.8);

pub(crate) fn brush(brush: Brush) -> Rgba {
    let hex = match brush {
        Brush::Red => 0xd0312d,
        Brush::Yellow => 0xf08c00,
        Brush::Blue => 0x1c5fd0,
        _ => 0x1d8a3c,
    };
    Rgba::opaque(hex).faded(0.8)
}
