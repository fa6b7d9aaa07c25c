//! The insights as a page shows them: words, charts and boards.

use rookroll_notation::{Arrow, Brush};
use rookroll_render::html::{self, Digest, Plot, Section, Series};
use rookroll_render::{Diagram, caption};

use super::words::count;
use super::{Example, Insights, Kind, MistakeRate, Month, PlayedGame, Remark};

const SHOWN_EXAMPLES: usize = 3;
const SHOWN_OPENINGS: usize = 8;
const SHOWN_EXITS: usize = 5;

impl Insights {
    /// All findings, for a page. `games` are those that they were made of, and an example's `game` is its place among
    /// them, from 1.
    #[must_use]
    pub fn digest(&self, games: &[PlayedGame]) -> Digest {
        let lead: Vec<String> = [self.lead()].into_iter().chain(self.caveat()).collect();
        let mut digest = Digest::new("What costs you most", lead.join(" "));
        for weakness in self.headlines() {
            let mut section = Section::new(weakness.title(), weakness.words());
            section.examples = boards(games, &weakness.examples, weakness.kind == Kind::Time);
            digest.sections.push(section);
        }
        let won = self.on_won_positions().map(|remark| {
            let mut section = section(remark, []);
            section.examples = boards(games, &self.won_positions.examples, false);
            section
        });
        let behind = [
            self.all_kinds(),
            won,
            self.on_luck().map(|remark| section(remark, [])),
            self.on_phases().map(|remark| section(remark, [rate_chart(&self.phases)])),
            self.on_clock().map(|remark| section(remark, [rate_chart(&self.clock)])),
            self.on_openings().map(|remark| section(remark, [self.opening_chart()])),
            self.on_repertoire(SHOWN_EXITS).map(|remark| section(remark, [])),
            self.on_months().map(|remark| section(remark, self.month_charts())),
        ];
        digest.sections.extend(behind.into_iter().flatten());
        digest
    }

    fn all_kinds(&self) -> Option<Section> {
        let mut chart = Series::new("Points lost", Plot::Rows);
        for weakness in &self.weaknesses {
            chart.add(
                weakness.title(),
                weakness.cost,
                &format!("{:.1} ({})", weakness.cost, count(weakness.count, "time")),
            );
        }
        let words = "A move costs the expected points that it gives away, and a game at most one point for each kind.";
        let remark = Remark { heading: "All your habits", words: words.to_owned() };
        (!self.weaknesses.is_empty()).then(|| section(remark, [chart]))
    }

    fn opening_chart(&self) -> Series {
        let mut chart = Series::new("Points below your other games", Plot::Rows);
        for opening in
            self.openings.iter().filter(|opening| opening.cost > 0.0 && opening.games > 2).take(SHOWN_OPENINGS)
        {
            let text = format!("{:.1} ({} of {})", opening.cost, opening.points, opening.games);
            chart.add(&format!("{} as {}", opening.name, opening.color), opening.cost, &text);
        }
        chart
    }

    /// One month makes no chart.
    fn month_charts(&self) -> Vec<Series> {
        let chart = |title, plot, value: fn(&Month) -> Option<f32>, decimals: usize| {
            let mut chart = Series::new(title, plot);
            for (month, value) in self.months.iter().filter_map(|month| Some((month, value(month)?))) {
                chart.add(&month.month, value, &format!("{value:.decimals$}"));
            }
            chart
        };
        if self.months.len() < 2 {
            return Vec::new();
        }
        vec![
            chart("Rating", Plot::Line, |month| month.rating.map(f32::from), 0),
            chart("Accuracy in percent", Plot::Line, |month| month.accuracy.map(|share| 100.0 * share), 0),
            chart("Blunders a game", Plot::Bars, |month| month.blunders, 1),
        ]
    }
}

fn section(remark: Remark, charts: impl IntoIterator<Item = Series>) -> Section {
    let mut section = Section::new(remark.heading, remark.words);
    section.charts.extend(charts);
    section
}

fn rate_chart(rates: &[MistakeRate]) -> Series {
    let mut chart = Series::new("Mistakes and blunders in 100 moves", Plot::Rows);
    for (rate, value) in rates.iter().filter_map(|rate| Some((rate, rate.in_100_moves()?))) {
        chart.add(rate.name, value, &format!("{value:.0} (of {})", count(rate.moves, "move")));
    }
    chart
}

fn boards(games: &[PlayedGame], examples: &[Example], is_time: bool) -> Vec<html::Example> {
    examples
        .iter()
        .filter_map(|example| board(games.get(example.index)?, example, is_time))
        .take(SHOWN_EXAMPLES)
        .collect()
}

/// A mistake is shown before it is made, with a red arrow for it and a green one for the better move.
fn board(game: &PlayedGame, example: &Example, is_time: bool) -> Option<html::Example> {
    let opponent = caption::player(&game.tree.tags, !game.side);
    let mut diagram = Diagram::at(&game.tree, game.node(if is_time { example.ply } else { example.ply - 1 }));
    diagram.bottom = game.side;
    diagram.arrows.clear();
    let words = if is_time {
        format!("Against {opponent}, your time ran out here, with chances of {:.0}%.", 100.0 * example.cost)
    } else {
        let own = game.own_moves().find(|own| own.ply == example.ply)?;
        let played = game.turn_from(example.ply).into_iter().filter_map(|id| game.tree[id].mv()).collect();
        let mut better = own.reviewed.best_moves(own.before);
        // In chess the line goes on with the replies.
        if own.before.chess().is_some() {
            better.truncate(1);
        }
        for (moves, brush) in [(played, Brush::Red), (better, Brush::Green)] {
            let moves = moves.into_iter().filter(|mv| !mv.is_pass());
            diagram.arrows.extend(moves.map(|mv| Arrow { brush, from: mv.from(), to: mv.destination() }));
        }
        let reason = own.reviewed.detail.map(|flaw| format!(": {flaw}")).unwrap_or_default();
        format!("Against {opponent}, {}{reason}. {} was better.", example.played, own.reviewed.best.replace(',', " "))
    };
    Some(html::Example::new(example.index + 1, example.ply, diagram, words))
}
