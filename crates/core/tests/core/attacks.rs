use std::io::{self, Write};

use rookroll_core::cpu::{Cpu, Task, on_every_path};
use rookroll_core::{Bitboard, Square, attacks};

fn walk(from: Square, steps: [(i8, i8); 4], occupied: Bitboard) -> Bitboard {
    let mut reached = Bitboard::EMPTY;
    for (files, ranks) in steps {
        let mut at = from;
        while let Some(next) = at.offset(files, ranks) {
            reached |= next;
            at = next;
            if occupied.contains(next) {
                break;
            }
        }
    }
    reached
}

fn subsets(mask: Bitboard) -> impl Iterator<Item = Bitboard> {
    std::iter::successors(Some(mask), move |set| set.any().then(|| Bitboard(set.0.wrapping_sub(1)) & mask))
}

struct EveryOccupancy;

impl Task for EveryOccupancy {
    type Output = ();

    fn run<C: Cpu>(self, cpu: C) {
        for square in Square::ALL {
            for set in subsets(attacks::rook_rays(square)) {
                let expected = walk(square, [(1, 0), (-1, 0), (0, 1), (0, -1)], set);
                assert_eq!(cpu.rook_attacks(square, set | !attacks::rook_rays(square)), expected, "{}", C::NAME);
            }
            for set in subsets(attacks::bishop_rays(square)) {
                let expected = walk(square, [(1, 1), (-1, 1), (1, -1), (-1, -1)], set);
                assert_eq!(cpu.bishop_attacks(square, set | !attacks::bishop_rays(square)), expected, "{}", C::NAME);
            }
        }
    }
}

#[test]
fn sliders_match_a_walk_on_every_path() {
    if on_every_path(|| EveryOccupancy).count() == 1 {
        // The test harness would hide `eprintln!`.
        writeln!(io::stderr(), "note: this CPU has only the portable path, so no test here has compared two paths")
            .unwrap();
    }
}

#[test]
fn lines_and_betweens() {
    assert_eq!(attacks::between(Square::B2, Square::E5), Bitboard::from(Square::C3) | Square::D4);
    assert_eq!(attacks::between(Square::B2, Square::C4), Bitboard::EMPTY);
    assert_eq!(attacks::line(Square::C3, Square::C5), Bitboard::from(Square::C1.file()));
}
