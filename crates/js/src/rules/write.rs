//! Writing a tree as PGN, from the tokens that `records` describes. But here a move has the sign `.`, and the next field
//! holds its rolls, as it cannot be read without them.

use rookroll_core::Position;
use rookroll_dice::Rolling;
use rookroll_js::{Answer, why};
use rookroll_notation::{AnyPosition, Glyph, NodeId, Notes, Step, TreeBuilder, Visitor};

use crate::board::AnyBoard;
use crate::fields::{self, Reply, Request};
use crate::rules::Rules;

/// The positions on both sides of a line's last move.
#[derive(Clone, Copy)]
struct Line {
    before: AnyPosition,
    now: AnyPosition,
}

pub(crate) fn tree(request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let board = AnyBoard::read(request)?;
    let start = board.variant.position(&board.setup).map_err(why)?;
    let mut builder = TreeBuilder::new();
    builder.start(&start);
    let mut line = Line { before: start, now: start };
    let mut outer = Vec::new();
    let mut earlier_notes = Vec::new();
    let mut notes = Notes::default();

    while let Some((sign, text)) = request.text().split_at_checked(1) {
        match sign {
            "[" => builder.tag(text, request.text()),
            "<" => notes.before = text.to_owned(),
            "{" => notes.comment = text.to_owned(),
            ">" => notes.after = text.to_owned(),
            "$" => notes.glyphs.push(Glyph(text.parse().map_err(|_| "a glyph is a number from 0 to 255")?)),
            "(" => {
                outer.push(line);
                line.now = line.before;
                builder.begin_variation();
            }
            ")" => {
                line = outer.pop().unwrap_or(line);
                builder.end_variation();
            }
            _ => {
                line = play(line.now, text, request.text(), &mut builder)?;
                earlier_notes.push(std::mem::take(&mut notes));
            }
        }
    }

    let mut tree = builder.take();
    let moves = tree.walk().filter_map(|step| if let Step::Move(id) = step { Some(id) } else { None });
    let ids: Vec<NodeId> = [NodeId::ROOT].into_iter().chain(moves).collect();
    for (id, notes) in ids.into_iter().zip(earlier_notes.into_iter().chain([notes])) {
        tree[id].notes = notes;
    }
    reply.text(&tree.to_string());
    Ok(())
}

fn play(before: AnyPosition, san: &str, rolls: &str, builder: &mut TreeBuilder) -> Answer<Line> {
    let rolls = fields::faces(rolls)?;
    let rolled = before.rolled(&rolls).map_err(why)?;
    let mv = Rules::Game(rolled).parse(san)?;
    let now = rolled.after_unchecked(mv);
    builder.play(&before, mv, &now);
    builder.rolls(&rolls);
    Ok(Line { before, now })
}
