//! pgn-reader with shakmaty, doing what `pgn_ours visit FILE` does.

use std::fs::File;
use std::ops::ControlFlow::{self, Break, Continue};

use pgn_reader::{RawComment, RawTag, Reader, SanPlus, Skip, Visitor};
use rookroll_peers::{Tally, arguments};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position, PositionError};

#[derive(Default)]
struct Seen(Tally);

#[derive(Default)]
struct Line {
    before: Chess,
    position: Chess,
    /// The same two of each line that a variation has left.
    outer: Vec<(Chess, Chess)>,
}

impl Visitor for Seen {
    type Tags = Option<Chess>;
    type Movetext = Line;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), Option<Chess>> {
        Continue(None)
    }

    fn tag(&mut self, start: &mut Option<Chess>, name: &[u8], value: RawTag<'_>) -> ControlFlow<()> {
        self.0.text(name);
        self.0.text(value.as_bytes());
        if name == b"FEN" {
            let Ok(fen) = Fen::from_ascii(value.as_bytes()) else { return Break(()) };
            let position = fen.into_position(CastlingMode::Chess960);
            let Ok(position) = position.or_else(PositionError::ignore_too_much_material) else { return Break(()) };
            *start = Some(position);
        }
        Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<(), Line> {
        Continue(Line { position: start.unwrap_or_default(), ..Line::default() })
    }

    fn san(&mut self, line: &mut Line, san: SanPlus) -> ControlFlow<()> {
        let Ok(mv) = san.san.to_move(&line.position) else { return Break(()) };
        line.before.clone_from(&line.position);
        line.position.play_unchecked(mv);
        self.0.position(line.position.board().occupied().0);
        Continue(())
    }

    fn comment(&mut self, _: &mut Line, comment: RawComment<'_>) -> ControlFlow<()> {
        self.0.text(comment.as_bytes());
        Continue(())
    }

    fn begin_variation(&mut self, line: &mut Line) -> ControlFlow<(), Skip> {
        line.outer.push((line.before.clone(), line.position.clone()));
        line.position.clone_from(&line.before);
        Continue(Skip(false))
    }

    fn end_variation(&mut self, line: &mut Line) -> ControlFlow<()> {
        let Some(left) = line.outer.pop() else { return Break(()) };
        (line.before, line.position) = left;
        Continue(())
    }

    fn end_game(&mut self, _: Line) {}
}

fn main() {
    let path = arguments().remove(0);
    Tally::report(|| {
        let mut reader = Reader::new(File::open(&path).expect("the games"));
        let mut seen = Seen::default();
        // It gives an error for a game that it cannot take apart, and goes on with the next.
        while reader.read_game(&mut seen).map_or(true, |game| game.is_some()) {}
        seen.0
    });
}
