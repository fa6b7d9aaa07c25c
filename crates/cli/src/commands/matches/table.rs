//! The result of several players who all play all, as text and as JSON.

use std::io::{self, Write};

use rookroll_ai::arena::{Placing, Standing};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::entrant::{Entrant, Pairing};
use super::{Args, Results, summary};
use crate::words::{count, percent, rounded, whole_percent};

pub(super) fn write(out: &mut impl Write, args: &Args, entrants: &[Entrant], results: &Results) -> io::Result<()> {
    let placings = results.tournament.placings();
    let players = count(entrants.len() as u64, "player");
    let games = count(results.games() as u64, "game");
    writeln!(out, "{players}, all against all: {games} of {}, seed {}\n", summary::game(args), results.seed)?;
    let has_luck = placings.iter().any(|placing| placing.adjusted.is_some());
    let names: Vec<String> = placings.iter().map(|placing| entrants[placing.player].to_string()).collect();
    let width = names.iter().map(|name| name.width()).fold("player".len(), usize::max);
    let luck_title = if has_luck { "  without luck" } else { "" };
    let opponents: String = (1..=placings.len()).map(|place| format!("{place:>6}")).collect();
    writeln!(out, "    {:<width$}  rating        score{luck_title}    won  drawn   lost {opponents}", "player")?;
    for (index, (placing, name)) in placings.iter().zip(&names).enumerate() {
        let Placing { wins, draws, losses, .. } = placing;
        let padding = " ".repeat(width - name.width());
        let margin = placing.margin.map(|margin| format!("± {margin:.0}")).unwrap_or_default();
        let adjusted = placing.adjusted.map_or("-".to_owned(), percent);
        let adjusted = if has_luck { format!("{adjusted:>14}") } else { String::new() };
        let against = |other: &Placing| score_against(results, placing.player, other.player);
        let scores = placings.iter().map(|other| against(other).map_or("-".to_owned(), whole_percent));
        writeln!(
            out,
            "{:>2}  {name}{padding}  {:>+6.0} {margin:<6}{:>6}{adjusted}{wins:>7}{draws:>7}{losses:>7} {}",
            index + 1,
            placing.rating.round() + 0.0,
            percent(placing.score),
            scores.map(|score| format!("{score:>6}")).collect::<String>()
        )?;
    }
    writeln!(out, "\nRatings are Elo above the average player, with margins for 95% confidence.")?;
    let luck = if has_luck { " They and the ratings are without luck." } else { "" };
    writeln!(out, "The numbered columns hold the scores against each player.{luck}")?;
    match results.faults.iter().sum() {
        0 => Ok(()),
        faults => writeln!(out, "Forfeits and losses on time: {}.", count(faults, "game")),
    }
}

fn score_against(results: &Results, player: usize, opponent: usize) -> Option<f64> {
    let is_theirs = |(players, _): &&([usize; 2], Standing)| [[player, opponent], [opponent, player]].contains(players);
    let (players, standing) = results.tournament.matches().iter().find(is_theirs)?;
    let score = standing.adjusted.value().or(standing.score())?.clamp(0.0, 1.0);
    Some(if players[0] == player { score } else { 1.0 - score })
}

pub(super) fn object(args: &Args, entrants: &[Entrant], results: &Results) -> Value {
    let player = |placing: &Placing| {
        json!({
            "name": entrants[placing.player].to_string(),
            "rating": rounded(placing.rating),
            "margin": placing.margin.map(rounded),
            "games": placing.games(),
            "wins": placing.wins,
            "draws": placing.draws,
            "losses": placing.losses,
            "score": rounded(placing.score),
            "adjusted": placing.adjusted.map(rounded),
        })
    };
    let one_match = |(index, ([first, second], standing)): (usize, &([usize; 2], Standing))| {
        let pairing = Pairing { first: &entrants[*first], second: &entrants[*second] };
        summary::object(args, pairing, results.seed_of(index), standing, results.faults[index])
    };
    json!({
        "rule": args.position.dice.rule.map(|rule| rule.name()),
        "seed": results.seed,
        "games": results.games(),
        "forfeits": results.faults.iter().sum::<u64>(),
        "players": results.tournament.placings().iter().map(player).collect::<Value>(),
        "matches": results.tournament.matches().iter().enumerate().map(one_match).collect::<Value>(),
    })
}
