//! Edits that were never saved. Each was named by a hash of the game that it was made on.

use std::collections::{BTreeMap, BTreeSet};

use rookroll_notation::GameTree;

use super::{Texts, of_kind};
use crate::game::first_tree;
use crate::merge;

pub(super) struct Drafts<'a> {
    texts: BTreeMap<&'a str, &'a [u8]>,
    claimed: BTreeSet<String>,
}

/// FNV-1a, as that release had it.
fn draft_id(pgn: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("x{:016x}", pgn.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

impl<'a> Drafts<'a> {
    pub(super) fn new(texts: &'a Texts) -> Self {
        Self { texts: of_kind(texts, ".draft").collect(), claimed: BTreeSet::new() }
    }

    /// The game with the edits of its draft, if it has one. `file` is the game's own file.
    pub(super) fn claim(&mut self, game: &GameTree, file: Option<&[u8]>) -> Option<GameTree> {
        if self.texts.is_empty() {
            return None;
        }
        let exact = self.take(game.to_string().as_bytes(), game).or_else(|| self.take(file?, game));
        exact.or_else(|| {
            // The server read a file in Windows-1252 as broken UTF-8, and its draft has the broken letters too.
            let broken: GameTree = String::from_utf8_lossy(file?).parse().ok()?;
            let draft = self.take(broken.to_string().as_bytes(), game)?;
            Some(merge::three_way(&broken.to_string().parse().ok()?, &game.to_string().parse().ok()?, &draft))
        })
    }

    pub(super) fn unclaimed(&self) -> impl Iterator<Item = &[u8]> {
        self.texts.iter().filter(|(id, _)| !self.claimed.contains(**id)).map(|(_, text)| *text)
    }

    fn take(&mut self, pgn: &[u8], game: &GameTree) -> Option<GameTree> {
        let id = draft_id(pgn);
        let draft = first_tree(self.texts.get(&*id)?).filter(|draft| draft.start() == game.start())?;
        self.claimed.insert(id);
        Some(draft)
    }
}
