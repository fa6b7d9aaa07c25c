//! One file: the results (`.rtbw`) or the distances (`.rtbz`) of one ending.

use std::ops::Range;

use rookroll_core::{Board, Chess, Color, Material, Position, Role};

use crate::bytes::{Cursor, nth_u16};
use crate::error::Fault;
use crate::layout::Layout;
use crate::pairs::Pairs;
use crate::{Wdl, index};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Wdl,
    Dtz,
}

impl Kind {
    pub(crate) fn extension(self) -> &'static str {
        if self == Self::Wdl { "rtbw" } else { "rtbz" }
    }

    fn magic(self) -> [u8; 4] {
        if self == Self::Wdl { [0x71, 0xe8, 0x23, 0x5d] } else { [0xd7, 0x66, 0x0c, 0xa5] }
    }
}

// A part's flags. All but the last are for distances only.
const BLACK_TO_MOVE: u8 = 1;
const MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAPS: u8 = 16;
const CONSTANT: u8 = 128;

const CHECKSUM_BYTES: u64 = 16;

/// What a file's header says. The file's bytes are kept apart, and given to each look-up.
pub(crate) struct Table {
    /// White's and Black's, as the file has them.
    material: [Material; 2],
    /// For how many sides to move it has parts.
    sides: usize,
    /// By the leading pawn's file, then by the side to move.
    parts: Vec<Part>,
}

struct Part {
    layout: Layout,
    flags: u8,
    values: Values,
    /// From stored values to distances: for a win, a loss, a cursed win and a blessed loss.
    maps: [Range<usize>; 4],
}

enum Values {
    Constant(usize),
    Compressed(Pairs),
}

impl Table {
    /// `named` is the material that the file's name gives. Each side has one king, and all fit in a [`Layout`].
    pub(crate) fn read(file: &[u8], kind: Kind, named: [Material; 2]) -> Result<Self, Fault> {
        let mut cursor = Cursor::new(file);
        if cursor.array()? != kind.magic() {
            return Err(Fault::WrongFile);
        }
        cursor.u8()?;
        let sides = if kind == Kind::Wdl && named[0] != named[1] { 2 } else { 1 };
        let layouts = Layout::read_all(&mut cursor, named, sides)?;
        let material = layouts[0].material();
        cursor.align(2)?;
        let mut parts = Vec::new();
        for layout in layouts {
            let flags = cursor.u8()?;
            let values = match flags & CONSTANT {
                0 => Values::Compressed(Pairs::read(&mut cursor, file)?),
                _ => Values::Constant(cursor.u8().map(|value| if kind == Kind::Wdl { value.into() } else { 0 })?),
            };
            parts.push(Part { layout, flags, values, maps: Default::default() });
        }
        if kind == Kind::Dtz {
            parts.iter_mut().try_for_each(|part| part.read_maps(&mut cursor))?;
            cursor.align(2)?;
        }
        let mut compressed: Vec<(&mut Pairs, u64)> = parts.iter_mut().filter_map(Part::compressed).collect();
        compressed.iter_mut().try_for_each(|(pairs, size)| pairs.place_signposts(&mut cursor, *size))?;
        compressed.iter_mut().try_for_each(|(pairs, _)| pairs.place_block_lengths(&mut cursor))?;
        compressed.iter_mut().try_for_each(|(pairs, _)| pairs.place_blocks(&mut cursor))?;
        cursor.align(64)?;
        cursor.skip(CHECKSUM_BYTES)?;
        if file.len() as u64 % 64 != CHECKSUM_BYTES {
            return Err(Fault::Damaged);
        }
        Ok(Self { material, sides, parts })
    }

    /// The stored result. Where a capture is as good, it may be any that is no better than the true one.
    pub(crate) fn wdl(&self, file: &[u8], position: &Chess) -> Result<Wdl, Fault> {
        let (board, turn) = self.as_stored(position);
        let value = self.part(&board, turn).value(file, &board);
        value.and_then(|value| Wdl::ALL.get(value).copied()).ok_or(Fault::Damaged)
    }

    /// The distance of a position with this result, or `None` if the table has only the other side to move.
    pub(crate) fn dtz(&self, file: &[u8], position: &Chess, wdl: Wdl) -> Result<Option<i32>, Fault> {
        let (board, turn) = self.as_stored(position);
        let part = self.part(&board, turn);
        if part.flags & BLACK_TO_MOVE != turn as u8 && self.material[0] != self.material[1] {
            return Ok(None);
        }
        let (map, in_plies) = match wdl {
            Wdl::Win => (0, part.flags & WINS_IN_PLIES != 0),
            Wdl::Loss => (1, part.flags & LOSSES_IN_PLIES != 0),
            Wdl::CursedWin => (2, false),
            Wdl::BlessedLoss | Wdl::Draw => (3, false),
        };
        let map = &file[part.maps[map].clone()];
        let value = part.value(file, &board).and_then(|value| match (part.flags & MAPPED, part.flags & WIDE_MAPS) {
            (0, _) => Some(value as i32),
            (_, 0) => map.get(value).map(|&mapped| mapped.into()),
            _ => nth_u16(map, value).map(i32::from),
        });
        let plies = value.ok_or(Fault::Damaged)? * if in_plies { 1 } else { 2 };
        Ok(Some(wdl.zeroing_distance() + wdl.sign() * plies))
    }

    /// A file has one side as White. Where the sides are alike, it has only White to move.
    fn as_stored(&self, position: &Chess) -> (Board, Color) {
        let board = position.board();
        let is_swapped = if self.material[0] == self.material[1] {
            position.turn() == Color::Black
        } else {
            board.material(Color::White) != self.material[0]
        };
        if is_swapped { (board.mirror(), !position.turn()) } else { (*board, position.turn()) }
    }

    fn part(&self, board: &Board, turn: Color) -> &Part {
        let leading_pawns = board.pieces(self.parts[0].layout.men[0].color, Role::Pawn);
        let file = leading_pawns.into_iter().map(|square| index::edge_distance(square.file())).min().unwrap_or(0);
        &self.parts[file * self.sides + turn.index() % self.sides]
    }
}

impl Part {
    fn compressed(&mut self) -> Option<(&mut Pairs, u64)> {
        match &mut self.values {
            Values::Constant(_) => None,
            Values::Compressed(pairs) => Some((pairs, self.layout.size)),
        }
    }

    fn read_maps(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Fault> {
        for map in self.maps.iter_mut().filter(|_| self.flags & MAPPED != 0) {
            let length = if self.flags & WIDE_MAPS == 0 {
                cursor.u8()?.into()
            } else {
                cursor.align(2)?;
                2 * u64::from(cursor.u16()?)
            };
            *map = cursor.skip(length)?;
        }
        Ok(())
    }

    fn value(&self, file: &[u8], board: &Board) -> Option<usize> {
        match &self.values {
            Values::Constant(value) => Some(*value),
            Values::Compressed(pairs) => pairs.value(file, self.layout.number(board)),
        }
    }
}
