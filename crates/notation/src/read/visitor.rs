//! Streaming a game, and the visitor that builds a tree.

use rookroll_core::Move;
#[cfg(feature = "dice")]
use rookroll_dice::Face;

use crate::{AnyPosition, GameResult, GameTree, Glyph, NodeId, Notes, Tags};

/// Is told what a game holds, in order, as [`Reader::visit`](crate::Reader::visit) plays it.
///
/// Every method does nothing by default. At a fault the calls stop, even inside a variation.
///
/// ```
/// use rookroll_core::{Move, Position};
/// use rookroll_notation::{AnyPosition, Reader, Visitor};
///
/// /// Counts the captures in all lines.
/// struct Captures(usize);
///
/// impl Visitor for Captures {
///     fn play(&mut self, before: &AnyPosition, mv: Move, _after: &AnyPosition) {
///         self.0 += usize::from(before.captured(mv).is_some());
///     }
/// }
///
/// let mut reader = Reader::new("1. e4 d5 2. exd5 Qxd5 *".as_bytes())?;
/// let mut captures = Captures(0);
/// while let Some(report) = reader.visit(&mut captures)? {
///     assert_eq!(report.error, None);
/// }
/// assert_eq!(captures.0, 2);
/// # Ok::<(), std::io::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Visitor {
    /// A tag.
    fn tag(&mut self, name: &str, value: &str) {}

    /// The tags are over, and the game starts from this position. A game whose tags are faulty never gets here.
    fn start(&mut self, position: &AnyPosition) {}

    /// A legal move, a pass or a null move. Those of variations come too, between [`begin_variation`] and
    /// [`end_variation`].
    ///
    /// [`begin_variation`]: Self::begin_variation
    /// [`end_variation`]: Self::end_variation
    fn play(&mut self, before: &AnyPosition, mv: Move, after: &AnyPosition) {}

    /// The rolls of the last move, which they allow.
    #[cfg(feature = "dice")]
    fn rolls(&mut self, rolls: &[Face]) {}

    /// A comment that is not blank, with its commands other than the rolls.
    fn comment(&mut self, text: &str) {}

    /// A glyph.
    fn glyph(&mut self, glyph: Glyph) {}

    /// A variation on the last move begins.
    fn begin_variation(&mut self) {}

    /// The variation ends.
    fn end_variation(&mut self) {}

    /// The game is over and sound, with this result.
    fn result(&mut self, result: GameResult) {}
}

#[derive(Debug)]
pub(super) struct Builder {
    tree: GameTree,
    at: NodeId,
    outer: Vec<NodeId>,
    /// What a variation says before its first move.
    opening: Option<Notes>,
}

impl Builder {
    pub(super) fn new() -> Self {
        Self { tree: GameTree::default(), at: NodeId::ROOT, outer: Vec::new(), opening: None }
    }

    pub(super) fn finish(self) -> GameTree {
        self.tree
    }

    fn notes(&mut self) -> &mut Notes {
        self.opening.as_mut().unwrap_or(&mut self.tree[self.at].notes)
    }
}

impl Visitor for Builder {
    fn tag(&mut self, name: &str, value: &str) {
        self.tree.tags.push(name, value.to_owned());
    }

    fn start(&mut self, position: &AnyPosition) {
        let tags: Tags = std::mem::take(&mut self.tree.tags);
        self.tree = GameTree::new(*position);
        self.tree.tags = tags;
    }

    fn play(&mut self, _: &AnyPosition, mv: Move, after: &AnyPosition) {
        self.at = self.tree.attach(self.at, mv, *after);
        if let Some(Notes { comment, glyphs, .. }) = self.opening.take() {
            self.tree[self.at].notes = Notes { before: comment, glyphs, comment: String::new() };
        }
    }

    #[cfg(feature = "dice")]
    fn rolls(&mut self, rolls: &[Face]) {
        self.tree.attach_rolls(self.at, rolls);
    }

    fn comment(&mut self, text: &str) {
        self.notes().add_comment(text);
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.notes().glyphs.push(glyph);
    }

    fn begin_variation(&mut self) {
        self.outer.push(self.at);
        self.at = self.tree[self.at].parent().unwrap_or(NodeId::ROOT);
        self.opening = Some(Notes::default());
    }

    fn end_variation(&mut self) {
        self.at = self.outer.pop().unwrap_or(NodeId::ROOT);
        // A variation without a move was a remark in brackets.
        if let Some(remark) = self.opening.take() {
            self.notes().add_comment(&remark.comment);
            self.notes().glyphs.extend(remark.glyphs);
        }
    }

    fn result(&mut self, result: GameResult) {
        if result != GameResult::Unknown || self.tree.tags.get("Result").is_some() {
            self.tree.set_result(result);
        }
    }
}
