//! The report on one player's openings with one colour.

use std::collections::{BTreeSet, HashSet};

use rookroll_core::{Color, Position};
use rookroll_query::{Filter, Found, OpeningTree, Tally};

use super::line::Line;
use crate::words::count;
use crate::{chart, safe_text};

/// How far the lines are followed.
const PLIES: usize = 20;
/// A line is shown if one game in so many took it.
const RAREST: u64 = 20;
const MOVES_WIDTH: usize = 44;
const BAR: usize = 10;

/// Whom the report is on.
pub(super) struct Player {
    pub(super) color: Color,
    /// The first few names that fit the filter.
    names: BTreeSet<String>,
}

impl Player {
    /// There is one if the filter names a player and a colour.
    pub(super) fn new(filter: &Filter) -> Option<Self> {
        filter.color().map(|color| Self { color, names: BTreeSet::new() })
    }

    pub(super) fn name_in(game: &Found<'_>, filter: &Filter) -> Option<String> {
        game.header().player(filter.color()?).map(str::to_owned)
    }

    pub(super) fn add(&mut self, name: Option<&str>) {
        self.names.extend(name.filter(|_| self.names.len() < 4).map(|name| safe_text::line(name).into_owned()));
    }

    pub(super) fn describe(&self) -> String {
        let names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        match names[..] {
            [] => format!("The player as {}", self.color),
            [first, _, _, _] => format!("{first} and others whose names fit, as {}", self.color),
            _ => format!("{} as {}", names.join(" and "), self.color),
        }
    }
}

/// Moves that the same games all took.
struct Stretch {
    line: Line,
    /// How many moves of the line come before it.
    after: usize,
    depth: usize,
    /// As the player sees it.
    tally: Tally,
}

struct Survey<'a> {
    tree: &'a OpeningTree,
    color: Color,
    fewest_games: u64,
    last_ply: usize,
    /// Each position is followed once, however it is reached.
    seen: HashSet<u64>,
    stretches: Vec<Stretch>,
}

impl Survey<'_> {
    fn follow(&mut self, line: &Line, depth: usize) {
        if line.len() >= self.last_ply || !self.seen.insert(line.position().key()) {
            return;
        }
        for (rank, branch) in self.tree.branches(line.position()).moves().into_iter().enumerate() {
            // Even a few games tell the first move.
            if branch.tally.games < self.fewest_games && (depth > 0 || rank >= 5) {
                break;
            }
            let tally = self.color.pick(branch.tally, branch.tally.reversed());
            let mut next = line.clone();
            next.push(branch.mv);
            let goes_on = |last: &&mut Stretch| {
                rank == 0 && last.depth + 1 == depth && last.tally.games == tally.games && line.len() - last.after < 4
            };
            if let Some(last) = self.stretches.last_mut().filter(goes_on) {
                last.line = next.clone();
                self.follow(&next, depth);
            } else {
                self.stretches.push(Stretch { line: next.clone(), after: line.len(), depth, tally });
                self.follow(&next, depth + 1);
            }
        }
    }
}

/// The lines of the report.
pub(super) fn report(tree: &OpeningTree, line: &Line, player: &Player, ascii: bool) -> Vec<String> {
    let total = tree.branches(line.position()).total();
    let total = player.color.pick(total, total.reversed());
    let scoring =
        |tally: &Tally| format!("{} {}", chart::score(tally), chart::margin(tally, ascii)).trim_end().to_owned();
    let place = if line.len() > 0 { format!(" {}", line.describe()) } else { String::new() };
    let title = format!("{}: {}{place}", player.describe(), count(total.games, "game"));
    if total.games == 0 {
        return vec![title];
    }
    let mut survey = Survey {
        tree,
        color: player.color,
        fewest_games: (total.games / RAREST).max(2),
        last_ply: line.len() + PLIES,
        seen: HashSet::new(),
        stretches: Vec::new(),
    };
    survey.follow(line, 0);

    let mut text = vec![format!("{title}, scoring {}", scoring(&total)), String::new()];
    text.push(format!("{:<MOVES_WIDTH$} games {:BAR$} score", "Their usual lines", ""));
    // The opening of the last line at each depth, so that only a new name is shown.
    let mut openings = vec![line.opening()];
    for Stretch { line, after, depth, tally } in &survey.stretches {
        let moves = chart::cell(&format!("{:depth$}{}", "", line.words_after(*after)), MOVES_WIDTH);
        let bar = chart::bar(tally, BAR, ascii);
        let opening = line.opening();
        openings.truncate(depth + 1);
        let name = opening.as_ref().filter(|_| openings.last() != Some(&opening)).map(|new| format!("  {}", new.name));
        text.push(format!("{moves} {:>5} {bar} {:>5}{}", tally.games, chart::score(tally), name.unwrap_or_default()));
        openings.push(opening);
    }
    let weakest = weakest(&survey, &total);
    if !weakest.is_empty() {
        text.extend([String::new(), "Where they drop the most points".to_owned()]);
    }
    for Stretch { line, tally, .. } in weakest {
        text.push(format!("{}: {} in {}", line.words_after(0), scoring(tally), count(tally.games, "game")));
    }
    text.extend([
        String::new(),
        format!("Results are theirs: {}. Margins are those of 95% confidence.", chart::legend(ascii)),
    ]);
    text
}

/// Up to three lines, none part of another, in which the player scores furthest below their mean for the number of games.
fn weakest<'a>(survey: &'a Survey<'_>, total: &Tally) -> Vec<&'a Stretch> {
    let shortfall = |stretch: &Stretch| {
        let gap = total.score().zip(stretch.tally.score()).map_or(0.0, |(mean, own)| mean - own);
        gap * (stretch.tally.games as f64).sqrt()
    };
    let mut candidates: Vec<&Stretch> =
        survey.stretches.iter().filter(|stretch| stretch.tally.games >= 3 && shortfall(stretch) > 0.0).collect();
    candidates.sort_by(|a, b| shortfall(b).total_cmp(&shortfall(a)));
    let mut chosen: Vec<&Stretch> = Vec::new();
    for stretch in candidates {
        if chosen.len() < 3 && chosen.iter().all(|other| !other.line.is_on_the_way_of(&stretch.line)) {
            chosen.push(stretch);
        }
    }
    chosen
}
