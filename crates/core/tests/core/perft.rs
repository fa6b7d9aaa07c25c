use rookroll_core::Chess;
use rookroll_core::cpu::{Cpu, Task, on_every_path};
#[cfg(feature = "std")]
use rookroll_core::perft::{Options, divide};
use rookroll_core::perft::{Perft, perft};

use crate::chess;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

struct Count(Chess, u32);

impl Task for Count {
    type Output = u64;

    fn run<C: Cpu>(self, cpu: C) -> u64 {
        self.0.perft_on(cpu, self.1)
    }
}

#[test]
fn published_counts_on_every_path() {
    for (fen, depth, count) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
    ] {
        assert_eq!(perft(&chess(fen), depth), count, "{fen}");
        for (path, found) in on_every_path(|| Count(chess(fen), depth)) {
            assert_eq!(found, count, "{fen} on {path}");
        }
    }
}

#[cfg(feature = "std")]
#[test]
fn threads_and_hash_change_nothing() {
    for (threads, hash_mib) in [(1, 0), (3, 0), (1, 1), (3, 1)] {
        let mut options = Options::default();
        (options.threads, options.hash_mib) = (threads, hash_mib);
        let counts = divide(&chess(KIWIPETE), 5, options).unwrap();
        assert_eq!((counts.len(), counts.iter().map(|(_, count)| count).sum::<u128>()), (48, 193_690_690));
    }
}

#[cfg(feature = "std")]
#[test]
fn an_absurd_hash_size_is_refused() {
    let mut options = Options::default();
    options.hash_mib = usize::MAX;
    assert!(divide(&chess(KIWIPETE), 1, options).is_err());
}
