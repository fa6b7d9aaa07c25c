//! Outlines for the rasteriser.

use tiny_skia::{Path, PathBuilder};

use crate::scene::Point;

/// Reads the path data of the artwork.
pub(super) fn parse(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    let commands = data.matches(char::is_alphabetic);
    for (command, numbers) in commands.zip(data.split(char::is_alphabetic).skip(1)) {
        let numbers: Vec<f32> = numbers.split_whitespace().map(|number| number.parse().ok()).collect::<Option<_>>()?;
        match (command, &numbers[..]) {
            ("M", &[x, y]) => path.move_to(x, y),
            ("L", &[x, y]) => path.line_to(x, y),
            ("Q", &[x1, y1, x, y]) => path.quad_to(x1, y1, x, y),
            ("C", &[x1, y1, x2, y2, x, y]) => path.cubic_to(x1, y1, x2, y2, x, y),
            ("Z", []) => path.close(),
            _ => return None,
        }
    }
    path.finish()
}

pub(super) fn polygon(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.0, first.1);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.close();
    path.finish()
}

pub(super) fn rounded_rect((left, top): Point, size: Point, radius: f32) -> Option<Path> {
    let right = left + size.0;
    let bottom = top + size.1;
    let mut path = PathBuilder::new();
    path.move_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.close();
    path.finish()
}

#[cfg(test)]
mod tests {
    use crate::art::{self, Part};

    #[test]
    fn every_part_of_the_artwork_parses_and_stays_on_its_square() {
        for piece in crate::svg::all_pieces() {
            for part in art::parts(piece.role, piece.color) {
                if let Part::Body(data) | Part::Line(data) | Part::Shine(data) = part {
                    let bounds = super::parse(data).expect(data).bounds();
                    assert!(bounds.left().min(bounds.top()) > 3.0 && bounds.right().max(bounds.bottom()) < 97.0);
                }
            }
        }
    }
}
