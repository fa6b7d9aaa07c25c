//! Finding the kept copy of a game, by the keys of its fingerprint.

use std::ops::ControlFlow;

use rookroll_notation::GameTree;
use rookroll_query::Fingerprint;

use crate::entry::Entry;
use crate::game::{goes_further, tree_of};
use crate::store::{Order, Table};
use crate::{Error, Game, GameId, Incoming, Library};

/// Only so many records under one key are looked at, so that a file of look-alikes takes no longer than another.
const MOST_LOOKED_AT: usize = 64;
/// With more games than this that might be a live one's copy, the tags tell nothing, and none is taken for it.
const MOST_OF_A_PAIRING: usize = 8;

/// A twin's key is `GROUP/OCCASION/ID`. This is the group of the games with the same players and moves.
fn line_group(game: &Incoming) -> String {
    format!("{:016x}/", game.fingerprint.line_key())
}

/// The group of the games of two players on one day. With `is_finished` it is only the live or the finished ones.
fn pairing_group(game: &Incoming, is_finished: Option<bool>) -> Option<String> {
    let kind = is_finished.map_or("", |is_finished| if is_finished { "over/" } else { "live/" });
    game.fingerprint.pairing_key().map(|key| format!("{key:016x}-{kind}"))
}

/// What is unknown is empty.
fn occasion(game: &Incoming) -> String {
    game.fingerprint.occasion_key().map(|part| if part == 0 { String::new() } else { format!("{part:x}") }).join(".")
}

fn may_agree(occasion: &str, other: &str) -> bool {
    occasion.split('.').zip(other.split('.')).all(|(own, other)| own == other || own.is_empty() || other.is_empty())
}

fn is_finished(game: &Incoming) -> bool {
    game.row.result != "*"
}

impl Library {
    /// The id of a game's kept copy, which may have more or fewer moves if one of the two is unfinished.
    pub fn find(&self, game: &GameTree) -> Result<Option<GameId>, Error> {
        let game = Incoming::of_tree(game)?;
        self.snapshot(|| Ok(self.twin(&game)?.map(|kept| kept.id)))
    }

    pub(crate) fn twin(&self, game: &Incoming) -> Result<Option<Game>, Error> {
        let occasion = occasion(game);
        let line = line_group(game);
        let mut candidates = self.candidates(&format!("{line}{occasion}/"), &occasion)?;
        if candidates.is_empty() {
            candidates = self.candidates(&line, &occasion)?;
        }
        // A finished game with other moves can only be a later copy of a live one.
        if let Some(pairing) = pairing_group(game, is_finished(game).then_some(false)) {
            let others = self.candidates(&pairing, &occasion)?;
            if others.len() <= MOST_OF_A_PAIRING {
                candidates.extend(others);
            }
        }
        let mut twin = None;
        for id in candidates {
            let kept = self.game(id)?;
            if kept.is_written_as(&game.pgn) {
                return Ok(Some(kept));
            }
            if twin.is_none() && is_copy_of(game, &kept) {
                twin = Some(kept);
            }
        }
        Ok(twin)
    }

    /// Gives the keys, without the id.
    pub(crate) fn add_twins(&self, id: GameId, game: &Incoming) -> Result<Vec<String>, Error> {
        let occasion = occasion(game);
        let groups = [line_group(game)].into_iter().chain(pairing_group(game, Some(is_finished(game))));
        let keys: Vec<String> = groups.map(|group| format!("{group}{occasion}/")).collect();
        keys.iter().try_for_each(|key| self.store.set(Table::Twins, &format!("{key}{id}"), Some("")))?;
        Ok(keys)
    }

    pub(crate) fn remove_twins(&self, id: GameId, entry: &Entry) -> Result<(), Error> {
        entry.twin_keys.iter().try_for_each(|key| self.store.set(Table::Twins, &format!("{key}{id}"), None))
    }

    fn candidates(&self, prefix: &str, occasion: &str) -> Result<Vec<GameId>, Error> {
        let mut ids = Vec::new();
        let mut looked_at = 0;
        self.store.scan(Table::Twins, prefix, Order::Rising, &mut |key, _| {
            let mut parts = key.rsplit('/');
            let id = parts.next().and_then(|id| id.parse::<GameId>().ok());
            ids.extend(id.filter(|_| parts.next().is_some_and(|other| may_agree(occasion, other))));
            looked_at += 1;
            if looked_at < MOST_LOOKED_AT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(ids)
    }
}

fn is_copy_of(game: &Incoming, kept: &Game) -> bool {
    if !Fingerprint::of_pgn(&kept.pgn).is_some_and(|own| own.is_same_game(&game.fingerprint)) {
        return false;
    }
    let copy = tree_of(&game.pgn);
    let record = kept.record();
    let mut rolls = copy.main_line().zip(record.main_line()).filter_map(|(a, b)| copy.dice(a).zip(record.dice(b)));
    // Only its players add moves to a game that was played here. A copy that went on elsewhere is another game.
    let is_taken_over = kept.is_played && goes_further(&copy, &record);
    copy.start() == record.start() && rolls.all(|(a, b)| a == b) && !is_taken_over
}
