//! Training data: positions with their scores and results, 32 bytes each.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use rookroll_core::{Bitboard, Board, Chess, Position, Role, Square};

/// A position as the side to move sees it: with its own pieces white, and at the bottom.
///
/// | bytes | what they hold, least significant first |
/// |---|---|
/// | 0-7 | the occupied squares |
/// | 8-23 | four bits for each man, in the order of the squares: its role, plus 8 if it is the opponent's |
/// | 24-25 | the search's score, in centipawns |
/// | 26-27 | the TD(λ) return, in 65,535ths of a point |
/// | 28 | the game's result in half points, or 255 if there is none |
/// | 29-31 | zero |
pub(super) type Record = [u8; SIZE];

pub(super) const SIZE: usize = 32;
const NO_RESULT: u8 = 255;

/// What is known of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Label {
    pub(super) score: i16,
    /// The expected points by the later searches of the game and its result, the nearer the weightier.
    pub(super) td_return: f32,
    pub(super) result: Option<f32>,
}

/// The position must have at most 32 men.
#[inline(always)]
pub(super) fn pack(position: &Chess, label: Label) -> Record {
    let board = position.board();
    let us = position.turn();
    let flip = us.pick(0, 56);
    let occupied = us.pick(board.occupied().0, board.occupied().0.swap_bytes());
    let mut men = 0u128;
    for (index, square) in Bitboard(occupied).into_iter().enumerate() {
        let square = Square::ALL[square.index() ^ flip];
        let role = board.role_at(square).map_or(0, Role::index);
        let is_theirs = board.by_color(!us).contains(square);
        men |= (role as u128 + 8 * u128::from(is_theirs)) << (4 * index);
    }
    let mut record = [0; SIZE];
    record[..8].copy_from_slice(&occupied.to_le_bytes());
    record[8..24].copy_from_slice(&men.to_le_bytes());
    record[24..26].copy_from_slice(&label.score.to_le_bytes());
    record[26..28].copy_from_slice(&((label.td_return * 65_535.0 + 0.5) as u16).to_le_bytes());
    record[28] = label.result.map_or(NO_RESULT, |points| (2.0 * points) as u8);
    record
}

#[inline(always)]
pub(super) fn board(record: &Record) -> Board {
    let occupied = Bitboard(u64::from_le_bytes(record.as_chunks().0[0]));
    let mut by_role = [Bitboard::EMPTY; 6];
    let mut by_color = [Bitboard::EMPTY; 2];
    for (square, index) in occupied.into_iter().zip(0..32) {
        let bits = usize::from(record[8 + index / 2] >> (4 * (index % 2)));
        by_role[(bits & 7).min(5)] |= square;
        by_color[bits >> 3 & 1] |= square;
    }
    Board::from_sets(by_role, by_color).unwrap_or(Board::EMPTY)
}

#[inline(always)]
pub(super) fn label(record: &Record) -> Label {
    Label {
        score: i16::from_le_bytes([record[24], record[25]]),
        td_return: f32::from(u16::from_le_bytes([record[26], record[27]])) / 65_535.0,
        result: (record[28] != NO_RESULT).then(|| f32::from(record[28]) / 2.0),
    }
}

/// The bytes of a file's whole records. Another process may be adding to it.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    bytes.truncate(bytes.len() / SIZE * SIZE);
    Ok(bytes)
}

/// A file that grows by whole records.
pub(super) struct Appender {
    file: File,
    /// How many it holds.
    pub(super) count: u64,
}

impl Appender {
    /// Opens or makes the file, and drops the part of a record that a stopped run may have left.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let open = || -> std::io::Result<Self> {
            fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
            let file = File::options().write(true).create(true).truncate(false).open(path)?;
            let count = file.metadata()?.len() / SIZE as u64;
            file.set_len(count * SIZE as u64)?;
            Ok(Self { file: File::options().append(true).open(path)?, count })
        };
        open().with_context(|| format!("cannot write {}", path.display()))
    }

    pub(super) fn append(&mut self, records: &[Record]) -> Result<()> {
        self.file.write_all(records.as_flattened()).context("cannot add to the data file")?;
        self.count += records.len() as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_is_the_movers_view() {
        let known = Label { score: -35, td_return: 0.2, result: Some(0.5) };
        let white: Chess = "4k3/pp6/8/8/8/5N2/8/R3K3 w - -".parse().unwrap();
        let black: Chess = "r3k3/8/5n2/8/8/8/PP6/4K3 b - -".parse().unwrap();
        let record = pack(&black, known);
        assert_eq!((board(&record), label(&record)), (*white.board(), known));
        assert_eq!(board(&pack(&Chess::new(), known)), Board::START);
    }

    #[test]
    fn half_a_record_is_dropped() {
        let path = std::env::temp_dir().join(format!("rookroll-records-{}", std::process::id()));
        fs::write(&path, [1; SIZE + 5]).unwrap();
        Appender::open(&path).unwrap().append(&[[2; SIZE]]).unwrap();
        assert_eq!(read(&path).unwrap(), [[1; SIZE], [2; SIZE]].as_flattened());
        fs::remove_file(path).unwrap();
    }
}
