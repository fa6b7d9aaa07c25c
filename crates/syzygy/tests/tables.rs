//! These tests write their own small tables. `cargo xtask ci --suites` checks real ones.

use std::fs;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Chess, Position};
use rookroll_syzygy::{Error, Tablebase, Wdl};
use tempfile::TempDir;

const QUEEN_TO_MOVE: &str = "8/8/8/3k4/8/8/1Q6/K7 w - - 0 1";

fn finish(mut file: Vec<u8>) -> Vec<u8> {
    file.resize(file.len().next_multiple_of(64) + 16, 0);
    file
}

/// The true results of a queen against a bare king, as captures and stalemates are not stored. Those with the queen to
/// move are compressed: each symbol is twice the one before, and the one block repeats the widest.
fn results() -> Vec<u8> {
    let mut file = vec![0x71, 0xe8, 0x23, 0x5d, 0x31, 0x00, 0x66, 0x55, 0xee, 0];
    file.extend([0, 5, 15, 0, 1, 0, 0, 0, 1, 1, 7, 0, 9, 0]);
    file.extend([4, 0xf0, 0xff]);
    file.extend((0..8).flat_map(|half| [half, half << 4, 0]));
    file.extend([0, 0x80, 0]);
    file.extend([0, 0, 0, 0, 0x00, 0x40, 0xff, 0xff]);
    file.resize(64, 0);
    file.extend([0xff; 32]);
    finish(file)
}

/// Made-up distances: always one ply, with the queen to move.
fn distances() -> Vec<u8> {
    finish(vec![0xd7, 0x66, 0x0c, 0xa5, 0x31, 0x00, 0x06, 0x05, 0x0e, 0, 0x80, 0])
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn chess(fen: &str) -> Chess {
    fen.parse().unwrap()
}

#[test]
fn results_for_both_colours_with_captures_and_stalemate() {
    let folder = folder(&[("KQvK.rtbw", &results()), ("notes.txt", b"")]);
    let tables = Tablebase::open(folder.path()).unwrap();
    for (fen, wdl) in [
        (QUEEN_TO_MOVE, Wdl::Win),
        ("8/8/8/3k4/8/8/1Q6/K7 b - -", Wdl::Loss),
        ("8/8/8/8/8/2k5/2Q5/K7 b - -", Wdl::Draw),
        ("7k/5Q2/8/8/8/8/8/K7 b - -", Wdl::Draw),
        ("7k/8/8/8/8/8/8/KN6 w - -", Wdl::Draw),
    ] {
        assert_eq!(tables.wdl(&chess(fen)).unwrap(), wdl, "{fen}");
        assert_eq!(tables.wdl(&chess(fen).mirror()).unwrap(), wdl, "{fen}, mirrored");
    }
}

#[test]
fn moves_are_ranked_with_the_clock_and_folders_can_be_listed() {
    let folders = [folder(&[("KQvK.rtbw", &results())]), folder(&[("KQvK.rtbz", &distances())])];
    let tables = Tablebase::open(std::env::join_paths(folders.iter().map(TempDir::path)).unwrap()).unwrap();
    assert_eq!(tables.dtz(&chess("8/8/8/3k4/8/8/1Q6/K7 b - -")).unwrap(), -2);
    assert_eq!(tables.verdict(&chess("8/8/8/3k4/8/8/1Q6/K7 b - - 98 80")).unwrap(), Wdl::Loss);
    assert_eq!(tables.verdict(&chess("8/8/8/3k4/8/8/1Q6/K7 b - - 99 80")).unwrap(), Wdl::BlessedLoss);

    let position = chess("7k/8/6K1/8/8/8/8/5Q2 w - - 99 80");
    let moves = tables.rank_moves(&position).unwrap();
    assert_eq!(position.uci(moves[0].mv).to_string(), "f1f8");
    assert_eq!([moves[0].wdl, moves[1].wdl], [Wdl::Win, Wdl::CursedWin]);
    let stalemate = position.parse_uci("f1f7").unwrap();
    assert_eq!(moves.iter().find(|ranked| ranked.mv == stalemate).unwrap().wdl, Wdl::Draw);
}

#[test]
fn a_rounded_distance_does_not_beat_the_clock() {
    // Made up too: with the bare king to move, one whole move, which a table gives as one ply.
    let rounded = finish(vec![0xd7, 0x66, 0x0c, 0xa5, 0x31, 0x00, 0x06, 0x05, 0x0e, 0, 0x81, 0]);
    let folder = folder(&[("KQvK.rtbw", &results()), ("KQvK.rtbz", &rounded)]);
    let tables = Tablebase::open(folder.path()).unwrap();
    assert_eq!(tables.dtz(&chess(QUEEN_TO_MOVE)).unwrap(), 2);
    for (turn_and_clock, wdl) in
        [("w - - 97", Wdl::Win), ("w - - 98", Wdl::CursedWin), ("b - - 98", Wdl::Loss), ("b - - 99", Wdl::BlessedLoss)]
    {
        let position = chess(&format!("8/8/8/3k4/8/8/1Q6/K7 {turn_and_clock} 80"));
        assert_eq!(tables.verdict(&position).unwrap(), wdl, "{position}");
    }
}

#[test]
fn a_probe_says_what_it_lacks() {
    let folder = folder(&[("KQvK.rtbw", &results())]);
    let tables = Tablebase::open(folder.path()).unwrap();
    assert_eq!(tables.dtz(&chess(QUEEN_TO_MOVE)).unwrap_err().to_string(), "the Syzygy table KQvK.rtbz is missing");
    assert!(
        matches!(tables.wdl(&chess("r3k3/8/8/8/8/8/8/4K3 w - -")), Err(Error::Missing(name)) if name == "KRvK.rtbw")
    );
    assert!(matches!(tables.wdl(&chess("r3k3/8/8/8/8/8/8/4K3 w q -")), Err(Error::NotCovered)));
    assert!(matches!(tables.wdl(&Chess::new()), Err(Error::NotCovered)));
}

#[test]
fn missing_cut_off_and_wrong_files_are_refused() {
    let refusal = |name: &str, bytes: &[u8]| Tablebase::open(folder(&[(name, bytes)]).path()).unwrap_err();
    assert!(matches!(Tablebase::open(folder(&[]).path().join("none")), Err(Error::Read { .. })));
    assert!(matches!(refusal("KQvK.zip", &results()), Error::NoTables(_)));
    assert!(matches!(refusal("KRvK.rtbw", &results()), Error::WrongFile(_)));
    assert!(matches!(refusal("KQvKR.rtbw", &results()), Error::WrongFile(_)));
    assert!(matches!(refusal("KQvK.rtbz", &results()), Error::WrongFile(_)));
    assert!(matches!(refusal("KQvK.rtbw", b"<html>Not found</html>"), Error::WrongFile(_)));
    for length in 0..results().len() {
        assert!(matches!(refusal("KQvK.rtbw", &results()[..length]), Error::CutOff(_)), "{length} bytes");
    }
}

#[test]
fn changed_bytes_give_an_answer_or_an_error() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut errors = 0;
    for _ in 0..1_000 {
        let mut bytes = results();
        for _ in 0..2 {
            bytes[rng.random_range(4..96)] = rng.random();
        }
        let folder = folder(&[("KQvK.rtbw", &bytes)]);
        errors +=
            u32::from(Tablebase::open(folder.path()).and_then(|tables| tables.wdl(&chess(QUEEN_TO_MOVE))).is_err());
    }
    assert!((300..1_000).contains(&errors), "{errors}");
}
