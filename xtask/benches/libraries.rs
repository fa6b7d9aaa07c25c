//! Criterion's benchmarks of the library crates.

use std::hint::black_box;

use criterion::Criterion;
use rookroll_ai::{ChessEngine, DiceEngine, Limits};
use rookroll_core::{Chess, Game, Position, perft::perft};
use rookroll_dice::{DiceChess, Rule};
use rookroll_notation::{Reader, San, san};

const FEN: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const GAMES: &[u8] = include_bytes!("../../tests/samples/classics.pgn");

fn main() -> anyhow::Result<()> {
    let (chess, dice): (Chess, _) = (FEN.parse()?, DiceChess::from_fen(FEN, Rule::Reroll)?);
    let mv = chess.parse_uci("e5f7")?;
    let game = Game::new(chess);
    let mut criterion = Criterion::default().configure_from_args();
    let mut time = |name: &str, work: &mut dyn FnMut()| {
        criterion.bench_function(name, |bencher| bencher.iter(&mut *work));
    };

    time("core/legal moves", &mut || keep(black_box(&chess).legal_moves()));
    time("core/play", &mut || keep(black_box(&chess).after(black_box(mv))));
    time("core/perft 3", &mut || keep(perft(black_box(&chess), 3)));
    time("core/parse FEN", &mut || keep(black_box(FEN).parse::<Chess>()));
    time("core/write FEN", &mut || keep(black_box(&chess).to_string()));
    time("dice/perft 3", &mut || keep(perft(black_box(&dice), 3)));
    time("notation/parse SAN", &mut || keep(san::parse(black_box(&chess), black_box("Nxf7"))));
    time("notation/write SAN", &mut || keep(San::new(black_box(&chess), black_box(mv))));
    time("notation/read trees", &mut || keep(Reader::new(black_box(GAMES)).map(Iterator::count)));
    time("ai/chess, 20,000 nodes", &mut || {
        keep(ChessEngine::with_hash_mib(1).search(&game, &Limits::nodes(20_000), |_| {}))
    });
    time("ai/dice, 20,000 nodes", &mut || {
        keep(DiceEngine::with_hash_mib(1).survey(&dice, &Limits::nodes(20_000), |_| {}))
    });
    criterion.final_summary();
    Ok(())
}

fn keep<T>(value: T) {
    black_box(&value);
}
