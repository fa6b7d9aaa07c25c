//! Damaged input never makes a reader panic or hang, and what is read from it can be written and read again.
//!
//! `ROOKROLL_FUZZ_CASES` sets how many inputs each reader gets, and `ROOKROLL_FUZZ_SEED` which.

use std::panic::{self, RefUnwindSafe};
use std::{env, fs};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Chess, Position};
use rookroll_dice::{DiceChess, Rule};
use rookroll_notation::{AnyPosition, Epd, GameTree, PgnWriter, Reader, Record, San, san};

use crate::program::path;

/// Pieces that mean something to some reader.
const PIECES: &str = "{|}|(|)|[|]|\"|\\|;|%|\n|\r|\n\n| |.|...|…|-|–|--|+|#|=|x|/|:|,|!?|$|$7|*|0|1|8|9|1-0|½|0-0|O-O-O|e.p.|\
    b|B|K|k|Q|p|P|N|e4|a8|=Q|♞|\u{feff}|\0|4294967295|99999999999|[%roll 3]|{[%roll 2,1]}|[%clk |[%cal G|[%eval #|null|\
    \n[Event \"?\"]\n|[Variant \"Dice Chess\"]|[Variant \"Chess960\"]|[FEN \"4k3/P7/8/8/8/8/8/R3K2R w KQ -\"]";

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

fn mutate(rng: &mut ChaCha8Rng, corpus: &[Vec<u8>], pieces: &[&str]) -> Vec<u8> {
    let mut bytes = corpus.choose(rng).unwrap().clone();
    for _ in 0..*[1, 1, 1, 2, 3, 8].choose(rng).unwrap() {
        let start = rng.random_range(0..=bytes.len());
        let end = bytes.len().min(start + *[0, 0, 1, 1, 2, 5, 40, 4000].choose(rng).unwrap());
        let donor = corpus.choose(rng).unwrap();
        let graft = match rng.random_range(0..6) {
            0 => Vec::new(),
            1 => vec![rng.random()],
            2 => donor[rng.random_range(0..=donor.len())..].iter().copied().take(rng.random_range(1..60)).collect(),
            3 => pieces.choose(rng).unwrap().repeat(rng.random_range(1..30)).into_bytes(),
            _ => pieces.choose(rng).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, graft);
    }
    bytes
}

/// Gives `read` damaged copies of the corpus. It says whether it accepted one, so that the test cannot go idle.
fn fuzz(corpus: &[Vec<u8>], read: impl Fn(&[u8]) -> bool + RefUnwindSafe) {
    let cases = setting("ROOKROLL_FUZZ_CASES", 3000);
    let seed = setting("ROOKROLL_FUZZ_SEED", 1);
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let pieces = PIECES.split('|').collect::<Vec<_>>();
    let mut accepted = 0;
    for case in 0..cases {
        let input = mutate(rng, corpus, &pieces);
        let outcome = panic::catch_unwind(|| read(&input));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}, case {case}: {}", input.escape_ascii())));
    }
    assert!(cases < 1000 || (cases / 100..cases).contains(&accepted), "{accepted} of {cases} were accepted");
}

