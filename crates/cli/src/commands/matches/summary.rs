//! The result of a match, as text and as JSON.

use std::io::{self, Write};

use rookroll_ai::Mean;
use rookroll_ai::arena::{Sprt, Standing};
use serde_json::{Value, json};

use super::Args;
use super::entrant::Pairing;
use crate::words::{self, count, percent, rounded};

/// `faults` are the games that ended by forfeit or on time.
pub(super) fn write(out: &mut impl Write, args: &Args, seed: u64, standing: &Standing, faults: u64) -> io::Result<()> {
    let Standing { wins, draws, losses, pairs, .. } = standing;
    let game = game(args);
    writeln!(
        out,
        "{} against {}: {} of {game}, seed {seed}",
        args.first,
        args.second,
        count(standing.games() as u64, "game")
    )?;
    let score = standing.score().unwrap_or(0.5);
    writeln!(out, "  score         {}   ({wins} won, {draws} drawn, {losses} lost)", with_margin(score, pairs))?;
    for (label, mean) in [("without luck", &standing.adjusted), ("White scored", &standing.white)] {
        if let Some(value) = mean.value() {
            writeln!(out, "  {label}  {}", with_margin(value, mean))?;
        }
    }
    let margin = words::margin(pairs).unwrap_or(1.0);
    if let [Some(low), Some(middle), Some(high)] = [score - margin, score, score + margin].map(elo) {
        writeln!(out, "  Elo           {middle:+.0}, between {low:+.0} and {high:+.0}")?;
    }
    if faults > 0 {
        writeln!(out, "  forfeits      {faults}, losses on time included")?;
    }
    if let Some(test) = args.sprt {
        let verdict = test.verdict(pairs).map_or("no verdict yet", |accepted| {
            if accepted { "the higher lead is accepted" } else { "the lower lead is accepted" }
        });
        writeln!(
            out,
            "  SPRT          {verdict} (log-likelihood ratio {:+.2}, bounds ±{:.2})",
            test.ratio(pairs),
            Sprt::BOUND
        )?;
    }
    if [pairs, &standing.adjusted, &standing.white].into_iter().any(|mean| words::margin(mean).is_some()) {
        writeln!(out, "Margins are for 95% confidence.")?;
    }
    Ok(())
}

/// `chess` or `Dice Chess (reroll)`
pub(super) fn game(args: &Args) -> String {
    args.position.dice.rule.map_or("chess".to_owned(), |rule| format!("Dice Chess ({rule})"))
}

/// `52.8% ± 5.5`
pub(super) fn with_margin(score: f64, samples: &Mean) -> String {
    let margin = words::margin(samples);
    percent(score) + &margin.map(|margin| format!(" ± {:.1}", 100.0 * margin)).unwrap_or_default()
}

pub(super) fn object(args: &Args, pairing: Pairing<'_>, seed: u64, standing: &Standing, faults: u64) -> Value {
    let value = |mean: &Mean| mean.value().map(rounded);
    let margin = |mean: &Mean| mean.score_margin().map(rounded);
    json!({
        "first": pairing.first.to_string(),
        "second": pairing.second.to_string(),
        "rule": args.position.dice.rule.map(|rule| rule.name()),
        "seed": seed,
        "games": standing.games(),
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
        "forfeits": faults,
        "score": standing.score().map(rounded),
        "margin": margin(&standing.pairs),
        "adjusted": value(&standing.adjusted),
        "adjusted_margin": margin(&standing.adjusted),
        "white_score": value(&standing.white),
        "elo": standing.score().and_then(elo).map(rounded),
        "sprt": args.sprt.map(|test| json!({"ratio": rounded(test.ratio(&standing.pairs)), "accepted": test.verdict(&standing.pairs)})),
    })
}

fn elo(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}
