//! Rookroll's PGN reader, called as any crate outside its workspace would call it: `visit FILE`, `trees FILE` or
//! `threads FILE COUNT`.

use std::fs::File;
use std::io;

use rookroll_core::{Move, Position};
use rookroll_notation::{AnyPosition, Collector, GameText, Reader, Report, Step, Visitor};
use rookroll_peers::{Tally, arguments};

#[derive(Default)]
struct Seen(Tally);

impl Visitor for Seen {
    fn tag(&mut self, name: &str, value: &str) {
        self.0.text(name.as_bytes());
        self.0.text(value.as_bytes());
    }

    fn comment(&mut self, text: &str) {
        self.0.text(text.as_bytes());
    }

    fn play(&mut self, _: &AnyPosition, _: Move, after: &AnyPosition) {
        self.0.position(after.board().occupied().0);
    }
}

impl Collector for Seen {
    type Output = Tally;

    fn finish(&mut self, _: &Report, _: GameText<'_>) -> Tally {
        std::mem::take(&mut self.0)
    }
}

fn read(work: &str, path: &str, threads: usize) -> io::Result<Tally> {
    let mut reader = Reader::new(File::open(path)?)?;
    let mut seen = Seen::default();
    match work {
        "visit" => while reader.visit(&mut seen)?.is_some() {},
        "threads" => reader.visit_all(threads, Seen::default, |_, game| {
            seen.0.add(game);
            io::Result::Ok(())
        })?,
        _ => {
            for record in reader {
                let tree = record?.tree;
                for step in tree.walk() {
                    if let Step::Move(id) = step {
                        seen.0.position(tree[id].position().board().occupied().0);
                    }
                }
            }
        }
    }
    Ok(seen.0)
}

fn main() {
    let arguments = arguments();
    let threads = arguments.get(2).map_or(1, |count| count.parse().expect("a number of threads"));
    Tally::report(|| read(&arguments[0], &arguments[1], threads).expect("a readable file"));
}