fn files() -> Vec<Vec<u8>> {
    let entries = ["cases/pgn", "cases/dice", "cases/several-dice"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(path(folder)).unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.push(path("samples/opera-game.pgn"));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pgn"));
    paths.iter().map(|path| fs::read(path).unwrap().into_iter().take(1500).collect()).collect()
}

fn trees() -> Vec<GameTree> {
    let records = |file: &Vec<u8>| Reader::new(&file[..]).unwrap().flatten().collect::<Vec<_>>();
    files().iter().flat_map(records).filter_map(|record| record.into_tree().ok()).collect()
}

fn json(tree: &GameTree) -> Vec<u8> {
    let mut json = Vec::new();
    tree.write_json(&mut json).unwrap();
    json
}

fn read_games(input: &[u8]) -> bool {
    let Ok(reader) = Reader::new(input) else { return false };
    let records: Vec<Record> = reader.map(Result::unwrap).collect();
    let mut checked = Vec::new();
    let keep = |report| {
        checked.push(report);
        Ok(())
    };
    Reader::new(input).unwrap().check(1, keep).unwrap();
    assert!(checked.iter().eq(records.iter().map(|record| &record.report)));
    let mut trees = records.iter().map(|record| &record.tree);
    let compare = |_, pgn: String| {
        assert_eq!(Some(pgn), trees.next().map(GameTree::to_string));
        std::io::Result::Ok(())
    };
    Reader::new(input).unwrap().visit_all(1, PgnWriter::default, compare).unwrap();
    let strict = Reader::new(input).unwrap().strict(true).map(Result::unwrap);
    assert!(strict.map(|record| record.report.span).eq(checked.iter().map(|report| report.span.clone())));
    for Record { tree, .. } in records.iter().filter(|record| record.report.error.is_none()) {
        let pgn = tree.to_string();
        let copy: GameTree = pgn.parse().unwrap();
        assert_eq!((copy.to_string(), copy[copy.end()].position()), (pgn, tree[tree.end()].position()));
        assert_eq!(String::from_utf8(json(tree)).unwrap().parse().as_ref(), Ok(tree));
        for notes in tree.main_line().map(|id| &tree[id].notes) {
            std::hint::black_box((notes.text(), notes.clock(), notes.eval(), notes.arrows(), notes.highlights()));
        }
    }
    records.iter().all(|record| record.report.error.is_none())
}

#[test]
fn pgn_reader() {
    fuzz(&files(), read_games);
}

#[test]
fn json_reader() {
    fuzz(&trees().iter().map(json).collect::<Vec<_>>(), read_games);
}

fn spells_its_moves(position: &AnyPosition) {
    for mv in position.legal_moves() {
        assert_eq!(san::parse(position, San::new(position, mv).as_str()), Ok(mv));
    }
}

#[test]
fn fen_and_epd_readers() {
    let fens = trees().into_iter().map(|tree| tree[tree.end()].position().to_string());
    let corpus: Vec<Vec<u8>> = fens.flat_map(|fen| [format!("{fen} bm e4; id \"a b\";").into(), fen.into()]).collect();
    fuzz(&corpus, |input| {
        let text = String::from_utf8_lossy(input);
        if let Ok(position) = text.parse::<Chess>() {
            assert_eq!(position.to_string().parse(), Ok(position));
            spells_its_moves(&position.into());
        }
        if let Ok(position) = DiceChess::from_fen(&text, Rule::Pawn) {
            assert_eq!(DiceChess::from_fen(&position.to_string(), Rule::Pawn), Ok(position));
            spells_its_moves(&position.into());
        }
        let written = text.parse::<Epd>().ok().filter(|epd| epd.position().is_ok()).map(|epd| epd.to_string());
        written.inspect(|written| assert_eq!(&written.parse::<Epd>().unwrap().to_string(), written)).is_some()
    });
}

#[test]
fn san_readers() {
    let fen = "r3k2r/1P2qpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/P1PBBPPP/R3K2R w KQkq c6";
    let positions: [AnyPosition; 2] =
        [fen.parse::<Chess>().unwrap().into(), DiceChess::from_fen(fen, Rule::Pass).unwrap().into()];
    let spellings = |mv| [San::new(&positions[0], mv).to_string().into(), positions[0].uci(mv).to_string().into()];
    let corpus: Vec<Vec<u8>> = positions[0].legal_moves().into_iter().flat_map(spellings).collect();
    fuzz(&corpus, |input| {
        let text = String::from_utf8_lossy(input);
        let read = |position: &AnyPosition| {
            let strict = san::parse(position, &text);
            let forgiving = san::parse_forgiving(position, &text);
            assert!(strict.is_err() || strict == forgiving);
            forgiving.inspect(|&mv| assert!(position.legal_moves().contains(&mv))).is_ok()
        };
        positions.iter().map(read).max() == Some(true)
    });
}
