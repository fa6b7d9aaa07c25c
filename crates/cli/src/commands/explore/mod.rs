//! `rookroll explore`

mod line;
mod preparation;
mod screen;
mod table;

use std::io::Write;

use rookroll_query::{Branches, Exploration, Found, Line, OpeningTree, StoredGame, Visit};

use self::line::Lines;
use crate::output::Output;
use crate::select::{GamesArgs, Scan, ThreadsArg};
use crate::status::Status;
use crate::tui::look::{Look, LookArgs};
use crate::typed_moves;
use crate::viewer::{Library, Row};

/// See which moves were played in a position, and how they scored
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll explore twic*.pgn
  rookroll explore lichess.pgn.zst --elo 2000.. --moves 'e4 c5' --json
  rookroll explore club.pgn --player 'van dijk' --color black

On a terminal you walk the tree beside a board. With a player and a colour you get a report on their openings.")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// The position [default: the usual start]
    #[arg(long, value_name = "FEN")]
    fen: Option<String>,

    /// The moves that lead to the position, such as 'e4 c5'
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    moves: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    look: LookArgs,

    #[command(flatten)]
    threads: ThreadsArg,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let moves = args.moves.as_ref().map(|moves| typed_moves::in_english(moves, args.games.read.letters));
    let lines = Lines::read(args.fen.as_deref(), moves.as_deref(), args.games.dice)?;
    match args.look.full_screen().filter(|_| !args.json && !args.games.is_typed_in()) {
        Some(look) => walk(args, lines, look),
        None if !args.json && args.games.filter().color().is_some() => prepare(args, lines),
        None => tell(args, lines),
    }
}

/// Answers for one position, in memory that does not grow.
fn tell(args: &Args, lines: Lines) -> anyhow::Result<Status> {
    let positions = lines.positions();
    let search = args.games.search().reaching(&positions[0]).only_tags(Visit::TAGS.iter().copied());
    let mut found = vec![Branches::new(); positions.len()];
    let visit = |game: Found<'_>| Visit::of_first(&game, &positions);
    let status = Scan::new(&args.games, search, args.threads)?.all(visit, |_, _, visit| {
        if let Some((kind, visit)) = visit {
            found[kind].add(visit);
        }
        Ok(())
    })?;
    let (line, branches) = lines.choose(found)?;
    let mut out = Output::stdout();
    if args.json {
        out.json_line(&Exploration::new(&line, &branches))?;
    } else {
        table::write(&mut out, &line, &branches, args.look.ascii)?;
    }
    out.finish().map(|()| status)
}

fn prepare(args: &Args, lines: Lines) -> anyhow::Result<Status> {
    let search = args.games.search().reaching(&lines.positions()[0]).only_tags(Visit::TAGS.iter().copied());
    let scan = Scan::new(&args.games, search.with_positions(), args.threads)?;
    let names = scan.names();
    let mut tree = OpeningTree::new();
    let keep = |game: Found<'_>| StoredGame::of(&game);
    let status = scan.all(keep, |_, _, game| {
        tree.add(game);
        Ok(())
    })?;
    let player = preparation::Player::new(args.games.filter(), &names);
    let line = choose(lines, &tree)?;
    let mut out = Output::stdout();
    for text in player.iter().flat_map(|player| preparation::report(&tree, &line, player, args.look.ascii)) {
        writeln!(out, "{text}")?;
    }
    out.finish().map(|()| status)
}

fn walk(args: &Args, lines: Lines, look: Look) -> anyhow::Result<Status> {
    let mut scan = Scan::new(&args.games, args.games.search().with_positions(), args.threads)?;
    let mut library = Library::new(&args.games);
    let mut tree = OpeningTree::new();
    let keep = |game: Found<'_>| (StoredGame::of(&game), Row::of(&game));
    for path in &args.games.files {
        let (file, input) = library.add_file(path)?;
        scan.file(input, keep, |_, report, (game, row)| {
            tree.add(game);
            library.add(row.placed(file, report));
            Ok(())
        })?;
    }
    let player = preparation::Player::new(args.games.filter(), &scan.names());
    let status = scan.finish();
    let line = choose(lines, &tree)?;
    screen::show(&tree, library, line, player.as_ref(), look)?;
    Ok(status)
}

fn choose(lines: Lines, tree: &OpeningTree) -> anyhow::Result<Line> {
    let found = lines.positions().iter().map(|position| tree.branches(position)).collect();
    Ok(lines.choose(found)?.0)
}
