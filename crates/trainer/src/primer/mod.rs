//! The tables of the Dice Chess primer.

mod first_turns;
mod habits;
mod openings;
mod pieces;
mod rules;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use rookroll_ai::Mean;
use rookroll_dice::Rule;

use crate::files;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The page. Each table stands between `<!-- NAME -->` and `<!-- end -->`
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/dice-chess.md"))]
    #[arg(hide_default_value = true)]
    page: PathBuf,
    /// How many games each figure rests on
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(20..))]
    games: u32,
    /// Rewrite only the tables of the games with one die, or with several
    #[arg(long)]
    only: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    OneDie,
    SeveralDice,
}

const SEVERAL_DICE: [Rule; 2] = [Rule::Two, Rule::Three];

pub(crate) fn write(args: &Args) -> Result<()> {
    let update = |name: &str, table: Table| -> Result<()> {
        println!("{name}\n\n{}", table.0);
        let page = fs::read_to_string(&args.page).with_context(|| format!("cannot read {}", args.page.display()))?;
        let page = replaced(&page, name, &table).with_context(|| format!("the page has no table called {name}"))?;
        files::replace(&args.page, page.as_bytes())
    };
    if args.only != Some(Part::OneDie) {
        update("several dice", rules::table(&SEVERAL_DICE, args.games))?;
        update("pieces with several dice", pieces::table(&SEVERAL_DICE, args.games))?;
        update("first turns with two dice", first_turns::table(Rule::Two, args.games))?;
        update("first turns with three dice", first_turns::table(Rule::Three, args.games))?;
    }
    if args.only == Some(Part::SeveralDice) {
        return Ok(());
    }
    update("rules", rules::table(&Rule::ONE_DIE, args.games))?;
    update("pieces", pieces::table(&Rule::ONE_DIE, args.games))?;
    update("habits", habits::habits_table(args.games))?;
    update("recipe", habits::recipe_table(args.games))?;
    let first_moves = Rule::ONE_DIE.map(|rule| openings::FirstMoves::roll_out(rule, args.games));
    update("first moves", openings::first_moves_table(&first_moves))?;
    update("replies", openings::replies_table(&first_moves, args.games))
}

fn replaced(page: &str, name: &str, table: &Table) -> Option<String> {
    let opening = format!("<!-- {name} -->\n");
    let (before, rest) = page.split_once(&opening)?;
    let after = &rest[rest.find("<!-- end -->")?..];
    Some(format!("{before}{opening}\n{}\n{after}", table.0))
}

/// A table in Markdown.
struct Table(String);

impl Table {
    fn new(titles: &[&str]) -> Self {
        Self(format!("| {} |\n|{}\n", titles.join(" | "), "---|".repeat(titles.len())))
    }

    /// A table with a column for each rule.
    fn by_rule(title: &str, rules: &[Rule]) -> Self {
        let names: Vec<String> = rules.iter().map(|rule| format!("`{rule}`")).collect();
        Self::new(&[title].into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>())
    }

    fn row(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        self.0 += &format!("| {name} | {} |\n", cells.into_iter().collect::<Vec<_>>().join(" | "));
    }
}

fn value(mean: &Mean) -> f64 {
    mean.value().unwrap_or(f64::NAN)
}

/// In hundredths, with the margin: `52.1 ± 0.3`.
fn hundredths(mean: &Mean) -> String {
    format!("{:.1} ± {:.1}", 100.0 * value(mean), 100.0 * mean.margin().unwrap_or(f64::NAN))
}

#[test]
fn only_the_named_table_is_replaced() {
    let page = "Words.\n<!-- a -->\nold\n<!-- end -->\n<!-- b -->\nkept\n<!-- end -->\n";
    let new = replaced(page, "a", &Table::new(&["x"])).unwrap();
    assert_eq!(new, page.replace("old\n", "\n| x |\n|---|\n\n"));
    assert_eq!(replaced(&new, "a", &Table::new(&["x"])), Some(new));
    assert_eq!(replaced(page, "c", &Table::new(&["x"])), None);
}
