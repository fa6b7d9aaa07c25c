//! A diagram as plain shapes, which SVG, PNG and GIF all draw. A square is 100 units wide.

use rookroll_core::{Color, Piece, Square};
use rookroll_dice::Face;
use rookroll_notation::Arrow;

use crate::Diagram;
use crate::theme::{self, Rgba};

pub(crate) const SQUARE: f32 = 100.0;
/// The width of the frame, which holds the coordinates.
pub(crate) const MARGIN: f32 = 40.0;
/// The width and height of the board with its frame.
pub(crate) const SIDE: f32 = 8.0 * SQUARE + 2.0 * MARGIN;
/// The width of a die.
pub(crate) const DIE: f32 = 68.0;
/// The height of a strip of words under the board.
const STRIP: f32 = DIE + 26.0;
/// A long run of rerolls shows only its end.
const MOST_DICE: usize = 4;

pub(crate) type Point = (f32, f32);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Rect {
        at: Point,
        size: Point,
        radius: f32,
        fill: Rgba,
    },
    Disc {
        centre: Point,
        radius: f32,
        fill: Rgba,
    },
    Ring {
        centre: Point,
        radius: f32,
        width: f32,
        fill: Rgba,
    },
    Polygon {
        points: Vec<Point>,
        fill: Rgba,
    },
    Piece {
        at: Point,
        piece: Piece,
    },
    /// `at` is on the baseline, and `centred` says whether it is the middle or the left end.
    Text {
        at: Point,
        size: f32,
        centred: bool,
        text: String,
        fill: Rgba,
    },
}

pub(crate) fn backdrop(top: f32, height: f32) -> Shape {
    Shape::Rect { at: (0.0, top), size: (SIDE, height), radius: 0.0, fill: theme::FRAME }
}

pub(crate) fn corner(square: Square, bottom: Color) -> Point {
    let seen = |index: usize| MARGIN + SQUARE * bottom.pick(index, 7 - index) as f32;
    (seen(square.file().index()), seen(7 - square.rank().index()))
}

pub(crate) fn centre(square: Square, bottom: Color) -> Point {
    let (x, y) = corner(square, bottom);
    (x + SQUARE / 2.0, y + SQUARE / 2.0)
}

/// A side's colour as a disc, at the left of a strip.
pub(crate) fn side_disc(color: Color, top: f32) -> Vec<Shape> {
    let centre = (MARGIN + 16.0, top + DIE / 2.0);
    let mut shapes = vec![Shape::Disc { centre, radius: 16.0, fill: theme::TEXT }];
    if color == Color::Black {
        shapes.push(Shape::Disc { centre, radius: 13.5, fill: theme::INK });
    }
    shapes
}

impl Diagram {
    /// The board with a strip for the last roll and one for the side to move, if it shows them, and the whole height.
    pub(crate) fn picture(&self) -> (Vec<Shape>, f32) {
        let words = |left, top, text| Shape::Text {
            at: (left, top + 45.0),
            size: 31.0,
            centred: false,
            text,
            fill: theme::TEXT,
        };
        let mut shapes = [self.squares(), self.coordinates(), self.contents()].concat();
        let mut height = SIDE;
        if let Some(text) = self.roll_caption() {
            shapes.extend(self.dice_shapes(height + 6.0).0);
            shapes.push(words(MARGIN, height + 6.0, text));
            height += STRIP;
        }
        if self.shows_turn && !self.within_turn {
            shapes.extend(side_disc(self.turn, height));
            shapes.push(words(MARGIN + 48.0, height, format!("{} to move", self.turn)));
            height += DIE + 14.0;
        }
        shapes.insert(0, backdrop(0.0, height));
        (shapes, height)
    }

    pub(crate) fn tint(&self, square: Square, fill: Rgba) -> Shape {
        Shape::Rect { at: corner(square, self.bottom), size: (SQUARE, SQUARE), radius: 0.0, fill }
    }

    /// The empty squares. The dark ones lie on one light sheet, so that no seam shows at any scale.
    pub(crate) fn squares(&self) -> Vec<Shape> {
        let size = (8.0 * SQUARE, 8.0 * SQUARE);
        let sheet = Shape::Rect { at: (MARGIN, MARGIN), size, radius: 0.0, fill: theme::LIGHT };
        let dark = Square::ALL.into_iter().filter(|square| !square.is_light());
        std::iter::once(sheet).chain(dark.map(|square| self.tint(square, theme::DARK))).collect()
    }

