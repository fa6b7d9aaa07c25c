//! The tasks of a contributor: `cargo xtask --help`.

mod bench;
mod cargo;
mod ci;
mod dist;
mod drawn_endings;
mod emulate;
mod endings;
mod games;
mod notices;
mod npm;
mod openings;
mod pages;
mod perft;
mod python;
mod referee;
mod site;
mod targets;
mod toolchain;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use cargo::{cargo, run};

/// The tasks of a Rookroll contributor
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the Rust tests, `lint` and `suites`. A change must also pass `pages`, `npm --test` and `python`
    Ci {
        /// Also run the outside suites in this folder: positions/, dice-cases/, real-games/, endings/ and referee/
        #[arg(long, value_name = "FOLDER")]
        suites: Option<PathBuf>,
    },
    /// The part of `ci` that runs none of the code: format, lints, docs and other targets
    Lint,
    /// The part of `ci` that checks move counts, and the outside suites
    Suites {
        /// The folder of those, as for `ci --suites`
        folder: Option<PathBuf>,
    },
    /// Check the types for Windows, macOS, ARM Linux, wasm and a target without std, where the toolchain has those
    Targets(targets::Args),
    /// Run the tests for another system, in an emulator on Linux
    TestOn(emulate::Args),
    /// Make the files of a release for this system, in target/dist. Needs Python
    Dist(dist::Args),
    /// Check move counts against known ones, and time them
    Perft(perft::Args),
    /// Make the filter of named positions anew, after a change of the crate esca or of the keys of positions
    Openings,
    /// Build the static site. Needs the wasm target
    Web(site::Args),
    /// Lint and type-check the pages' scripts, and test all pages in two browsers. Needs Node.js, Chromium, Firefox and the wasm target
    Pages,
    /// Build the npm package in target/npm. Needs Node.js and the wasm target
    Npm(npm::Args),
    /// Build the Python package, lint it, check its types and test it. Needs Python 3.11
    Python(python::Args),
    /// Time 200 games at once on `rookroll serve`, and the engines on wasm. Needs what `pages` does
    WebBench,
    /// Run the tests that compare output with snapshots
    Snapshot {
        /// Take the new output as right. Read it in `git diff` afterwards
        #[arg(long)]
        accept: bool,
    },
    /// Time the libraries, and compare them with others
    Bench(bench::Args),
    /// Feed the readers mutated input for longer than the tests do
    Fuzz {
        /// How many mutations each reader gets
        #[arg(long, default_value_t = 300_000)]
        rounds: u64,
        /// Where the randomness starts
        #[arg(long, default_value_t = 2)]
        seed: u64,
    },
    /// Train and measure the engines' evaluations
    #[command(disable_help_flag = true)]
    Train {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Ci { suites } => ci::check_all(suites.as_deref()),
        Task::Lint => ci::lint(),
        Task::Suites { folder } => ci::check_suites(folder.as_deref()),
        Task::Targets(args) => targets::check_as(&args),
        Task::TestOn(args) => emulate::test(&args),
        Task::Dist(args) => dist::make(&args),
        Task::Openings => openings::write_sieve(),
        Task::Web(args) => site::build(&args).map(drop),
        Task::Npm(args) => npm::build(&args).map(drop),
        Task::Pages => pages::check(),
        Task::Python(args) => python::check(&args),
        Task::WebBench => pages::measure(),
        Task::Perft(args) => perft::check(&args),
        Task::Snapshot { accept } => {
            run(cargo("test --workspace --tests").env("INSTA_UPDATE", if accept { "always" } else { "no" }))
        }
        Task::Bench(args) => bench::measure(&args),
        Task::Fuzz { rounds, seed } => run(cargo("test --release --package rookroll-tests mutation")
            .env("ROOKROLL_FUZZ_CASES", rounds.to_string())
            .env("ROOKROLL_FUZZ_SEED", seed.to_string())),
        Task::Train { arguments } => {
            run(cargo("run --quiet --release --package rookroll-trainer --").args(arguments).current_dir("."))
        }
    }
}
