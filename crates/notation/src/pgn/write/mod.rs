//! PGN in the standard's export format. `tags` and `movetext` spell it, for a tree here and for a game that is being
//! read in `stream`.

mod comment;
mod movetext;
mod page;
mod stream;
mod tags;

use std::fmt;

use self::movetext::Movetext;
pub use self::stream::PgnWriter;
use crate::{GameTree, Node, NodeId, Step, Tags};

/// PGN in export format, ending with a line end. Put a blank line between two games.
impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut head = Vec::new();
        tags::write(&mut head, &self.export_tags());
        let mut movetext = Movetext::default();
        write_moves(&mut movetext, self);
        for part in [&head[..], movetext.as_bytes()] {
            f.write_str(std::str::from_utf8(part).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

impl GameTree {
    /// The tags, with those that set up the game made to agree with it.
    #[must_use]
    pub fn export_tags(&self) -> Tags {
        let mut tags = self.tags.clone();
        tags::put_right(&mut tags, self.start());
        tags
    }
}

fn write_moves(movetext: &mut Movetext, tree: &GameTree) {
    movetext.comment(&tree[NodeId::ROOT].notes.before);
    write_notes(movetext, &tree[NodeId::ROOT]);
    let mut walk = tree.walk();
    while let Some(step) = walk.next() {
        match step {
            Step::Enter => movetext.begin_variation(),
            Step::Leave => movetext.end_variation(),
            Step::Move(id) => {
                let (Some(before), Some(san)) = (tree.before(id), tree.san(id)) else { continue };
                movetext.comment(&tree[id].notes.before);
                movetext.play(before, san);
                write_notes(movetext, &tree[id]);
            }
        }
        movetext.comment(walk.comment_after());
    }
    movetext.finish(tree.result());
}

fn write_notes(movetext: &mut Movetext, node: &Node) {
    movetext.glyphs(&node.notes.glyphs);
    #[cfg(feature = "dice")]
    if !node.rolls().is_empty() {
        return movetext.rolls_and_comment(node.rolls(), &node.notes.comment);
    }
    movetext.comment(&node.notes.comment);
}
