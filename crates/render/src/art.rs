//! The pieces, drawn in a square of 100 units.

use rookroll_core::{Color, Role};

use self::Part::{Ball, Body, Dot, Line, Shine};
use crate::theme::{self, Rgba};

/// The width of a piece's outline, and of the lines on it.
pub(crate) const PEN: f32 = 3.0;
/// Where the shade on a piece begins and ends, from the left.
pub(crate) const SHADE: (f32, f32) = (38.0, 80.0);

/// A part of a piece. Paths are SVG path data with only `M`, `L`, `Q`, `C` and `Z`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    /// A filled and outlined path.
    Body(&'static str),
    /// A filled and outlined circle: its centre and radius.
    Ball(f32, f32, f32),
    /// A line on the piece.
    Line(&'static str),
    /// A line that only Black's pieces need, to show their form.
    Shine(&'static str),
    /// A spot on the piece.
    Dot(f32, f32, f32),
}

/// The colours of one side's pieces.
pub(crate) struct Paint {
    pub(crate) lit: Rgba,
    pub(crate) shaded: Rgba,
    pub(crate) outline: Rgba,
    pub(crate) detail: Rgba,
}

pub(crate) fn paint(color: Color) -> Paint {
    let rgb = Rgba::opaque;
    match color {
        Color::White => Paint { lit: rgb(0xfffefa), shaded: rgb(0xdcd5c4), outline: theme::INK, detail: theme::INK },
        Color::Black => Paint { lit: rgb(0x4c535f), shaded: rgb(0x262a32), outline: theme::INK, detail: rgb(0xc3c9d1) },
    }
}

/// The parts of a piece, from back to front.
pub(crate) fn parts(role: Role, color: Color) -> impl Iterator<Item = Part> {
    let parts = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING][role.index()];
    parts.iter().copied().filter(move |part| color == Color::Black || !matches!(part, Part::Shine(_)))
}

const WIDE_BASE: Part = Body("M72 78Q78 78 78 84L78 88L22 88L22 84Q22 78 28 78Z");
const CROWN_BAND: Part = Body("M70 68C74.5 68 74.5 78 70 78L30 78C25.5 78 25.5 68 30 68Z");

const PAWN: &[Part] = &[
    Body("M57.5 50C57.5 63 62 72 69 79L31 79C38 72 42.5 63 42.5 50Z"),
    Ball(50.0, 31.5, 13.5),
    Body("M63 43C67.5 43 67.5 51 63 51L37 51C32.5 51 32.5 43 37 43Z"),
    Body("M69 78Q75 78 75 84L75 88L25 88L25 84Q25 78 31 78Z"),
];

const KNIGHT: &[Part] = &[
    Body(
        "M32 79C31 66 45 61 48 48C44 52 39 52 35 54C32 56 30 61 25 60C20 59 14 55 15 49C16 45 22 39 26 31\
         C28 26 32 23 37 21L38 10Q45 13 49 19C71 20 82 44 73 79Z",
    ),
    Line("M54 27C67 33 71 50 66 70"),
    Line("M48 48Q51 44 51 39"),
    Dot(35.5, 33.5, 2.9),
    Dot(21.5, 49.5, 1.7),
    WIDE_BASE,
];

const BISHOP: &[Part] = &[
    Body("M57 60C57 69 62 75 69 79L31 79C38 75 43 69 43 60Z"),
    Body("M50 19C60 26 68 35 68 45C68 52 64 57 60 60L40 60C36 57 32 52 32 45C32 35 40 26 50 19Z"),
    Ball(50.0, 14.5, 5.2),
    Line("M58 32L49 44"),
    Body("M64 58C68.5 58 68.5 65 64 65L36 65C31.5 65 31.5 58 36 58Z"),
    Body("M71 78Q77 78 77 84L77 88L23 88L23 84Q23 78 29 78Z"),
];

const ROOK: &[Part] = &[
    Body("M64 38L67.5 72L32.5 72L36 38Z"),
    Body("M55.5 16L55.5 25L63 25L63 16L73 16L73 33L65 41L35 41L27 33L27 16L37 16L37 25L44.5 25L44.5 16Z"),
    Body("M67.5 70L72 79L28 79L32.5 70Z"),
    Shine("M34 33L66 33"),
    WIDE_BASE,
];

const QUEEN: &[Part] = &[
    Body("M50 18L56.5 47L68 23L69.5 50L85 33L69 70L31 70L15 33L30.5 50L32 23L43.5 47L50 18Z"),
    Ball(50.0, 14.5, 5.0),
    Ball(68.5, 20.0, 4.7),
    Ball(31.5, 20.0, 4.7),
    Ball(86.0, 30.5, 4.7),
    Ball(14.0, 30.5, 4.7),
    CROWN_BAND,
    Shine("M33 73L67 73"),
    WIDE_BASE,
];

const KING: &[Part] = &[
    Body(
        "M53.5 7L53.5 13.5L60 13.5L60 20.5L53.5 20.5L53.5 32L46.5 32L46.5 20.5L40 20.5L40 13.5L46.5 13.5\
         L46.5 7Z",
    ),
    Body("M50 44C56 33 72 30 80 38C89 48 77 58 69 68L31 68C23 58 11 48 20 38C28 30 44 33 50 44Z"),
    Shine("M61 44C67 38 75 40 75 46C75 51 70 55 66 61M39 44C33 38 25 40 25 46C25 51 30 55 34 61"),
    Body("M50 28C57 28 60 33 59 40C58 49 54 56 53.5 68L46.5 68C46 56 42 49 41 40C40 33 43 28 50 28Z"),
    CROWN_BAND,
    Shine("M33 73L67 73"),
    WIDE_BASE,
];
