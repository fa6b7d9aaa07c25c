//! Numbering the placements of a table's leading men, once for all the board's symmetries.

use std::sync::LazyLock;

use rookroll_core::{File, Rank, Square};

/// How many ways two kings can stand, and how many any three men.
pub(crate) const KING_PAIRS: u64 = 462;
pub(crate) const TRIPLES: u64 = 31_332;

/// Where the first man stands once the board is turned, those off the long diagonal first.
const TRIANGLE: [Square; 10] = {
    use Square::{A1, B1, B2, C1, C2, C3, D1, D2, D3, D4};
    [B1, C1, D1, C2, D2, D3, A1, B2, C3, D4]
};

/// The ways to choose `k` of `n`.
pub(crate) fn binomial(n: u64, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, chosen| ways * n.saturating_sub(chosen) / (chosen + 1))
}

fn is_on_diagonal(square: Square) -> bool {
    square.file().index() == square.rank().index()
}

fn is_above_diagonal(square: Square) -> bool {
    square.rank().index() > square.file().index()
}

/// Counts the 28 squares below the long diagonal, from b1 to h7.
fn below_diagonal(square: Square) -> u64 {
    let rank = square.rank().index();
    (rank * (15 - rank) / 2 + square.file().index() - rank - 1) as u64
}

/// Turns a board without pawns so that the first man is in the triangle, and the first of the leaders that is off the
/// diagonal is below it.
fn turn(squares: &mut [Square], leaders: usize) {
    let apply = |squares: &mut [Square], map: fn(Square) -> Square| {
        squares.iter_mut().for_each(|square| *square = map(*square));
    };
    if squares[0].file() >= File::E {
        apply(squares, Square::flip_files);
    }
    if squares[0].rank() >= Rank::Fifth {
        apply(squares, Square::flip_ranks);
    }
    if squares[..leaders].iter().copied().find(|&square| !is_on_diagonal(square)).is_some_and(is_above_diagonal) {
        apply(squares, |square| Square::new(File::ALL[square.rank().index()], Rank::ALL[square.file().index()]));
    }
}

/// Turns the board, and numbers the first two men, which are the kings.
pub(crate) fn of_kings(squares: &mut [Square]) -> u64 {
    static PAIRS: LazyLock<[[u16; 64]; 64]> = LazyLock::new(|| {
        let mut pairs: Vec<_> = TRIANGLE.iter().flat_map(|&first| Square::ALL.map(|second| (first, second))).collect();
        pairs.retain(|&(first, second)| {
            first.distance(second) > 1 && !(is_on_diagonal(first) && is_above_diagonal(second))
        });
        pairs.sort_by_key(|&(first, second)| is_on_diagonal(first) && is_on_diagonal(second));
        let mut numbers = [[0; 64]; 64];
        for ((first, second), number) in pairs.into_iter().zip(0..) {
            numbers[first.index()][second.index()] = number;
        }
        numbers
    });
    turn(squares, 2);
    PAIRS[squares[0].index()][squares[1].index()].into()
}

/// Turns the board, and numbers the first three men. The more of them are on the diagonal, the higher the number.
pub(crate) fn of_triple(squares: &mut [Square]) -> u64 {
    turn(squares, 3);
    let [first, second, third] = [squares[0], squares[1], squares[2]];
    // A later man cannot be on an earlier one's square, so those are not counted.
    let before_second = u64::from(first < second);
    let before_third = u64::from(first < third) + u64::from(second < third);
    let rank = |square: Square| square.rank() as u64;
    let mut start = 0;
    if let Some(place) = TRIANGLE[..6].iter().position(|&square| square == first) {
        return (place as u64 * 63 + second as u64 - before_second) * 62 + third as u64 - before_third;
    }
    start += 6 * 63 * 62;
    if !is_on_diagonal(second) {
        return start + (rank(first) * 28 + below_diagonal(second)) * 62 + third as u64 - before_third;
    }
    start += 4 * 28 * 62;
    let pair = rank(first) * 7 + rank(second) - before_second;
    if !is_on_diagonal(third) {
        return start + pair * 28 + below_diagonal(third);
    }
    start += 4 * 7 * 28;
    start + pair * 6 + rank(third) - before_third
}

/// How far a file is from the nearer edge. A table with pawns has a part for each of the four.
pub(crate) fn edge_distance(file: File) -> usize {
    file.index().min(7 - file.index())
}

/// Counts a pawn's 48 squares down from a2, h2, a3 and so on, to e7. The pawn with the highest count leads.
pub(crate) fn pawn_order(square: Square) -> u64 {
    let passed = 6 * edge_distance(square.file()) + square.rank().index() - 1;
    (47 - 2 * passed - usize::from(square.file() >= File::E)) as u64
}

/// How many ways `count` pawns can stand with their leader on this file, short of that rank.
pub(crate) fn pawn_placements(count: usize, file: File, short_of: Rank) -> u64 {
    Rank::ALL[1..short_of.index()].iter().map(|&rank| binomial(pawn_order(Square::new(file, rank)), count - 1)).sum()
}

/// Flips the board so that the leader is on the queenside, and numbers the first `count` men, which are pawns.
pub(crate) fn of_pawns(squares: &mut [Square], count: usize) -> u64 {
    squares[..count].sort_unstable_by_key(|&square| pawn_order(square));
    if squares[count - 1].file() >= File::E {
        squares.iter_mut().for_each(|square| *square = square.flip_files());
        squares[..count - 1].sort_unstable_by_key(|&square| pawn_order(square));
    }
    let leader = squares[count - 1];
    let followers = squares[..count - 1].iter().zip(1..).map(|(&square, nth)| binomial(pawn_order(square), nth));
    pawn_placements(count, leader.file(), leader.rank()) + followers.sum::<u64>()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The numbers of all placements of so many men that `number` accepts.
    fn numbers(men: u32, number: impl Fn(&mut [Square]) -> Option<u64>) -> Vec<u64> {
        let mut found = BTreeSet::new();
        for code in 0..64_usize.pow(men) {
            let mut squares: Vec<_> = (0..men).map(|man| Square::ALL[code >> (6 * man) & 63]).collect();
            if BTreeSet::from_iter(&squares).len() == squares.len() {
                found.extend(number(&mut squares));
            }
        }
        found.into_iter().collect()
    }

    #[test]
    fn every_number_is_used_and_none_is_too_high() {
        let kings = numbers(2, |squares| (squares[0].distance(squares[1]) > 1).then(|| of_kings(squares)));
        assert_eq!(kings, Vec::from_iter(0..KING_PAIRS));
        assert_eq!(numbers(3, |squares| Some(of_triple(squares))), Vec::from_iter(0..TRIPLES));
        let pawns = numbers(3, |squares| {
            let are_pawns = squares.iter().all(|square| (8..56).contains(&square.index()));
            let edge = squares.iter().map(|square| edge_distance(square.file())).min();
            (are_pawns && edge == Some(2)).then(|| of_pawns(squares, 3))
        });
        // Where the leader has a twin on the other wing, both ways round have a number.
        assert_eq!(pawns, Vec::from_iter(0..pawn_placements(3, File::C, Rank::Eighth)));
    }
}
