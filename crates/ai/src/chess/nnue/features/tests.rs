use rookroll_core::cpu::Portable;

use super::layout::{NEXT_THREAT, PLIGHT, SCREEN, X_RAY};
use super::*;

/// White's features from `first` up to `end`, each counted from `first`.
fn of_white(board: &str, first: usize, end: usize) -> Vec<usize> {
    let board: Board = board.parse().unwrap();
    let [white, _] = Features::of(Portable, &board, Color::Black, &Planes::of(&board));
    white
        .as_slice()
        .iter()
        .map(|&feature| usize::from(feature))
        .filter(|f| (first..end).contains(f))
        .map(|f| f - first)
        .collect()
}

#[test]
fn a_trapped_bishop_has_no_escape() {
    let escapes = |board| of_white(board, PLIGHT, NEXT_THREAT).iter().map(|plight| plight / 12 % 3).collect::<Vec<_>>();
    assert_eq!(escapes("7k/8/8/8/8/1P6/b1P5/R6K"), [0]);
    assert_eq!(escapes("7k/8/8/8/8/8/b1P5/R6K"), [2]);
}

#[test]
fn a_fork_counts_only_from_a_safe_square() {
    let checks = |board| of_white(board, NEXT_THREAT, X_RAY).iter().any(|threat| threat & 2 != 0);
    assert!(checks("r3k3/8/8/3N4/8/8/8/4K3"));
    assert!(!checks("r2bk3/8/8/3N4/8/8/8/4K3"));
}

#[test]
fn an_x_ray_passes_one_man_of_either_side() {
    let pins = |board| of_white(board, X_RAY, SCREEN).iter().map(|x_ray| x_ray & 2 != 0).collect::<Vec<_>>();
    assert_eq!(pins("4k3/8/4n3/8/8/8/8/4RK2"), [true]);
    assert_eq!(pins("4k3/8/4N3/8/8/8/8/4RK2"), [false]);
    assert_eq!(pins("4k3/4p3/4N3/8/8/8/8/4RK2").len(), 0);
}

#[test]
fn any_board_gives_features_that_the_network_has() {
    for seed in 0..5_000 {
        let mut board = Board::EMPTY;
        for man in 0..seed % 80 {
            let bits = crate::math::scramble(100 * seed + man) as usize;
            board.set(Square::ALL[8 + bits % 48], Some(Role::ALL[bits / 48 % 5].of(Color::ALL[bits / 240 % 2])));
        }
        board.set(Square::ALL[seed as usize % 8], Some(Role::King.of(Color::White)));
        board.set(Square::ALL[16 + seed as usize % 47], Some(Role::King.of(Color::Black)));
        for side in Features::of(Portable, &board, Color::White, &Planes::of(&board)) {
            assert!(side.as_slice().iter().all(|&feature| usize::from(feature) < COUNT), "{board}");
        }
    }
}
