//! `rookroll stats`

mod report;

use rookroll_query::{Grouping, Memberships, Stats, Tally};

use crate::output::Output;
use crate::select::{GamesArgs, Scan, ThreadsArg};
use crate::status::Status;
use crate::words::rounded;

/// Add up results by colour, opening, speed and month
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll stats mine.pgn --player anna
  rookroll stats mine.pgn --black anna --date 2024.. --by opening
  rookroll stats tournament.pgn --by player --json

Results are as the player sees them. Without one they are those of the account that is read, or else White's.")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// List every group of this kind, in place of the overview
    #[arg(long, value_name = "GROUP", ignore_case = true)]
    by: Option<By>,

    /// Print a JSON object for each group; without --by, all games are one group
    #[arg(long)]
    json: bool,

    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,

    #[command(flatten)]
    threads: ThreadsArg,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum By {
    Player,
    Opening,
    /// The opening without its variation
    Family,
    Speed,
    Month,
    Year,
    /// That of the player named
    #[value(alias = "colour")]
    Color,
}

impl From<By> for Grouping {
    fn from(by: By) -> Self {
        match by {
            By::Player => Self::Player,
            By::Opening => Self::Opening,
            By::Family => Self::Family,
            By::Speed => Self::Speed,
            By::Month => Self::Month,
            By::Year => Self::Year,
            By::Color => Self::Color,
        }
    }
}

/// The name of the games that do not say where they belong.
const UNKNOWN: &str = "unknown";

#[derive(serde::Serialize)]
struct GroupObject<'a> {
    name: &'a str,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    score: Option<f64>,
    margin: Option<f64>,
    opponent_rating: Option<u16>,
}

impl<'a> GroupObject<'a> {
    fn new(name: Option<&'a str>, tally: &Tally) -> Self {
        Self {
            name: name.unwrap_or(UNKNOWN),
            games: tally.games,
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            score: tally.score().map(rounded),
            margin: tally.margin().map(rounded),
            opponent_rating: tally.rating().map(|rating| rating.0),
        }
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let by = args.by.map(Grouping::from);
    let groupings = match by {
        None if !args.json => report::OVERVIEW.to_vec(),
        _ => [Grouping::All].into_iter().chain(by).collect(),
    };
    let games = args.games.with_owner_as_player()?;
    let filter = games.filter();
    let scan = Scan::new(&games, Stats::prepare(games.search(), &groupings), args.threads)?;
    let names = scan.names();
    let mut stats = Stats::new();
    let status = scan.all(
        |game| Memberships::of(&game, filter, &groupings),
        |_, _, groups| {
            stats.add(groups);
            Ok(())
        },
    )?;
    let mut out = Output::stdout();
    if args.json {
        for (name, tally) in stats.groups(by.unwrap_or(Grouping::All)) {
            out.json_line(&GroupObject::new(name, &tally))?;
        }
    } else {
        report::write(&mut out, &stats, names.describe().as_deref(), by, args.ascii)?;
    }
    out.finish().map(|()| status)
}
