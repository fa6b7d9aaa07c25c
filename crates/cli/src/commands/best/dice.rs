//! The best turns in Dice Chess: for one roll or for each, searched or played out.

use rookroll_ai::{DiceEngine, FaceReport, Limits, Line, Mean, Rollout, RolloutLine, SearchReport};
use rookroll_core::{Move, Position};
use rookroll_dice::{Dice, DiceChess};
use serde_json::{Value, json};

use super::{Answer, Args, lines};
use crate::words::{self, percent, rounded};
use crate::{interrupt, progress};

/// A turn with its score, from a search or a rollout.
struct Candidate {
    turn: Vec<Move>,
    score: f64,
    rollout: Option<RolloutLine>,
}

/// A roll with its turns, best first. It has at least one.
struct Case {
    rolled: DiceChess,
    chance: f64,
    candidates: Vec<Candidate>,
}

/// Plays out the lines of a search.
pub(super) fn played_out(args: &Args, games: u32, rolled: &DiceChess, report: &SearchReport) -> Answer {
    let mut cases = [Case::new(*rolled, 1.0, &report.lines)];
    let games = roll_out(args, games, &mut cases);
    let width = name_width(&cases);
    let mut text = String::new();
    for candidate in &cases[0].candidates {
        let name = lines::name(rolled, &candidate.turn);
        let score = percent(candidate.score) + &candidate.margin();
        text += &format!("{name:<width$}{} scores {score}{}\n", rolled.turn(), candidate.behind());
    }
    let mut object = cases[0].object(true);
    object["games"] = games.into();
    object["depth"] = report.depth.into();
    object["nodes"] = report.nodes.into();
    Answer { text: text + &rollout_note(games), object }
}

pub(super) fn before_the_roll(args: &Args, position: &DiceChess, limits: &Limits) -> Answer {
    let survey = DiceEngine::new().survey(position, limits, |_| {});
    let case =
        |report: &FaceReport| Some(Case::new(position.with_dice(report.roll).ok()?, report.chance, report.lines()));
    let mut cases: Vec<Case> = survey.faces.iter().filter_map(case).collect();
    let games = args.rollout.map(|games| roll_out(args, games, &mut cases));
    let all: f64 = cases.iter().map(|case| case.chance).sum();
    let score = cases.iter().map(|case| case.chance * case.candidates[0].score).sum::<f64>() / all;

    let mut text = format!("{} scores {} before the roll.\n\n", position.turn(), percent(score));
    let margin_width = if games.is_some() { 7 } else { 0 };
    let width = name_width(&cases);
    text += &format!("roll      chance  {:<width$}  score{:margin_width$}    luck\n", "best", "");
    let mut faces = Vec::new();
    for case in &cases {
        let dice = case.rolled.unspent();
        let mut roll = format!("{:<10}{:>6}", label(dice), percent(case.chance));
        let mut luck = format!("{:+.1}", 100.0 * (case.candidates[0].score - score));
        for candidate in &case.candidates {
            let name = lines::name(&case.rolled, &candidate.turn);
            let score = format!("{:>7}{:<margin_width$}", percent(candidate.score), candidate.margin());
            let row = format!("{roll:<18}{name:<width$}{score}{luck:>8}{}", candidate.behind());
            text += row.trim_end();
            text.push('\n');
            roll.clear();
            luck.clear();
        }
        let mut object = case.object(limits.lines > 1 || games.is_some());
        let numbers: Vec<u8> = dice.iter().map(u8::from).collect();
        object["roll"] = if let [face] = numbers[..] { face.into() } else { dice.to_string().into() };
        if numbers.len() > 1 {
            object["dice"] = numbers.into();
        }
        object["chance"] = rounded(case.chance).into();
        faces.push(object);
    }
    let mut object = json!({"score": rounded(score), "faces": faces, "depth": survey.depth, "nodes": survey.nodes});
    if let Some(games) = games {
        object["games"] = games.into();
    }
    let note = games.map_or_else(|| lines::effort(survey.depth, survey.nodes, survey.elapsed), rollout_note);
    Answer { text: format!("{text}\n{note}"), object }
}

