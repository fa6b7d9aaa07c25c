//! The loose rules against the strict ones, and on boards that those refuse.

use std::collections::BTreeSet;

use rookroll_core::{Chess, Color, Position, Setup, Square};
use rookroll_loose::{Defect, Loose, defects, lacks_mating_material, pin_line, shape};

fn setup(fen: &str) -> Setup {
    fen.parse().unwrap()
}

fn legal(position: &impl Position) -> BTreeSet<String> {
    position.legal_moves().iter().map(|&mv| position.uci(mv).to_string()).collect()
}

#[test]
fn a_valid_position_has_the_same_rules() {
    for number in (0..960).step_by(37) {
        let mut chess = Chess::chess960(number).unwrap();
        for _ in 0..200 {
            let setup = chess.to_setup();
            let loose = Loose::from_setup(&setup).unwrap();
            assert_eq!(legal(&loose), legal(&chess), "{chess}");
            assert_eq!(loose.outcome(), chess.outcome(), "{chess}");
            assert_eq!(defects(&setup).next(), None, "{chess}");
            for mv in loose.pseudo_legal_moves() {
                assert_eq!(loose.is_legal(mv), chess.is_legal(mv), "{chess}");
                assert_eq!(shape::is_capture(&setup, chess.uci(mv)), chess.is_capture(mv));
                assert_eq!(shape::castling_side(&setup, chess.uci(mv)), mv.castling_side());
            }
            let moves = chess.legal_moves();
            let Some(&mv) = moves.get(chess.key() as usize % moves.len().max(1)) else { break };
            chess.play_unchecked(mv);
        }
    }
}

#[test]
fn a_king_may_be_missing_or_taken() {
    let alone = Loose::from_setup(&setup("8/8/8/8/8/8/8/K7 w KQ e6")).unwrap();
    assert_eq!(legal(&alone).len(), 3);
    let exposed = Loose::from_setup(&setup("4k3/8/8/8/8/8/8/K3R3 w - -")).unwrap();
    assert!(legal(&exposed).contains("e1e8"));
}

#[test]
fn defects_are_named() {
    let cases = [
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", Defect::TooManyPawns(Color::White)),
        ("4k3/8/8/8/8/8/8/4K3 w K -", Defect::CastlingRights),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", Defect::EnPassant),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", Defect::OpponentInCheck),
        ("4k3/8/8/8/r2K3r/8/8/8 w - -", Defect::ImpossibleCheck),
        ("4k3/8/8/p7/3K3r/8/8/8 w - a6", Defect::ImpossibleCheck),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", Defect::PawnOnBackRank),
    ];
    for (fen, defect) in cases {
        assert_eq!(defects(&setup(fen)).collect::<Vec<_>>(), [defect], "{fen}");
    }
}

#[test]
fn an_empty_square_can_be_pinned() {
    let board = setup("4k3/8/8/8/8/8/8/r3K3 w - -").board;
    assert_eq!(pin_line(&board, Color::White, Square::C1).map(|line| line.len()), Some(8));
    assert_eq!(pin_line(&board, Color::White, Square::F1), None);
}

#[test]
fn a_lone_minor_piece_needs_the_opponents_men() {
    for (pieces, lacks) in [("qN2K3", true), ("rN2K3", false), ("rB2K3", true), ("bB2K3", false), ("NN2K3", false)] {
        let board = setup(&format!("4k3/8/8/8/8/8/8/{pieces} w - -")).board;
        assert_eq!(lacks_mating_material(&board, Color::White), lacks, "{pieces}");
    }
}
