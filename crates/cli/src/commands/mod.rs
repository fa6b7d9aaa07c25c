//! One module a command. Each has its `Args`, with examples, and a `run`.

pub(crate) mod analyze;
mod bench;
mod best;
mod check;
mod completions;
mod explore;
mod export;
mod find;
mod import;
mod insights;
mod library;
mod man;
mod matches;
mod moves;
mod perft;
pub(crate) mod play;
mod practice;
mod quick;
mod repertoire;
mod replay;
mod rules;
mod serve;
mod stats;
mod uci;

pub(crate) use self::quick::parse;
use crate::status::Status;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Replay(replay::Args),
    Play(Box<play::Args>),
    Serve(serve::Args),
    Rules(rules::Args),
    Insights(insights::Args),
    Practice(practice::Args),
    Repertoire(repertoire::Args),
    Import(import::Args),
    Library(library::Args),
    Check(check::Args),
    Export(export::Args),
    Find(find::Args),
    Explore(explore::Args),
    Stats(stats::Args),
    Analyze(analyze::Args),
    Best(best::Args),
    Match(Box<matches::Args>),
    Uci(uci::Args),
    Moves(moves::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Replay(args) => replay::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Serve(args) => serve::run(&args),
            Self::Rules(args) => rules::run(&args),
            Self::Insights(args) => insights::run(&args),
            Self::Practice(args) => practice::run(&args),
            Self::Repertoire(args) => repertoire::run(&args),
            Self::Import(args) => import::run(&args),
            Self::Library(args) => library::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Find(args) => find::run(&args),
            Self::Explore(args) => explore::run(&args),
            Self::Stats(args) => stats::run(&args),
            Self::Analyze(args) => analyze::run(&args),
            Self::Best(args) => best::run(&args),
            Self::Match(args) => matches::run(&args),
            Self::Uci(args) => uci::run(&args),
            Self::Bench(args) => bench::run(&args),
            Self::Moves(args) => moves::run(&args),
            Self::Perft(args) => perft::run(&args),
            Self::Completions(args) => completions::run(&args),
            Self::Man(args) => man::run(&args),
        }
    }
}
