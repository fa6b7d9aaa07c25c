//! A game in a pickle: a flat list of its nodes, as a program may build one that no file could hold.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rookroll_core::Position;
use rookroll_dice::Face;
use rookroll_notation::{GameTree, Glyph, NodeId, Notes};

use super::Game;
use super::edit::add;
use super::record::{all_moves, move_comments_before_variations};
use super::root::parse;
use crate::board::Stack;
use crate::errors::{Finding, argument};
use crate::moves::Move;
use crate::values::{Arg, faces, named, numbers};

/// The comments before a move, after it and after its variation, and its glyphs.
type StoredNotes = (String, String, String, Vec<u8>);

/// The first FEN, Chess960, the dice rule, and for each move the index of its parent, its UCI form and its rolls.
type StoredMoves<Roll> = (String, bool, Option<String>, Vec<(usize, String, Vec<Roll>)>);

/// The moves, the tags, each node's notes, the game's number, and its errors and warnings.
type Stored<Moves> = (Moves, Vec<(String, String)>, Vec<StoredNotes>, Option<u64>, Vec<Finding>, Vec<Finding>);

#[derive(FromPyObject)]
enum AnyMoves {
    /// As version 0.1.0 stored them.
    Json(String),
    List(StoredMoves<Arg<Face>>),
}

fn all_nodes(tree: &GameTree) -> Vec<NodeId> {
    [NodeId::ROOT].into_iter().chain(all_moves(tree)).collect()
}

fn store_moves(tree: &GameTree, nodes: &[NodeId]) -> StoredMoves<u32> {
    let indexes: HashMap<NodeId, usize> = nodes.iter().copied().zip(0..).collect();
    let moves = nodes.iter().filter_map(|&id| {
        Some((indexes[&tree[id].parent()?], tree.uci(id)?.to_string(), numbers(tree[id].rolls().iter().copied())))
    });
    let start = tree.start();
    let rule = start.dice().map(|dice| dice.rule().name().to_owned());
    (start.to_string(), start.is_chess960(), rule, moves.collect())
}

fn load_moves((fen, chess960, rule, moves): StoredMoves<Arg<Face>>) -> PyResult<GameTree> {
    let rule = rule.as_deref().map(named).transpose()?;
    let mut tree = GameTree::new(Stack::read(Some(&fen), chess960, rule)?.position()?);
    let mut nodes = vec![NodeId::ROOT];
    for (parent, uci, rolls) in moves {
        let parent = *nodes.get(parent).ok_or_else(|| argument("this pickle of a game is damaged"))?;
        nodes.push(add(&mut tree, parent, Move::parse(&uci)?, &faces(&rolls))?);
    }
    Ok(tree)
}

#[pymethods]
impl Game {
    fn __getstate__(slf: PyRef<'_, Self>) -> Stored<StoredMoves<u32>> {
        let record = slf.as_super().lock();
        let tree = &record.tree;
        let nodes = all_nodes(tree);
        let tags = tree.tags.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        let notes = nodes.iter().map(|&id| {
            let Notes { before, comment, after, glyphs, .. } = tree[id].notes.clone();
            (before, comment, after, glyphs.iter().map(|glyph| glyph.0).collect())
        });
        (
            store_moves(tree, &nodes),
            tags,
            notes.collect(),
            record.number,
            record.errors.clone(),
            record.warnings.clone(),
        )
    }

    fn __setstate__(slf: PyRef<'_, Self>, state: Stored<AnyMoves>) -> PyResult<()> {
        let (moves, tags, notes, number, errors, warnings) = state;
        let mut tree = match moves {
            AnyMoves::Json(json) => parse(&json)?,
            AnyMoves::List(moves) => load_moves(moves)?,
        };
        tree.tags = tags.into_iter().collect();
        for (id, (before, comment, after, glyphs)) in all_nodes(&tree).into_iter().zip(notes) {
            let notes = &mut tree[id].notes;
            notes.before = before;
            notes.comment = comment;
            notes.after = after;
            notes.glyphs = glyphs.into_iter().map(Glyph).collect();
        }
        move_comments_before_variations(&mut tree);
        let mut record = slf.as_super().lock();
        record.replace_tree(tree);
        record.number = number;
        record.errors = errors;
        record.warnings = warnings;
        Ok(())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> (Bound<'py, PyAny>, Bound<'py, PyTuple>, Stored<StoredMoves<u32>>) {
        (slf.get_type().into_any(), PyTuple::empty(slf.py()), Self::__getstate__(slf.borrow()))
    }
}
