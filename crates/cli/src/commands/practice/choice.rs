//! Which positions a run sets.

use anyhow::ensure;
use rookroll_coach::cards::Deck;
use rookroll_coach::puzzles::{Pool, Wish, rating_of};
use rookroll_core::Position;
use rookroll_session::practice::{Exercise, Kind, Lesson, Repertoire};

use super::{Args, own_side, puzzle_file, records};
use crate::status::Status;
use crate::{diagnostics, repertoires};

pub(super) enum Choice {
    List(Vec<Exercise>),
    /// Each is chosen when its turn comes.
    Pool(Pool),
}

/// If there is nothing to set, it says why.
pub(super) fn make(args: &Args, deck: &mut Deck<'_>) -> anyhow::Result<(Option<Choice>, Status)> {
    let games = &args.sources.games;
    if games.files.is_empty() {
        ensure!(games.filter().is_empty() && games.game.is_none(), "a filter chooses among the games of a FILE");
        return Ok((from_deck(args, deck)?, Status::Success));
    }
    if games.is_one_whole_file()
        && games.game.is_none()
        && let Some(pool) = puzzle_file::pool(&games.files[0], games.read, &args.wish(), deck)?
    {
        return Ok((from_pool(args, pool), Status::Success));
    }
    from_files(args, deck)
}

/// The examples are themes that the built-in puzzles have.
fn say_no_such_puzzle(args: &Args) {
    let is_dice = args.sources.games.dice.rule.is_some();
    let themes = if is_dice { "capture, kingAttack and kingDefence" } else { "fork, mateIn2 and endgame" };
    diagnostics::note(format_args!("no puzzle has that theme and rating; themes are such as {themes}"));
}

fn from_pool(args: &Args, pool: Pool) -> Option<Choice> {
    if pool.is_empty() {
        say_no_such_puzzle(args);
        return None;
    }
    Some(Choice::Pool(pool))
}

fn from_deck(args: &Args, deck: &mut Deck<'_>) -> anyhow::Result<Option<Choice>> {
    repertoires::follow_files(deck)?;
    let rule = args.sources.games.dice.rule;
    let mut wish = args.wish();
    wish.themes.extend(rule.map(|rule| rule.to_string()));
    let asks_for_puzzles = args.puzzles || wish != Wish::default();
    if !args.repertoire && (asks_for_puzzles || deck.count()?.total == 0) {
        if rule.is_some_and(|rule| rule.dice() > 1) {
            diagnostics::note(
                "the built-in puzzles have one die; to practise your own mistakes with several, \
                 run rookroll analyze FILE --pgn OUT, and then rookroll practice OUT",
            );
            return Ok(None);
        }
        return Ok(from_pool(args, Pool::own(rule.is_some(), &wish)));
    }
    let mut exercises = if args.repertoire { positions_of(args, deck.repertoire()?) } else { deck.due()? };
    exercises.retain(|exercise| args.sources.color.is_none_or(|color| exercise.position().turn() == color));
    match (exercises.is_empty(), args.repertoire) {
        (true, true) => diagnostics::note("no such repertoire is kept; rookroll repertoire add FILE keeps one"),
        (true, false) => {
            records::say_due(&deck.count()?)?;
            diagnostics::note("rookroll practice --puzzles sets new puzzles");
        }
        (false, _) => return Ok(Some(Choice::List(exercises))),
    }
    Ok(None)
}

/// Lines are for drilling, and single positions for paper.
fn positions_of(args: &Args, repertoire: Repertoire) -> Vec<Exercise> {
    if args.worksheet.is_some() {
        repertoire.positions().take(Lesson::MOST_POSITIONS).collect()
    } else {
        repertoire.lines().take(Lesson::MOST_POSITIONS).collect()
    }
}

fn from_files(args: &Args, deck: &Deck<'_>) -> anyhow::Result<(Option<Choice>, Status)> {
    let source = &args.sources.games;
    let wish = args.wish();
    let color = match (args.sources.color, &source.files[..]) {
        (None, [path]) => repertoires::kept_from(deck, path)?.and_then(|kept| kept.color),
        (named, _) => named,
    };
    let mut lesson = Lesson::new(color);
    let mut odd_rating = None;
    let mut games = source.open()?;
    while lesson.len() <= Lesson::MOST_POSITIONS
        && let Some(mut record) = games.next()?
    {
        // A warning would quote the solution.
        record.report.warnings.clear();
        games.report(&record);
        let Ok(tree) = record.into_tree() else { continue };
        if let (Some(text), None, Some(_)) = (tree.tags.get("PuzzleRating"), rating_of(&tree.tags), &wish.ratings) {
            odd_rating.get_or_insert_with(|| text.to_owned());
        }
        if wish.fits(&tree.tags) {
            lesson.add(&tree, own_side(source, &tree.tags));
        }
    }
    if let Some(text) = odd_rating {
        diagnostics::note(format_args!("passed over puzzles whose rating is no whole number, such as {text:?}"));
    }
    let repertoire = lesson.repertoire();
    let mut exercises = lesson.finish();
    if let Some(repertoire) = repertoire {
        exercises.retain(|exercise| exercise.kind() != Kind::Repertoire);
        exercises.extend(positions_of(args, repertoire));
        exercises.truncate(Lesson::MOST_POSITIONS);
        if args.worksheet.is_none()
            && let Err(error) = repertoires::keep_files(source, color)
        {
            diagnostics::note(format_args!("the repertoire will not be kept: {error:#}"));
        }
    }
    match exercises.len() {
        0 if wish != Wish::default() => say_no_such_puzzle(args),
        0 => diagnostics::note(
            "there is nothing to practise: no puzzle, no repertoire, and no move marked ? or ??; \
             to find the mistakes in games, run rookroll analyze FILE --pgn OUT",
        ),
        most @ Lesson::MOST_POSITIONS => {
            diagnostics::note(format_args!("only the first {most} positions are set; --games picks others"));
        }
        _ => {}
    }
    Ok(((!exercises.is_empty()).then_some(Choice::List(exercises)), games.finish()))
}
