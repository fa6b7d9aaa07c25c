use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::perft::perft;
use rookroll_core::{Bitboard, Chess, Color, Material, Position, Role, SetupError, Square, UnpackError};

use crate::chess;

/// Of random games, half of them Chess960, that castle and capture en passant when they can.
fn random_positions() -> Vec<Chess> {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut positions = Vec::new();
    for round in 0..40 {
        let mut position = if round % 2 == 0 { Chess::new() } else { Chess::chess960(round * 23).unwrap() };
        for _ in 0..120 {
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            let rare = moves.iter().find(|mv| mv.is_castle() || mv.is_en_passant());
            position = position.after_unchecked(*rare.unwrap_or(&moves[rng.random_range(0..moves.len())]));
            positions.push(position);
        }
    }
    positions
}

#[test]
fn questions_about_a_move_agree_with_playing_it() {
    for position in random_positions() {
        for mv in position.legal_moves() {
            let next = position.after_unchecked(mv);
            let lost = position.board().occupied().len() - next.board().occupied().len();
            assert_eq!(position.is_capture(mv), lost == 1, "{position} {mv:?}");
            assert_eq!(position.is_zeroing(mv), next.halfmove_clock() == 0, "{position} {mv:?}");
            let attacked = next.board().attacked_by(position.turn());
            assert_eq!(position.gives_check(mv), attacked.contains(next.king(next.turn())), "{position} {mv:?}");
        }
    }
}

#[test]
fn a_pinned_piece_is_one_whose_removal_uncovers_the_king() {
    for position in random_positions() {
        for color in Color::ALL {
            let king = position.king(color);
            let uncovers = |&square: &Square| {
                let mut board = *position.board();
                board.set(square, None);
                board.attackers(king, !color) != position.board().attackers(king, !color)
            };
            let expected: Bitboard = (position.board().by_color(color) - king).into_iter().filter(uncovers).collect();
            assert_eq!(position.pinned(color), expected, "{position}");
        }
    }
}

#[test]
fn mirrored_and_flipped_positions_play_alike() {
    for position in random_positions() {
        let mirrored = position.mirror();
        assert_eq!(mirrored.mirror(), position);
        assert_eq!(perft(&mirrored, 2), perft(&position, 2), "{position}");
        assert_eq!(mirrored.board().material(Color::Black), position.board().material(Color::White));
        if position.castling_rooks().is_empty() {
            assert_eq!(position.flip_files().flip_files(), position);
            assert_eq!(perft(&position.flip_files(), 2), perft(&position, 2), "{position}");
        }
    }
}

#[test]
fn material_reads_and_writes_its_letters() {
    let material = chess("4k3/8/8/8/8/8/PP6/RN2K3 w - -").board().material(Color::White);
    assert_eq!(material.to_string(), "KRNPP");
    assert_eq!("pnkrp".parse(), Ok(material));
    assert_eq!(material.count(Role::Pawn), 2);
    assert_eq!(material.points(), 10);
    assert!("KvK".parse::<Material>().is_err());
    assert!("P".repeat(300).parse::<Material>().is_err());
}

#[test]
fn packed_bytes_never_change() {
    let bytes = chess("r3k3/8/8/3pP3/8/8/8/4K3 w q d6 0 300").pack().unwrap();
    let mut expected = [0; 32];
    expected[..11].copy_from_slice(&[0x10, 0, 0, 0, 0x18, 0, 0, 0x11, 0xda, 0xc0, 0x0b]);
    expected[28..30].copy_from_slice(&[44, 1]);
    assert_eq!(bytes, expected);
}

#[test]
fn packing_keeps_everything_and_changed_bytes_are_never_the_same_position() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for position in random_positions() {
        let mut bytes = position.pack().unwrap();
        assert_eq!(Chess::unpack(&bytes), Ok(position));
        bytes[rng.random_range(0..32)] ^= rng.random_range(1..=255);
        assert_ne!(Chess::unpack(&bytes), Ok(position));
    }
    assert_eq!(Chess::unpack(&[0; 32]), Err(UnpackError::Invalid(SetupError::MissingKing { color: Color::White })));
    assert_eq!(Chess::unpack(&[255; 32]), Err(UnpackError::Malformed));
    assert_eq!(chess("rnbqkbnr/pppppppp/8/8/8/P7/PPPPPPPP/RNBQKBNR w - -").pack(), None);
}

#[test]
fn the_polyglot_key_counts_a_capture_en_passant_that_is_pinned() {
    let mut played = chess("4k3/3p4/8/K3P2r/8/8/8/8 b - -");
    played.play_uci("d7d5").unwrap();
    let without = chess(&played.to_string());
    assert_eq!(played, without);
    assert_ne!(played.polyglot_key(), without.polyglot_key());
    assert_eq!(played.polyglot_key(), chess("4k3/8/8/K2pP2r/8/8/8/8 w - d6").polyglot_key());
    let after = |position: Chess| position.after(position.parse_uci("a5a4").unwrap()).unwrap().polyglot_key();
    assert_eq!(after(played), after(without));
}

#[test]
fn polyglot_keys_are_those_of_the_specification() {
    for (moves, key) in [
        ("e2e4", 0x823c_9b50_fd11_4196),
        ("e2e4 d7d5 e4e5", 0x662f_afb9_65db_29d4),
        ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
        ("e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a_607c_a3f2_42c1),
        ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fd_d303_c946_bdd9),
        ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c81_23ea_7b06_7637),
        ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f_9b82_9b27_9560),
    ] {
        let mut position = Chess::new();
        for uci in moves.split(' ') {
            position.play_uci(uci).unwrap();
        }
        assert_eq!(position.polyglot_key(), key, "{moves}");
    }
}
