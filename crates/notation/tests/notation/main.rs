//! The library as its users see it.

mod conveniences;
mod epd;
mod fast_path;
mod faults;
mod forgiven;
mod letters;
mod limits;
mod measures;
mod misread;
mod san;
#[cfg(feature = "dice")]
mod several_dice;
mod sources;
mod stream;
mod tree;
mod values;
mod visitor;
mod write;

use rookroll_notation::{GameTree, PgnWriter, Reader, Record};

/// Reads every game, and checks that the other ways to read agree.
#[track_caller]
fn read(input: impl AsRef<[u8]>) -> Vec<Record> {
    let reader = || Reader::new(input.as_ref()).unwrap();
    let records: Vec<Record> = reader().map(Result::unwrap).collect();
    for threads in [1, 3] {
        let mut expected = records.iter().map(|record| &record.report);
        let compare = |report| {
            assert_eq!(Some(&report), expected.next());
            Ok(())
        };
        reader().check(threads, compare).unwrap();
        assert_eq!(expected.next(), None);
    }
    let mut trees = records.iter().map(|record| &record.tree);
    let compare = |_, pgn: String| {
        assert_eq!(Some(pgn), trees.next().map(GameTree::to_string));
        std::io::Result::Ok(())
    };
    reader().visit_all(1, PgnWriter::default, compare).unwrap();
    let mut skimmer = reader();
    let spans = std::iter::from_fn(|| skimmer.skim().unwrap()).map(|entry| entry.span);
    assert!(spans.eq(records.iter().map(|record| record.report.span.clone())));
    records
}

/// The game's moves, notes and result as they are written, on one line.
fn movetext(tree: &GameTree) -> String {
    tree.to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

/// Each game as its movetext, or as its fault with the token.
#[track_caller]
fn summary(input: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |record: Record| match record.report.error {
        Some(fault) => format!("{}: {}", fault.token, fault.kind),
        None => movetext(&record.tree),
    };
    read(input).into_iter().map(describe).collect()
}
