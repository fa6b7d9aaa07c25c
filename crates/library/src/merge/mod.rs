//! Merging versions of one game, so that nobody's lines or notes are lost.

mod played;
mod values;

use rookroll_notation::{GameTree, Node, NodeId, Notes};

pub(crate) use played::onto_played_line;
pub(crate) use values::tags;

/// A move in one version of a game.
#[derive(Clone, Copy)]
struct Place<'a> {
    tree: &'a GameTree,
    id: NodeId,
}

impl<'a> Place<'a> {
    fn root(tree: &'a GameTree) -> Self {
        Self { tree, id: NodeId::ROOT }
    }

    fn node(self) -> &'a Node {
        &self.tree[self.id]
    }

    fn replies(self) -> impl Iterator<Item = Self> {
        self.node().children().iter().map(move |&id| Self { id, ..self })
    }

    /// Rolls that were not written down agree with any.
    fn is_same_turn(self, other: Self) -> bool {
        let rolls = self.tree.dice(self.id).zip(other.tree.dice(other.id));
        self.node().mv() == other.node().mv() && rolls.is_none_or(|(own, others)| own == others)
    }

    /// Whether the two have the same notes, and the same lines after them.
    fn is_same_subtree(self, other: Self) -> bool {
        let mut pairs = vec![(self, other)];
        while let Some((own, other)) = pairs.pop() {
            let is_alike = own.is_same_turn(other) && own.node().notes == other.node().notes;
            if !is_alike || own.replies().count() != other.replies().count() {
                return false;
            }
            pairs.extend(own.replies().zip(other.replies()));
        }
        true
    }

    /// Adds this move to another tree, with its notes but not what follows it. A null move cannot open a main line.
    fn copy_to(self, tree: &mut GameTree, parent: NodeId) -> Option<NodeId> {
        let id = tree.add_turn(parent, self.node().rolls(), self.node().mv()?).ok()?;
        tree[id].notes = self.node().notes.clone();
        Some(id)
    }
}

/// The same move in each version that has it.
#[derive(Clone, Copy, Default)]
struct Versions<'a> {
    base: Option<Place<'a>>,
    first: Option<Place<'a>>,
    second: Option<Place<'a>>,
}

impl<'a> Versions<'a> {
    /// One side has deleted it, and the other has done nothing in it.
    fn is_deleted(self) -> bool {
        match (self.base, self.first, self.second) {
            (_, None, None) => true,
            (Some(base), Some(kept), None) | (Some(base), None, Some(kept)) => base.is_same_subtree(kept),
            _ => false,
        }
    }

    /// The replies that stay. They are in the first's order, unless only the second has changed that.
    fn replies(self) -> Vec<Self> {
        let [mut base, mut first, mut second] = [self.base, self.first, self.second]
            .map(|place| place.into_iter().flat_map(Place::replies).collect::<Vec<_>>());
        let is_main_line_new = |side: &[Place<'_>]| match (base.first(), side.first()) {
            (Some(&old), Some(&new)) => !old.is_same_turn(new),
            (old, new) => old.is_none() && new.is_some(),
        };
        let is_first_as_base = first.len() == base.len() && first.iter().zip(&base).all(|(a, b)| a.is_same_turn(*b));
        let is_second_leading = !is_main_line_new(&first) && (is_first_as_base || is_main_line_new(&second));
        // A move that one side has deleted stays with all that follows it, or goes whole.
        if self.first.is_none() || self.second.is_none() {
            base.clear();
        }
        let mut replies = Vec::new();
        loop {
            let next =
                if is_second_leading { second.first().or(first.first()) } else { first.first().or(second.first()) };
            let Some(&next) = next else { return replies };
            let take =
                |side: &mut Vec<Place<'a>>| Some(side.remove(side.iter().position(|own| own.is_same_turn(next))?));
            let reply = Self { base: take(&mut base), first: take(&mut first), second: take(&mut second) };
            if !reply.is_deleted() {
                replies.push(reply);
            }
        }
    }

    fn notes(self) -> Option<Notes> {
        let none = Notes::default();
        let base = self.base.map_or(&none, |base| &base.node().notes);
        Some(values::notes(base, &self.first?.node().notes, &self.second?.node().notes))
    }
}

/// `base` with the changes that lead to `first` and those that lead to `second`. Where both have changed the same
/// comment it keeps both texts; in other conflicts `first` wins. All three start from the same position.
pub(crate) fn three_way(base: &GameTree, first: &GameTree, second: &GameTree) -> GameTree {
    let mut merged = GameTree::new(*first.start());
    merged.tags = tags(&base.tags, &first.tags, &second.tags);
    let [base, first, second] = [base, first, second].map(|tree| Some(Place::root(tree)));
    let mut pending = vec![(Versions { base, first, second }, NodeId::ROOT)];
    while let Some((versions, id)) = pending.pop() {
        if let Some(notes) = versions.notes() {
            merged[id].notes = notes;
        }
        for reply in versions.replies() {
            let copy = reply.first.or(reply.second).and_then(|place| place.copy_to(&mut merged, id));
            pending.extend(copy.map(|copy| (reply, copy)));
        }
    }
    merged
}

/// All that either has, with the tags of `first`.
pub(crate) fn union(first: &GameTree, second: &GameTree) -> GameTree {
    let mut merged = three_way(&GameTree::new(*first.start()), first, second);
    merged.tags = first.tags.clone();
    merged
}
