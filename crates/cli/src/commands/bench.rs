//! `rookroll bench`

use std::io::Write;
use std::time::Instant;

use rookroll_ai::{ChessEngine, DiceEngine, Limits};
use rookroll_core::{Game, Setup};
use rookroll_dice::{DiceChess, Rule};

use crate::output::Output;
use crate::status::Status;

/// Search fixed positions and print a node count that changes only when a search does
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll bench

The last line is `N nodes M nps`, as engine testers expect. N is the same on every machine.")]
pub(crate) struct Args {}

const POSITIONS: [&str; 8] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - -",
    "r2qk2r/1p1nbppp/p2pbn2/4p3/4P1P1/1NN1BP2/PPPQ3P/R3KB1R b KQkq -",
    "2r2rk1/pp3ppp/1qn1pn2/3p4/3P4/P1NQPN2/1P3PPP/2R2RK1 w - -",
    "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq -",
    "8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 w - -",
    "8/3k4/2p1b1p1/1pP2p1p/1P1K1P1P/4N1P1/8/8 w - -",
    "8/1p4k1/p5p1/P2p3p/1P1K3P/6P1/8/8 b - -",
];

pub(crate) fn run(_: &Args) -> anyhow::Result<Status> {
    let setups = POSITIONS.into_iter().map(str::parse).collect::<Result<Vec<Setup>, _>>()?;
    let mut out = Output::stdout();
    let mut total = 0;
    let start = Instant::now();
    let mut measure = |name: &str, search: &dyn Fn(&Setup) -> anyhow::Result<u64>| -> anyhow::Result<()> {
        let start = Instant::now();
        let nodes = setups.iter().map(search).sum::<anyhow::Result<u64>>()?;
        crate::diagnostics::note(format_args!(
            "{name}: {:.0} nodes a second",
            nodes as f64 / start.elapsed().as_secs_f64()
        ));
        total += nodes;
        Ok(writeln!(out, "{name}: {nodes} nodes")?)
    };
    measure("chess", &|setup| {
        Ok(ChessEngine::new().search(&Game::new((*setup).try_into()?), &Limits::depth(12), |_| {}).nodes)
    })?;
    for rule in Rule::ONE_DIE {
        let search = |setup: &Setup| {
            Ok(DiceEngine::new().survey(&DiceChess::from_setup(setup, rule)?, &Limits::depth(3), |_| {}).nodes)
        };
        measure(&format!("dice, {rule}"), &search)?;
    }
    writeln!(out, "{total} nodes {:.0} nps", total as f64 / start.elapsed().as_secs_f64())?;
    out.finish().map(|()| Status::Success)
}