/// `2 knight`, or `1,2,3 PNB`.
fn label(roll: Dice) -> String {
    let pieces: String = match roll.len() {
        1 => roll.iter().map(|face| face.role().name()).collect(),
        _ => roll.iter().map(|face| face.role().to_char().to_ascii_uppercase()).collect(),
    };
    format!("{roll} {pieces}")
}

fn name_width(cases: &[Case]) -> usize {
    let names = |case: &Case| -> Vec<String> {
        case.candidates.iter().map(|candidate| lines::name(&case.rolled, &candidate.turn)).collect()
    };
    lines::name_width(cases.iter().flat_map(names))
}

/// Replaces the scores by those of rollouts. Returns the fewest games that a move got, as Ctrl-C may cut them short.
fn roll_out(args: &Args, games: u32, cases: &mut [Case]) -> u64 {
    let _deferral = interrupt::defer();
    let mut rollout = Rollout::new(games);
    rollout.seed = args.seed.unwrap_or(0);
    rollout.threads = args.threads.unwrap_or(rollout.threads);
    rollout.stop = interrupt::stop();
    let all = u64::from(games) * cases.iter().map(|case| case.candidates.len() as u64).sum::<u64>();
    let bar = progress::bar(Some(all), "playing out [{wide_bar}] {pos}/{len} games, {eta} left");
    let mut fewest = games.into();
    for case in cases {
        let turns: Vec<Vec<Move>> = case.candidates.iter().map(|candidate| candidate.turn.clone()).collect();
        let lines = rollout.turns(&case.rolled, Dice::NONE, &turns, |_| bar.inc(turns.len() as u64));
        fewest = lines.iter().map(|line| line.score.count()).fold(fewest, u64::min);
        let candidate = |line: RolloutLine| {
            let score = line.score.value().unwrap_or(0.5).clamp(0.0, 1.0);
            Candidate { turn: turns[line.index].clone(), score, rollout: Some(line) }
        };
        case.candidates = lines.into_iter().map(candidate).collect();
    }
    fewest
}

fn rollout_note(games: u64) -> String {
    format!("{games} games for each move, on the same dice and with the luck taken out. Margins hold 19 times in 20.\n")
}

/// ` ± 1.2`, in hundredths.
fn margin_percent(mean: &Mean) -> String {
    let margin = words::margin(mean);
    margin.map(|margin| format!(" ± {:.1}", 100.0 * margin)).unwrap_or_default()
}

impl Case {
    fn new<'a>(rolled: DiceChess, chance: f32, lines: impl IntoIterator<Item = &'a Line>) -> Self {
        let candidate =
            |line: &Line| Candidate { turn: line.moves().collect(), score: line.score.into(), rollout: None };
        Self { rolled, chance: chance.into(), candidates: lines.into_iter().map(candidate).collect() }
    }

    fn object(&self, with_lines: bool) -> Value {
        let position = &self.rolled;
        let mut object = self.candidates[0].object(position);
        if with_lines {
            object["lines"] = self.candidates.iter().map(|candidate| candidate.object(position)).collect();
        }
        object
    }
}

impl Candidate {
    fn object(&self, position: &DiceChess) -> Value {
        let mut object = lines::turn_object(position, &self.turn, self.score);
        if let Some(line) = self.rollout {
            object["margin"] = line.score.score_margin().map(rounded).into();
            object["behind"] = line.behind.value().map(rounded).into();
            object["behind_margin"] = line.behind.score_margin().map(rounded).into();
        }
        object
    }

    fn margin(&self) -> String {
        self.rollout.map(|line| margin_percent(&line.score)).unwrap_or_default()
    }

    /// `   1.2 ± 0.5 behind`, after a rollout.
    fn behind(&self) -> String {
        let mean = self.rollout.map(|line| line.behind).unwrap_or_default();
        let Some(behind) = mean.value().filter(|&behind| behind > 0.0) else { return String::new() };
        let doubt = if mean.margin().is_some_and(|margin| margin > behind) { ", too close to call" } else { "" };
        format!("   {:.1}{} behind{doubt}", 100.0 * behind, margin_percent(&mean))
    }
}
