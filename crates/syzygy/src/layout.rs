//! The order in which one part of a table lists its positions.

use rookroll_core::{Board, Color, File, Material, Piece, Rank, Role, Square};

use crate::bytes::Cursor;
use crate::error::Fault;
use crate::index::{self, binomial};

pub(crate) const MAX_MEN: usize = 7;

/// A position's number has a digit for each group of men. The first group takes the board's symmetries away; each
/// other is the men of one kind.
pub(crate) struct Layout {
    pub(crate) men: Vec<Piece>,
    groups: Vec<Group>,
    /// How many positions there are.
    pub(crate) size: u64,
}

struct Group {
    men: usize,
    /// What its digit is worth.
    factor: u64,
}

impl Layout {
    /// Reads a file's layouts, by the leading pawn's file and then by the side to move. The two sides share bytes, four
    /// bits each.
    pub(crate) fn read_all(cursor: &mut Cursor<'_>, named: [Material; 2], sides: usize) -> Result<Vec<Self>, Fault> {
        let men: usize = named.iter().flat_map(|side| Role::ALL.map(|role| side.count(role))).sum();
        let sides_with_pawns = named.iter().filter(|side| side.count(Role::Pawn) > 0).count();
        let mut layouts: Vec<Self> = Vec::new();
        for &file in &File::ALL[..if sides_with_pawns > 0 { 4 } else { 1 }] {
            let places = cursor.take(sides_with_pawns.max(1))?;
            let codes = cursor.take(men)?;
            for side in 0..sides {
                let half = |byte: &u8| byte >> (4 * side) & 15;
                let men = codes.iter().map(half).map(piece).collect::<Option<Vec<_>>>().ok_or(Fault::WrongFile)?;
                let material = material(&men);
                if material != named && material != [named[1], named[0]] {
                    return Err(Fault::WrongFile);
                }
                let leader = |men: &[Piece]| Some(men[0]).filter(|man| man.role == Role::Pawn);
                if layouts
                    .first()
                    .is_some_and(|first| first.material() != material || leader(&first.men) != leader(&men))
                {
                    return Err(Fault::Damaged);
                }
                layouts.push(Self::new(men, &Vec::from_iter(places.iter().map(half)), file)?);
            }
        }
        Ok(layouts)
    }

    /// `places` says which digit belongs to the first group, and which to the other side's pawns. The other groups
    /// have the rest in order. `file` is the leading pawn's, if there is one.
    fn new(men: Vec<Piece>, places: &[u8], file: File) -> Result<Self, Fault> {
        let count = |piece: &Piece| men.iter().filter(|&man| man == piece).count();
        let has_pawns = men[0].role == Role::Pawn;
        let leaders = if has_pawns { count(&men[0]) } else { men.iter().filter(|&man| count(man) == 1).count().min(3) };
        let mut groups = vec![Group { men: leaders, factor: 0 }];
        groups.extend(men[leaders..].chunk_by(PartialEq::eq).map(|kind| Group { men: kind.len(), factor: 0 }));

        // Men of a kind stand together in the list, the pawns first and the leaders alone of their kinds.
        let is_sound = men.chunk_by(PartialEq::eq).all(|kind| kind.len() == count(&kind[0]))
            && men.is_sorted_by_key(|man| man.role != Role::Pawn)
            && (has_pawns || men[..leaders].iter().all(|man| count(man) == 1));
        let mut order: Vec<usize> = (places.len()..groups.len()).collect();
        let mut placed: Vec<(usize, usize)> = places.iter().map(|&place| usize::from(place)).zip(0..).collect();
        placed.sort_unstable();
        for (place, group) in placed {
            if !is_sound || place > order.len() {
                return Err(Fault::Damaged);
            }
            order.insert(place, group);
        }

        let mut size = 1;
        for group in order {
            let earlier: usize = groups[..group].iter().map(|group| group.men).sum();
            groups[group].factor = size;
            size *= match group {
                0 if has_pawns => index::pawn_placements(leaders, file, Rank::Eighth),
                0 if leaders == 2 => index::KING_PAIRS,
                0 => index::TRIPLES,
                _ if men[earlier].role == Role::Pawn => binomial(48 - earlier as u64, groups[group].men),
                _ => binomial(64 - earlier as u64, groups[group].men),
            };
        }
        Ok(Self { men, groups, size })
    }

    /// White's and Black's.
    pub(crate) fn material(&self) -> [Material; 2] {
        material(&self.men)
    }

    /// The number of a board that has these men.
    pub(crate) fn number(&self, board: &Board) -> u64 {
        let mut squares = [Square::A1; MAX_MEN];
        let found = self.men.chunk_by(PartialEq::eq).flat_map(|kind| board.pieces(kind[0].color, kind[0].role));
        squares.iter_mut().zip(found).for_each(|(slot, square)| *slot = square);
        let squares = &mut squares[..self.men.len()];

        let mut placed = self.groups[0].men;
        let lead = match placed {
            _ if self.men[0].role == Role::Pawn => index::of_pawns(squares, placed),
            2 => index::of_kings(squares),
            _ => index::of_triple(squares),
        };
        let mut number = lead * self.groups[0].factor;
        for group in &self.groups[1..] {
            let (earlier, own) = squares[..placed + group.men].split_at_mut(placed);
            own.sort_unstable();
            let lowest = if self.men[placed].role == Role::Pawn { Square::A2 } else { Square::A1 };
            for (&square, nth) in own.iter().zip(1..) {
                let taken = earlier.iter().filter(|&&other| other < square).count();
                number += binomial((square.index() - lowest.index() - taken) as u64, nth) * group.factor;
            }
            placed += group.men;
        }
        number
    }
}

/// From 1 for a white pawn to 6 for the king, and 8 more for Black.
fn piece(code: u8) -> Option<Piece> {
    let role = Role::ALL.get(usize::from(code & 7).checked_sub(1)?)?;
    Some(role.of(Color::ALL[usize::from(code >> 3)]))
}

fn material(men: &[Piece]) -> [Material; 2] {
    let mut board = Board::EMPTY;
    for (&man, square) in men.iter().zip(Square::ALL) {
        board.set(square, Some(man));
    }
    Color::ALL.map(|color| board.material(color))
}
