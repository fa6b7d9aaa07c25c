//! Writing a tree as JSON.

use std::io;

use serde::{Serialize, Serializer};

use super::{Game, TagMap, Turn, VERSION, Variation};
use crate::{GameTree, NodeId, Notes};

impl GameTree {
    /// Writes the whole tree as one line of JSON, which [`Reader`](crate::Reader) reads back.
    ///
    /// ```
    /// let game: rookroll_notation::GameTree = "1. e4! {Best by test.} *".parse()?;
    /// let mut json = Vec::new();
    /// game.write_json(&mut json)?;
    /// assert_eq!(String::from_utf8(json)?.parse(), Ok(game));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl io::Write) -> io::Result<()> {
        out.write_all(&self.to_json()?)
    }

    fn to_json(&self) -> io::Result<Vec<u8>> {
        let root = &self[NodeId::ROOT];
        let moves = Moves { tree: self, first: root.next() };
        let mut variations: Vec<Variation<Moves<'_>>> = Vec::new();
        // The list grows as its lines are gone through.
        for line in 0_usize.. {
            let moves = match line {
                0 => moves,
                _ if line <= variations.len() => variations[line - 1].moves,
                _ => break,
            };
            // A variation's first move has the same alternatives as the move that it replaces.
            for (index, id) in moves.ids().enumerate().skip(usize::from(line > 0)) {
                let others = self[id].parent().map_or(&[][..], |parent| &self[parent].children()[1..]);
                variations.extend(others.iter().map(|&first| Variation {
                    line,
                    index,
                    moves: Moves { tree: self, first: Some(first) },
                }));
            }
        }
        #[cfg(feature = "dice")]
        let rule = self.start().dice().map(|start| start.rule().name().into());
        #[cfg(not(feature = "dice"))]
        let rule = None;
        let game = Game {
            version: VERSION,
            tags: TagMap(self.tags.clone()),
            variant: self.start().variant().name().into(),
            rule,
            start: self.start().to_string(),
            result: self.result().as_str().into(),
            comment: root.notes.comment.as_str().into(),
            glyphs: glyphs(&root.notes),
            moves,
            variations,
        };
        let mut line = serde_json::to_vec(&game)?;
        line.push(b'\n');
        Ok(line)
    }
}

fn glyphs(notes: &Notes) -> Vec<u8> {
    notes.glyphs.iter().map(|glyph| glyph.0).collect()
}

#[derive(Clone, Copy)]
struct Moves<'a> {
    tree: &'a GameTree,
    first: Option<NodeId>,
}

impl Moves<'_> {
    fn ids(self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.first, move |&id| self.tree[id].next())
    }
}

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.ids().filter_map(|id| {
            let notes = &self.tree[id].notes;
            Some(Turn {
                san: self.tree.san(id)?.to_string().into(),
                uci: self.tree.uci(id)?.to_string().into(),
                #[cfg(feature = "dice")]
                rolls: self.tree[id].rolls().iter().map(|face| face.number()).collect(),
                #[cfg(not(feature = "dice"))]
                rolls: Vec::new(),
                before: notes.before.as_str().into(),
                glyphs: glyphs(notes),
                comment: notes.comment.as_str().into(),
                after: notes.after.as_str().into(),
            })
        }))
    }
}
