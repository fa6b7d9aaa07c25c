//! Notes round the moves that were played, whatever line the board has put first.

use rookroll_notation::{GameTree, NodeId};

use super::Place;

/// The board's lines and notes, with the record's main line and result.
pub(crate) fn onto_played_line(record: &GameTree, board: &GameTree) -> GameTree {
    let mut tree = GameTree::new(*record.start());
    tree.tags = board.tags.clone();
    for name in ["Result", "Termination", "PlyCount", "PendingRoll"] {
        match record.tags.get(name) {
            Some(value) => tree.tags.set(name, value),
            None => drop(tree.tags.remove(name)),
        }
    }
    tree[NodeId::ROOT].notes = board[NodeId::ROOT].notes.clone();
    let mut end = NodeId::ROOT;
    let mut on_board = Some(Place::root(board));
    for played in record.main_line().map(|id| Place { tree: record, id }) {
        let mut others: Vec<Place<'_>> = on_board.into_iter().flat_map(Place::replies).collect();
        on_board = others.iter().position(|other| other.is_same_turn(played)).map(|index| others.remove(index));
        let parent = end;
        // Only a null move fails, in a record that was read leniently. It then stays as it is.
        let Some(copy) = played.copy_to(&mut tree, parent) else { return board.clone() };
        end = copy;
        if let Some(place) = on_board {
            tree[end].notes = place.node().notes.clone();
        }
        copy_lines(&mut tree, parent, others);
    }
    if let Some(last) = on_board.filter(|last| last.node().next().is_some()) {
        add_sequel(&mut tree, end, last);
    }
    tree
}

/// What follows the end of the game is a variation that repeats the last move, or a comment if there is no move.
fn add_sequel(tree: &mut GameTree, end: NodeId, last: Place<'_>) {
    match tree[end].parent().and_then(|parent| last.copy_to(tree, parent)) {
        Some(twin) => {
            tree[twin].notes = Default::default();
            copy_lines(tree, twin, last.replies().collect());
        }
        None => {
            let mut lines = GameTree::new(*tree.start());
            copy_lines(&mut lines, NodeId::ROOT, last.replies().collect());
            let pgn = lines.to_string();
            let moves = pgn.split_once("\n\n").map_or(&*pgn, |(_, moves)| moves).trim_end_matches(['*', ' ', '\n']);
            tree[end].notes.add_comment(&moves.replace('{', "(").replace('}', ")").replace('%', ""));
        }
    }
}

fn copy_lines(tree: &mut GameTree, parent: NodeId, lines: Vec<Place<'_>>) {
    let mut pending = vec![(parent, lines)];
    while let Some((parent, places)) = pending.pop() {
        for place in places {
            pending.extend(place.copy_to(tree, parent).map(|copy| (copy, place.replies().collect())));
        }
    }
}
