//! Compressed input, whole and cut off.

use std::fs;
use std::io::Write;

use crate::program::{path, rookroll_with};

fn archives(text: &[u8]) -> [Vec<u8>; 3] {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text).unwrap();
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip2.write_all(text).unwrap();
    [zstd::encode_all(text, 1).unwrap(), gzip.finish().unwrap(), bzip2.finish().unwrap()]
}

fn classics() -> Vec<u8> {
    fs::read(path("samples/classics.pgn")).unwrap()
}

#[test]
fn archives_are_told_by_their_content_even_when_joined() {
    let expected = rookroll_with(&["replay", "-", "--json"], classics().repeat(2));
    assert_eq!(expected.json().len(), 10);
    let skippable_frame = b"\x50\x2a\x4d\x18\x04\0\0\0size";
    let parallel_zstd = [skippable_frame, &archives(&classics())[0][..]].concat();
    for archive in archives(&classics()).into_iter().chain([parallel_zstd]) {
        assert_eq!(rookroll_with(&["replay", "-", "--json"], archive.repeat(2)), expected);
    }
}

#[test]
fn a_cut_off_archive_gives_the_games_before_the_cut_and_then_a_fault() {
    let whole = rookroll_with(&["export", "-", "--to", "fen"], classics()).success();
    // The first archive ends in the middle of the fourth game, and the second is cut after its header.
    let split = String::from_utf8(classics()).unwrap().find("Bb2 O-O").unwrap();
    for (first, second) in archives(&classics()[..split]).into_iter().zip(archives(&classics()[split..])) {
        let cut = [&first[..], &second[..11]].concat();
        let run = rookroll_with(&["export", "-", "--to", "fen"], &cut);
        assert!(run.stdout.lines().eq(whole.lines().take(3)), "{run:?}");
        assert!(
            run.status == 1 && run.stderr.contains("the archive is cut off") && run.stderr.contains("game 4"),
            "{run:?}"
        );
        let totals = rookroll_with(&["check", "-", "--json"], &cut).json().pop().unwrap();
        assert_eq!((totals["games"].as_u64(), totals["errors"].as_u64()), (Some(4), Some(1)));
    }
}

#[test]
fn a_cut_between_two_games_is_a_fault_too() {
    for archive in archives(&classics()) {
        let run = rookroll_with(&["replay", "-", "--json"], [&archive[..], &archive[..11]].concat());
        let faulty: Vec<bool> = run.json().iter().map(|game| game["error"].is_object()).collect();
        assert_eq!((run.status, faulty), (1, vec![false, false, false, false, false, true]));
    }
}

#[test]
fn zeros_after_an_archive_are_no_game() {
    let expected = rookroll_with(&["check", "-"], classics().repeat(2));
    for archive in archives(&classics()) {
        assert_eq!(rookroll_with(&["check", "-"], [&archive[..], &[0; 700]].concat().repeat(2)), expected);
    }
}

#[test]
fn a_zstd_archive_may_have_a_long_window() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(&classics()).unwrap();
    assert_eq!(rookroll_with(&["check", "-"], encoder.finish().unwrap()), rookroll_with(&["check", "-"], classics()));
}

#[test]
fn a_damaged_zip_archive_is_never_read_as_sound() {
    let zip = fs::read(path("cases/pgn/zip-archive.pgn")).unwrap();
    assert!(rookroll_with(&["check", "-"], &zip[..zip.len() - 30]).refusal().contains("cut off"));
    let whole = rookroll_with(&["export", "-", "--to", "pgn"], &zip).success();
    for at in (50..100).step_by(7) {
        let mut damaged = zip.clone();
        damaged[at] ^= 1;
        let run = rookroll_with(&["export", "-", "--to", "pgn"], damaged);
        assert!(run.status != 0 || run.stdout == whole, "{run:?}");
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    for (file, kind) in [(&b"PK\x03\x04...."[..], "zip"), (b"\xfd7zXZ\0..", "xz"), (b"{\\rtf1 1. e4}", "rich text")] {
        assert!(rookroll_with(&["check", "-"], file).refusal().contains(kind));
    }
}
