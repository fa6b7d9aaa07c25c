//! `rookroll insights`

mod player;
mod reviews;
mod text;

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use rookroll_coach::cards::Deck;
use rookroll_coach::insights::{self, Insights, Survey};
use rookroll_query::PlayerName;
use rookroll_session::practice::Repertoire;

use crate::output::{Output, is_stdout};
use crate::select::{GamesArgs, ThreadsArg};
use crate::status::Status;
use crate::{args, data, date, interrupt, repertoires};

/// Find your weaknesses: review your latest games, and see what costs you the most points
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll insights lichess:NAME
  rookroll insights games.pgn --me 'Anna Berg' --last 30
  rookroll insights chesscom:NAME --speed blitz --html insights.html
  rookroll insights lichess:NAME --repertoire white.pgn --repertoire black.pgn

The reviews are kept in the library. So you can stop with Ctrl-C and go on later, and only new games take time.
Your mistakes become cards, which `rookroll practice` sets.")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// Your name in the games; give it several times if you have several [default: the account that is read, or the
    /// one player who is in every game]
    #[arg(long, value_name = "NAME", value_parser = name)]
    me: Vec<PlayerName>,

    /// Take so many of your latest games
    #[arg(long, value_name = "N", default_value_t = insights::GAMES, value_parser = args::positive)]
    last: usize,

    /// Show where the games left the repertoire in this file [default: those that the library keeps]
    #[arg(long, value_name = "FILE")]
    repertoire: Vec<PathBuf>,

    /// Search so many positions for each move
    #[arg(long, value_name = "N", default_value_t = insights::NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,

    #[command(flatten)]
    threads: ThreadsArg,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Write a web page with the findings, their charts, and the games that show them
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

fn name(text: &str) -> Result<PlayerName, String> {
    PlayerName::new(text).ok_or_else(|| "expected a name".to_owned())
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let is_page_on_stdout = args.html.as_deref().is_some_and(is_stdout);
    ensure!(!(args.json && is_page_on_stdout), "only one of --json and --html - can have standard output");
    let inputs = [&args.games.files[..], &args.repertoire[..]].concat();
    let page = args.html.as_deref().map(|path| Output::create(Some(path), "html", &inputs)).transpose()?;
    let (mut repertoire, repertoire_status) = read_repertoire(args)?;
    let (games, status) = player::latest_games(args)?;
    let mut library = data::open()?;

    let mut out = Output::stdout();
    let as_text = !args.json && !is_page_on_stdout;
    if page.is_some() {
        out.outlive_errors();
    }
    if as_text {
        // The results need no review, so they come at once.
        text::paragraph(&mut out, "", &Insights::of(&games).lead())?;
        out.flush()?;
    }
    let _deferral = interrupt::defer();
    let mut survey = Survey::new(games, args.nodes, &library)?;
    reviews::complete(args, &mut survey, &mut library)?;
    let mut deck = Deck::new(&mut library, date::day());
    deck.add(survey.mistakes())?;

    if repertoire.is_none() && !deck.repertoires()?.is_empty() {
        repertoires::follow_files(&mut deck)?;
        repertoire = Some(deck.repertoire()?);
    }
    let insights = survey.insights(repertoire.as_ref());
    if let Some(page) = page {
        insights.write_html(survey.games(), page)?.save()?;
    }
    if args.json {
        out.json_line(&insights)?;
    } else if as_text {
        text::write(&mut out, &insights, &args.games)?;
    }
    out.finish().map(|()| if status == Status::Success { repertoire_status } else { status })
}

fn read_repertoire(args: &Args) -> anyhow::Result<(Option<Repertoire>, Status)> {
    if args.repertoire.is_empty() {
        return Ok((None, Status::Success));
    }
    let mut files = GamesArgs::of_file(&args.repertoire[0], None, args.games.dice.rule);
    files.files.clone_from(&args.repertoire);
    files.read = args.games.read;
    let mut records = files.open()?;
    let mut trees = Vec::new();
    while let Some(record) = records.next()? {
        records.report(&record);
        trees.push(record.tree);
    }
    Ok((Some(Repertoire::new(None, &trees)), records.finish()))
}
