//! The best moves in Dice Chess: for one roll or for each, searched or played out.

use rookroll_ai::{DiceEngine, Limits, Line, Mean, Rollout, RolloutLine};
use rookroll_core::{Move, Position};
use rookroll_dice::{DiceChess, Face};
use serde_json::{Value, json};

use super::{Answer, Args, lines};
use crate::words::{self, percent, rounded};
use crate::{interrupt, progress};

/// A move with its score, from a search or a rollout.
struct Candidate {
    mv: Move,
    score: f64,
    rollout: Option<RolloutLine>,
}

/// A face with its moves, best first. It has at least one.
struct Case {
    face: Face,
    candidates: Vec<Candidate>,
}

pub(super) fn answer(args: &Args, position: &DiceChess, limits: &Limits) -> Answer {
    let mut engine = DiceEngine::new();
    let Some(face) = args.roll else { return before_the_roll(args, position, &mut engine, limits) };
    if position.chance(face) == 0.0 {
        let text = format!("A {} has no move, so the die is rolled again.\n", face.role());
        return Answer { text, object: json!({"uci": null, "san": null, "score": null}) };
    }
    let report = engine.search(position, face, limits, |_| {});
    let Some(games) = args.rollout else { return lines::describe(&(*position).into(), &report) };

    let mut cases = [Case::new(face, &report.lines)];
    let games = roll_out(args, games, position, &mut cases);
    let mut text = String::new();
    for candidate in &cases[0].candidates {
        let name = words::choice(position, candidate.mv);
        let score = percent(candidate.score) + &candidate.margin();
        text += &format!("{name:<8}{} scores {score}{}\n", position.turn(), candidate.behind());
    }
    let mut object = cases[0].object(position, true);
    object["games"] = games.into();
    object["depth"] = report.depth.into();
    object["nodes"] = report.nodes.into();
    Answer { text: text + &rollout_note(games), object }
}

fn before_the_roll(args: &Args, position: &DiceChess, engine: &mut DiceEngine, limits: &Limits) -> Answer {
    let survey = engine.survey(position, limits, |_| {});
    let mut cases: Vec<Case> = survey.faces.iter().map(|report| Case::new(report.face, report.lines())).collect();
    let games = args.rollout.map(|games| roll_out(args, games, position, &mut cases));
    let score = cases.iter().map(|case| case.candidates[0].score).sum::<f64>() / cases.len() as f64;

    let mut text = format!("{} scores {} before the roll.\n\n", position.turn(), percent(score));
    let margin_width = if games.is_some() { 7 } else { 0 };
    text += &format!("roll      chance  best      score{:margin_width$}    luck\n", "");
    let mut faces = Vec::new();
    for case in &cases {
        let chance = position.chance(case.face);
        let mut roll = format!("{} {:<8}{:>6}", case.face, case.face.role(), percent(chance));
        let mut luck = format!("{:+.1}", 100.0 * (case.candidates[0].score - score));
        for candidate in &case.candidates {
            let name = words::choice(position, candidate.mv);
            let score = format!("{:>7}{:<margin_width$}", percent(candidate.score), candidate.margin());
            let row = format!("{roll:<18}{name:<8}{score}{luck:>8}{}", candidate.behind());
            text += row.trim_end();
            text.push('\n');
            roll.clear();
            luck.clear();
        }
        let mut object = case.object(position, limits.lines > 1 || games.is_some());
        object["roll"] = case.face.number().into();
        object["chance"] = rounded(chance).into();
        faces.push(object);
    }
    let mut object = json!({"score": rounded(score), "faces": faces, "depth": survey.depth, "nodes": survey.nodes});
    if let Some(games) = games {
        object["games"] = games.into();
    }
    let note = games.map_or_else(|| lines::effort(survey.depth, survey.nodes, survey.elapsed), rollout_note);
    Answer { text: format!("{text}\n{note}"), object }
}

/// Replaces the scores by those of rollouts. Returns the fewest games that a move got, as Ctrl-C may cut them short.
fn roll_out(args: &Args, games: u32, position: &DiceChess, cases: &mut [Case]) -> u64 {
    let _deferral = interrupt::defer();
    let mut rollout = Rollout::new(games);
    rollout.seed = args.seed.unwrap_or(0);
    rollout.threads = args.threads.unwrap_or(rollout.threads);
    rollout.stop = interrupt::stop();
    let all = u64::from(games) * cases.iter().map(|case| case.candidates.len() as u64).sum::<u64>();
    let bar = progress::bar(Some(all), "playing out [{wide_bar}] {pos}/{len} games, {eta} left");
    let mut fewest = games.into();
    for case in cases {
        let moves: Vec<Move> = case.candidates.iter().map(|candidate| candidate.mv).collect();
        let lines = rollout.moves(position, &moves, |_| bar.inc(moves.len() as u64));
        fewest = lines.iter().map(|line| line.score.count()).fold(fewest, u64::min);
        let candidate = |line: RolloutLine| {
            let score = line.score.value().unwrap_or(0.5).clamp(0.0, 1.0);
            Candidate { mv: line.mv, score, rollout: Some(line) }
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
    fn new<'a>(face: Face, lines: impl IntoIterator<Item = &'a Line>) -> Self {
        let candidate = |line: &Line| Candidate { mv: line.mv, score: line.score.into(), rollout: None };
        Self { face, candidates: lines.into_iter().map(candidate).collect() }
    }

    fn object(&self, position: &DiceChess, with_lines: bool) -> Value {
        let mut object = self.candidates[0].object(position);
        if with_lines {
            object["lines"] = self.candidates.iter().map(|candidate| candidate.object(position)).collect();
        }
        object
    }
}

impl Candidate {
    fn object(&self, position: &DiceChess) -> Value {
        let mut object = lines::move_object(position, self.mv, self.score);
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
