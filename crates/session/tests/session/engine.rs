//! Engine jobs, the assistant of an analysis board, and the review as data.

use std::time::Duration;

use rookroll_ai::review::FlawKind;
use rookroll_ai::{Limits, Stop};
use rookroll_core::Position;
use rookroll_notation::GameTree;
use rookroll_session::analysis::{Action, Analysis};
use rookroll_session::engine::{Assistant, Finding, Job, Order, Thinker};
use rookroll_session::play::{self, Play, Settings};
use rookroll_session::review::{self, GameReview};

const FOOLS_MATE: &str = "1. f3 e5 2. g4 Qh4# 0-1";

fn tree(pgn: &str) -> GameTree {
    pgn.parse().unwrap()
}

/// The job and its findings go through JSON, as they do between workers.
fn run(job: Job, stop: Stop) -> Vec<Finding> {
    let job = serde_json::from_str(&serde_json::to_string(&job).unwrap()).unwrap();
    let mut findings: Vec<Finding> = Vec::new();
    Thinker::default().run(job, stop, |finding| {
        findings.push(serde_json::from_str(&serde_json::to_string(&finding).unwrap()).unwrap());
    });
    assert_eq!(findings.iter().position(Finding::is_last), Some(findings.len() - 1));
    findings
}

fn reviewed(pgn: &str) -> GameReview {
    match run(Job::review(&tree(pgn), Some(2_000)), Stop::new()).pop() {
        Some(Finding::Review(review)) => *review,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_review_has_its_moves_as_data_and_knows_its_game() {
    let review = reviewed(FOOLS_MATE);
    let blunder = &review.moves[2];
    assert_eq!(blunder.flaw, Some(FlawKind::AllowsMate));
    assert_eq!(blunder.refutation_uci, ["d8h4".parse().unwrap()]);
    assert_eq!(blunder.line_uci[0], blunder.best_uci);
    assert_eq!(review.nodes, Some(2_000));
    assert!(review.fits(&tree(FOOLS_MATE)));
    for other in ["1. f3 e5 2. g4 *", "1. f3 e6 2. g4 Qh4# 0-1"] {
        assert!(!review.fits(&tree(other)), "{other}");
    }
    assert!(!reviewed("1. e4 *").fits(&tree("1. e4 1-0")));
}

#[test]
fn a_review_that_is_stopped_gives_no_record() {
    let stop = Stop::new();
    stop.stop();
    assert!(matches!(run(Job::review(&tree(FOOLS_MATE), None), stop).last(), Some(Finding::Failure(_))));
}

#[test]
fn a_slip_that_costs_nothing_shows_no_figure() {
    let pgn = "[FEN \"7k/8/6K1/8/8/8/8/RR2Q3 w - - 0 1\"]\n\n1. Kg5 *";
    let mut annotated = tree(pgn);
    let mut review = reviewed(pgn);
    review.moves[0].loss = 0.002;
    review.moves[0].mark = None;
    review.moves[0].flaw = Some(FlawKind::MissesMate);
    review::add_notes(&mut annotated, &review).unwrap();
    let notes = &annotated[annotated.end()].notes;
    assert!(notes.comment.contains("A slip: "), "{annotated}");
    assert_eq!(notes.command("loss"), Some("0.002"));
    assert_eq!(notes.command("flaw"), Some("misses-mate"));
    review::remove_notes(&mut annotated);
    assert_eq!(annotated, tree(pgn));
}

#[test]
fn a_book_plays_the_ais_moves_but_gives_no_advice() {
    let thinker = Thinker::default().with_book(|position, _| position.parse_uci("h7h5").ok());
    let mut play = Play::new(GameTree::default(), Settings::new(7), Duration::ZERO);
    play.apply(play::Action::Move { text: "e4".into() }, Duration::ZERO).unwrap();
    let from_book = thinker.answer(&play.question(Duration::ZERO).unwrap()).unwrap().best_move().unwrap();
    assert_eq!(play.position().uci(from_book).to_string(), "h7h5");

    let mut board = Analysis::new(tree("1. e4 *"));
    board.apply(Action::Step { plies: 1 }).unwrap();
    assert_ne!(thinker.answer(&board.question(Limits::depth(4))).unwrap().best_move(), Some(from_book));
}

#[test]
fn the_lines_follow_the_board_and_wait_for_a_review() {
    let mut board = Analysis::new(tree(FOOLS_MATE));
    let mut assistant = Assistant::new(Duration::from_millis(1));
    assert!(assistant.order(&board).is_none());

    assistant.set_on(true);
    let Some(Order::Run(job)) = assistant.order(&board) else { panic!("no search") };
    run(job, Stop::new()).iter().for_each(|finding| assistant.take(finding));
    assert_eq!(assistant.lines().unwrap().lines.len(), 3);
    assert!(assistant.order(&board).is_none());

    board.apply(Action::Step { plies: 1 }).unwrap();
    assert!(matches!(assistant.order(&board), Some(Order::Run(_))));
    assert!(assistant.lines().is_none());

    assistant.start_review(&board);
    assert!(matches!(assistant.order(&board), Some(Order::Run(_))));
    assistant.take(&Finding::Progress(0.5));
    board.apply(Action::Step { plies: 1 }).unwrap();
    assert!(assistant.order(&board).is_none());
    assert_eq!(assistant.review_progress(), Some(0.5));

    assistant.cancel_review();
    assert!(matches!(assistant.order(&board), Some(Order::Run(_))));
    assistant.set_resting(true);
    assert!(matches!(assistant.order(&board), Some(Order::Rest)));
    assistant.set_resting(false);
    assert!(assistant.order(&board).is_some());
    assistant.take(&Finding::Failure("crashed".to_owned()));
    assert!(!assistant.is_on() && assistant.order(&board).is_none());
}
