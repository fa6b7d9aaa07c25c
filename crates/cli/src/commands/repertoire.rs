//! `rookroll repertoire`

use std::io::{self, Write};

use anyhow::{Context, ensure};
use rookroll_coach::cards::Deck;
use rookroll_coach::repertoire::{Check, Exit};
use rookroll_session::practice::Lesson;

use super::practice::{Sources, open_to_read, own_side};
use crate::output::Output;
use crate::select::GamesArgs;
use crate::status::Status;
use crate::{data, date, diagnostics, repertoires, safe_text, words};

/// How many of each list are shown as text.
const MOST_SHOWN: usize = 8;
const NONE_KEPT: &str = "no repertoire is kept; rookroll repertoire add FILE keeps one";

/// Keep your opening repertoires, and see where games leave them
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll repertoire add caro-kann.pgn --color black
  rookroll repertoire
  rookroll repertoire check games.pgn --player Anna

Alone, it lists those that are kept. rookroll practice trains them.")]
pub(crate) struct Args {
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Debug, clap::Subcommand)]
enum Task {
    /// Keep the lines of a file or a study as a repertoire, which then follows each edit of the file
    Add {
        #[command(flatten)]
        sources: Sources,
        /// What to call it [default: the file's name]
        #[arg(long)]
        name: Option<String>,
    },
    /// Show where you and your opponents left your repertoires, and the replies that they have no answer to
    Check {
        #[command(flatten)]
        games: GamesArgs,
        /// Print all findings as a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print one as PGN
    Show {
        /// Its name, as rookroll repertoire lists it
        name: String,
    },
    /// Take one off the schedule; its file is not touched
    Forget {
        /// Its name, as rookroll repertoire lists it
        name: String,
    },
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut library = match args.task {
        Some(Task::Add { .. }) => data::open()?,
        _ => open_to_read()?,
    };
    let mut deck = Deck::new(&mut library, date::day());
    repertoires::follow_files(&mut deck)?;
    let no_such = |name: &str| format!("no repertoire is named {name}; rookroll repertoire lists them");
    let mut out = Output::stdout();
    let mut status = Status::Success;
    match &args.task {
        None => list(&deck, &mut out)?,
        Some(Task::Add { sources, name }) => {
            status = add(&mut deck, sources, name.as_deref())?;
            list(&deck, &mut out)?;
        }
        Some(Task::Check { games, json }) => status = check(&deck, games, *json, &mut out)?,
        Some(Task::Show { name }) => write!(out, "{}", deck.repertoire_pgn(name)?.with_context(|| no_such(name))?)?,
        Some(Task::Forget { name }) => ensure!(deck.forget_repertoire(name)?, no_such(name)),
    }
    out.finish().map(|()| status)
}

fn list(deck: &Deck<'_>, out: &mut Output) -> anyhow::Result<()> {
    let all = deck.repertoires()?;
    if all.is_empty() {
        diagnostics::note(NONE_KEPT);
    }
    for kept in all {
        let sides: Vec<String> = kept.sides.iter().map(ToString::to_string).collect();
        let positions = words::count(kept.positions as u64, "position");
        writeln!(out, "{}: {positions} for {}", safe_text::line(&kept.name), sides.join(" and "))?;
    }
    Ok(())
}

fn add(deck: &mut Deck<'_>, sources: &Sources, name: Option<&str>) -> anyhow::Result<Status> {
    let source = &sources.games;
    let path = source.files.first().context("name the FILE that holds the repertoire")?;
    let mut lesson = Lesson::new(sources.color);
    let mut games = source.open()?;
    while let Some(record) = games.next()? {
        games.report(&record);
        if let Ok(tree) = record.into_tree() {
            lesson.add(&tree, None);
        }
        ensure!(lesson.len() <= Lesson::MOST_POSITIONS, "a repertoire has at most {} chapters", Lesson::MOST_POSITIONS);
    }
    let chapters = repertoires::chapters_of(&lesson);
    ensure!(!chapters.is_empty(), "there is no repertoire: it is made of opening lines whose result is *");
    let name = name.map_or_else(|| repertoires::name_for(deck, path), |name| Ok(name.to_owned()))?;
    let is_whole = source.is_one_whole_file() && source.game.is_none();
    let file = if is_whole { repertoires::path_to_follow(path, sources.color, &chapters) } else { None };
    deck.keep_repertoire(&name, sources.color, &chapters, file.as_deref())?;
    Ok(games.finish())
}

fn check(deck: &Deck<'_>, source: &GamesArgs, as_json: bool, out: &mut Output) -> anyhow::Result<Status> {
    let repertoire = deck.repertoire()?;
    ensure!(!repertoire.chapters().is_empty(), NONE_KEPT);
    let mut check = Check::new(&repertoire);
    let mut has_player = false;
    let mut games = source.open()?;
    while let Some(record) = games.next()? {
        games.report(&record);
        let number = record.report.number;
        let Ok(tree) = record.into_tree() else { continue };
        let side = own_side(source, &tree.tags);
        has_player |= side.is_some();
        check.add(number, &tree, side);
    }
    let found = check.finish();
    if as_json {
        out.json_line(&found)?;
        return Ok(games.finish());
    }
    writeln!(out, "{}.", words::count(found.games as u64, "game"))?;
    if has_player {
        section(out, "Where you left your repertoire", &found.mine)?;
        section(out, "Where your opponents left it", &found.opponents)?;
    }
    section(out, "Replies that it has no answer to", &found.unanswered)?;
    Ok(games.finish())
}

fn section(out: &mut Output, heading: &str, exits: &[Exit]) -> io::Result<()> {
    writeln!(out, "\n{heading}")?;
    exits.iter().take(MOST_SHOWN).try_for_each(|exit| writeln!(out, "  {exit}"))?;
    match exits.len() {
        0 => writeln!(out, "  None."),
        count if count > MOST_SHOWN => writeln!(out, "  And {} more, which --json lists.", count - MOST_SHOWN),
        _ => Ok(()),
    }
}
