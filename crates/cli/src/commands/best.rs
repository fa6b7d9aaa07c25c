//! `rookroll best`

use std::io::Write;
use std::time::Duration;

use rookroll_ai::arena::Variant;
use rookroll_ai::uci::Settings;
use rookroll_ai::{ChessEngine, DiceEngine, Evaluation, Limits, Line, Report, Survey};
use rookroll_core::{Game, Position};
use rookroll_dice::{DiceChess, Face};
use rookroll_notation::{AnyPosition, San};
use serde_json::{Value, json};

use crate::args::{self, LimitArgs, PositionArgs};
use crate::output::Output;
use crate::outside::{self, EngineArgs};
use crate::status::Status;
use crate::words::{self, percent, rounded};

/// Find the best move in a position
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll best --fen '2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -' --lines 3
  rookroll best --engine uci:stockfish --depth 20
  rookroll best --dice reroll
  rookroll best --dice pass --roll 1 --depth 4 --json

Without a limit it thinks for a second. A score is the mover's expected points, a draw counting a half.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// The face that was rolled: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king [default: a table of all]
    #[arg(long, value_name = "N", requires = "dice", value_parser = args::face)]
    roll: Option<Face>,

    #[command(flatten)]
    limit: LimitArgs,

    /// Show this many of the best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = args::positive)]
    lines: usize,

    /// Search a chess position on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = args::threads)]
    threads: usize,

    #[command(flatten)]
    engine: EngineArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let position = args.position.position()?;
    let mut limits = args.limit.limits().unwrap_or(Limits::time(Duration::from_secs(1)));
    limits.lines = args.lines;
    let outside = args.engine.settings();
    anyhow::ensure!(outside.is_none() || args.threads == 1, "give an outside engine --engine-option Threads=N");
    let (text, object) = match (position.outcome(), position.chess(), position.dice().map(|dice| (dice, args.roll))) {
        (_, Some(chess), _) if chess.has_legal_move() => {
            let report = match &outside {
                Some(settings) => ask(settings, *chess, None, &limits)?,
                None => {
                    let mut engine = ChessEngine::new();
                    engine.set_threads(args.threads);
                    engine.search(&Game::new(*chess), &limits, |_| {})
                }
            };
            describe_report(&position, &report)
        }
        (None, _, Some((_, None))) if outside.is_some() => anyhow::bail!("an outside engine needs a --roll"),
        (None, _, Some((dice, None))) => describe_survey(dice, &DiceEngine::new().survey(dice, &limits, |_| {})),
        (None, _, Some((dice, Some(face)))) if dice.chance(face) == 0.0 => {
            let why = format!("A {} has no move, so the die is rolled again.\n", face.role());
            (why, json!({"uci": null, "san": null, "score": null}))
        }
        (None, _, Some((dice, Some(face)))) => {
            let report = match &outside {
                Some(settings) => ask(settings, *dice, Some(face), &limits)?,
                None => DiceEngine::new().search(dice, face, &limits, |_| {}),
            };
            describe_report(&position, &report)
        }
        (outcome, ..) => {
            let outcome = outcome.ok_or_else(|| anyhow::anyhow!("there is no engine for this game"))?;
            let mut object = json!({"uci": null, "san": null, "score": outcome.points(position.turn()), "ending": outcome.reason.name()});
            if position.dice().is_some() && args.roll.is_none() {
                object["faces"] = json!([]);
            }
            (format!("The game is over. {outcome}.\n"), object)
        }
    };
    let mut out = Output::stdout();
    if args.json { out.json_line(&object) } else { out.write_all(text.as_bytes()) }?;
    out.finish().map(|()| Status::Success)
}

fn ask(settings: &Settings, position: impl Variant, roll: Option<Face>, limits: &Limits) -> anyhow::Result<Report> {
    let report = outside::start(settings)?.search(&Game::new(position), roll, limits, |_| {});
    report.map_err(|error| outside::failure(settings, error))
}

fn line_object(position: &impl Position, line: &Line) -> Value {
    json!({"uci": position.uci(line.mv).to_string(), "san": San::new(position, line.mv).to_string(), "score": rounded(line.score)})
}

fn effort(depth: u32, nodes: u64, elapsed: Duration) -> String {
    format!("Depth {depth}, {nodes} positions, {:.2} s.\n", elapsed.as_secs_f64())
}

fn describe_report(position: &AnyPosition, report: &Report) -> (String, Value) {
    let (mut text, mut objects) = (String::new(), Vec::new());
    for line in &report.lines {
        let mut object = line_object(position, line);
        text += &format!(
            "{:<8}{} scores {}",
            San::new(position, line.mv).to_string(),
            position.turn(),
            percent(line.score)
        );
        if position.chess().is_some() {
            text += &format!(" ({})   {}", line.evaluation, words::numbered(position, line.moves()));
            object["pv"] = line.moves().map(|mv| position.uci(mv).to_string()).collect();
            match line.evaluation {
                Evaluation::Centipawns(lead) => object["cp"] = lead.into(),
                Evaluation::Mate(moves) => object["mate"] = moves.into(),
            }
        }
        text.push('\n');
        objects.push(object);
    }
    let mut object = objects.first().cloned().unwrap_or_default();
    (object["depth"], object["nodes"]) = (report.depth.into(), report.nodes.into());
    if objects.len() > 1 {
        object["lines"] = objects.into();
    }
    (text + &effort(report.depth, report.nodes, report.elapsed), object)
}

fn describe_survey(position: &DiceChess, survey: &Survey) -> (String, Value) {
    let mut text = format!("{} scores {} before the roll.\n\n", position.turn(), percent(survey.score));
    text += "roll      chance  best      score    luck\n";
    let mut faces = Vec::new();
    for report in &survey.faces {
        let (face, best) = (report.face, &report.best);
        let name = words::choice(position, best.mv);
        let (chance, score, luck) = (percent(report.chance), percent(best.score), 100.0 * (best.score - survey.score));
        text += &format!("{face} {:<8}{chance:>6}  {name:<8}{score:>7}{luck:>+8.1}\n", face.role());
        let mut object = line_object(position, best);
        (object["roll"], object["chance"]) = (face.number().into(), rounded(report.chance).into());
        faces.push(object);
    }
    let object = json!({"score": rounded(survey.score), "faces": faces, "depth": survey.depth, "nodes": survey.nodes});
    (text + "\n" + &effort(survey.depth, survey.nodes, survey.elapsed), object)
}