    pub(crate) fn coordinates(&self) -> Vec<Shape> {
        let label = |at: Point, sign: char| Shape::Text {
            at,
            size: 28.0,
            centred: true,
            text: sign.into(),
            fill: theme::FAINT_TEXT,
        };
        let diagonal = self.rows().into_iter().enumerate().map(|(index, row)| row[index]);
        let labels = diagonal.flat_map(|square| {
            let (x, y) = centre(square, self.bottom);
            [label((x, SIDE - 11.0), square.file().to_char()), label((MARGIN / 2.0, y + 10.0), square.rank().to_char())]
        });
        labels.collect()
    }

    /// The marks of the last move and of a check.
    pub(crate) fn tints(&self) -> Vec<Shape> {
        let last = self.last_squares().into_iter().flatten().map(|square| self.tint(square, theme::LAST_MOVE));
        last.chain(self.check.map(|square| self.tint(square, theme::CHECK))).collect()
    }

    /// All that changes from move to move on the board, from back to front.
    pub(crate) fn contents(&self) -> Vec<Shape> {
        let pieces = self.board.iter().map(|(square, piece)| Shape::Piece { at: corner(square, self.bottom), piece });
        self.tints().into_iter().chain(pieces).chain(self.drawings()).collect()
    }

    /// The marked squares and arrows. An arrow that goes nowhere marks its square.
    pub(crate) fn drawings(&self) -> Vec<Shape> {
        let ring = |square: Square, fill: Rgba| Shape::Ring {
            centre: centre(square, self.bottom),
            radius: 45.5,
            width: 7.0,
            fill,
        };
        let rings = self.highlights.iter().map(|mark| ring(mark.square, theme::brush(mark.brush)));
        let arrows = self.arrows.iter().map(|arrow| {
            if arrow.from == arrow.to { ring(arrow.to, theme::brush(arrow.brush)) } else { self.arrow(*arrow) }
        });
        rings.chain(arrows).collect()
    }

    fn arrow(&self, arrow: Arrow) -> Shape {
        let tail = centre(arrow.from, self.bottom);
        let head = centre(arrow.to, self.bottom);
        let length = (head.0 - tail.0).hypot(head.1 - tail.1);
        let cos = (head.0 - tail.0) / length;
        let sin = (head.1 - tail.1) / length;
        // It starts off the centre, so that the piece on its tail stays in sight.
        let start = 28.0;
        let neck = length - 46.0;
        let tip = length - 6.0;
        let outline = [(start, 8.0), (neck, 8.0), (neck, 25.0), (tip, 0.0), (neck, -25.0), (neck, -8.0), (start, -8.0)];
        let place = |(along, across): Point| (tail.0 + along * cos - across * sin, tail.1 + along * sin + across * cos);
        Shape::Polygon { points: outline.map(place).into(), fill: theme::brush(arrow.brush) }
    }

    /// The rolls in a row that ends at the right edge of the board, and where the row begins.
    pub(crate) fn dice_shapes(&self, top: f32) -> (Vec<Shape>, f32) {
        let mut left = SIDE - MARGIN;
        let mut shapes = Vec::new();
        let dice: Vec<(Face, bool)> = self.dice().collect();
        for (age, &(face, is_spent)) in dice.iter().rev().take(MOST_DICE).enumerate() {
            let stands = age == 0 || self.several_dice;
            let size = if stands { DIE } else { DIE * 0.62 };
            left -= size;
            let fill = if stands && !is_spent { theme::TEXT } else { theme::DARK };
            shapes.extend(die(face, (left, top + (DIE - size) / 2.0), size, fill));
            left -= 10.0;
        }
        (shapes, left)
    }
}

pub(crate) fn die(face: Face, at: Point, size: f32, fill: Rgba) -> Vec<Shape> {
    let number = face.number();
    // Pips come in opposite pairs, around one in the middle of an odd face.
    let pairs = [(2, (1.0, -1.0)), (4, (1.0, 1.0)), (6, (1.0, 0.0))].into_iter().filter(|&(least, _)| number >= least);
    let pips = pairs.flat_map(|(_, (x, y))| [(x, y), (-x, -y)]).chain((number % 2 == 1).then_some((0.0, 0.0)));
    let pips = pips.map(|(x, y): Point| Shape::Disc {
        centre: (at.0 + size * (0.5 + 0.25 * x), at.1 + size * (0.5 + 0.25 * y)),
        radius: size * 0.095,
        fill: theme::INK,
    });
    std::iter::once(Shape::Rect { at, size: (size, size), radius: size * 0.2, fill }).chain(pips).collect()
}
