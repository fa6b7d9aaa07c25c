//! `uci`, `best` and `bench`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::program::{command, rookroll, rookroll_with};

struct Engine(Child, Lines<BufReader<ChildStdout>>);

impl Engine {
    fn start() -> Self {
        let mut child = command(&["uci"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    /// All that it says up to the first line that starts with `answer`.
    fn ask(&mut self, request: &str, answer: &str) -> String {
        writeln!(self.0.stdin.as_mut().unwrap(), "{request}").unwrap();
        let mut said = String::new();
        for line in self.1.by_ref().map(Result::unwrap) {
            said += &format!("{line}\n");
            if line.starts_with(answer) {
                return said;
            }
        }
        panic!("no {answer} in {said}");
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn piped(input: &str) -> String {
    rookroll_with(&["uci"], input).success()
}

fn best_moves(input: &str) -> Vec<String> {
    piped(input)
        .lines()
        .filter_map(|line| Some(line.strip_prefix("bestmove ")?.split(' ').next()?.to_owned()))
        .collect()
}

#[test]
fn the_greeting() {
    insta::assert_snapshot!(piped("uci\r\nisready\r\n").replace(env!("CARGO_PKG_VERSION"), "VERSION"));
}

#[test]
fn an_endless_search_listens_and_waits() {
    let mut engine = Engine::start();
    for (go, release) in [
        ("go infinite", "stop"),
        ("go infinite depth 1", "stop"),
        ("go ponder movetime 1", "ponderhit"),
        ("go ponder depth 1", "stop"),
    ] {
        engine.ask(go, "info depth 1");
        assert!(!engine.ask("isready", "readyok").contains("bestmove"), "{go}");
        engine.ask(release, "bestmove");
    }
}

#[test]
fn options_and_limits_shape_the_search() {
    assert!(
        piped("setoption name multipv value 3\nsetoption name Threads value 2\ngo depth 3")
            .contains("info depth 3 multipv 3")
    );
    assert_eq!(
        best_moves("go depth 3 searchmoves h2h4\ngo searchmoves a2a3 wtime -5 btime 100 movestogo 1"),
        ["h2h4", "a2a3"]
    );
    let castle = "position fen 2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 0 1\ngo mate 1 searchmoves e1a1 a1b1\n";
    assert_eq!(best_moves(&format!("{castle}setoption name UCI_Chess960 value true\n{castle}")), ["e1c1", "e1a1"]);
    assert_eq!(best_moves("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo nodes 10"), ["0000"]);
}

#[test]
fn a_rating_counts_only_while_the_strength_is_limited() {
    let reaches_depth_6 = |options: &str| piped(&format!("{options}\ngo depth 6")).contains("info depth 6");
    let elo = "setoption name UCI_Elo value 400";
    assert!(reaches_depth_6(elo));
    assert!(!reaches_depth_6(&format!("{elo}\nsetoption name UCI_LimitStrength value true")));
    assert!(piped("setoption name UCI_Elo value 2401").starts_with("info string"));
}

#[test]
fn the_chances_of_each_result_are_shown_on_request() {
    let mate = "position startpos moves f2f3 e7e5 g2g4\ngo depth 2";
    assert!(piped(mate).contains("score mate 1 nodes"));
    assert!(
        piped(&format!("setoption name UCI_ShowWDL value true\n{mate}")).contains("score mate 1 wdl 1000 0 0 nodes")
    );
}

#[test]
fn dice_chess() {
    let dice = "setoption name UCI_Variant value dice\n";
    let input =
        "position startpos moves e2e4 f7f6 d1h5 0000\ngo roll 5 movetime 5\nposition startpos\ngo roll 5 depth 2";
    assert_eq!(best_moves(&format!("{dice}{input}")), ["h5e8", "0000"]);
    assert_eq!(
        best_moves(&format!("{dice}setoption name DiceRule value pawn\ngo roll 5 depth 2 searchmoves a2a3")),
        ["a2a3"]
    );
}

#[test]
fn bad_input_gets_an_info_string() {
    for (input, message) in [
        ("hello", "unknown command hello"),
        ("position fen 8/8 w - -", "bad FEN: the board has 2 ranks"),
        ("position startpos moves e2e5", "illegal move e2e5: a pawn cannot move from e2 to e5"),
        ("position", "write position startpos"),
        ("setoption name Hash value lots", "Hash is a number from 1 to"),
        (
            "setoption name UCI_Variant value dice\nsetoption name Hash value 65536",
            "Hash is at most 1024 in Dice Chess",
        ),
        ("setoption name Colour value \x1b[31m", "there is no option Colour"),
        ("setoption name DiceNetwork value Cargo.toml", "cannot load Cargo.toml: this is not a Rookroll network"),
        ("go depth 1 nodes", "go nodes needs a number"),
        ("setoption name UCI_Variant value dice\ngo roll 7 depth 1", "in Dice Chess, go needs roll"),
        (&"x".repeat(2 << 20), "a line of over"),
    ] {
        let said = piped(&format!("{input}\nisready\n"));
        assert!(said.contains(&format!("info string {message}")) && said.contains("readyok"), "{said}");
    }
}

#[test]
fn best_gives_a_move_or_a_table() {
    let best = |args: &[&str]| rookroll(&[&["best", "--json", "--depth", "3"], args].concat()).json().remove(0);
    let mate = best(&["--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - -"]);
    assert_eq!((&mate["uci"], &mate["san"], &mate["score"]), (&"a1a8".into(), &"Ra8#".into(), &1.0.into()));
    let pass = best(&["--dice", "pass", "--roll", "4"]);
    assert_eq!((&pass["uci"], &pass["san"]), (&"0000".into(), &"--".into()));
    assert!(best(&["--dice", "reroll", "--roll", "4"])["uci"].is_null());
    assert_eq!(best(&["--fen", "R5k1/5ppp/8/8/8/8/8/4K3 b - -"])["score"], 0.0);
    let table = best(&["--dice", "reroll"]);
    assert_eq!(
        table["faces"].as_array().unwrap().iter().map(|face| face["roll"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 2]
    );
}

/// A change to either search or its weights shows here. Accept it only with a match that it has won.
#[test]
fn the_bench_signature() {
    let said = rookroll(&["bench"]).success();
    let (counts, speed) = said.rsplit_once(" nodes ").unwrap();
    assert!(speed.strip_suffix(" nps\n").unwrap().parse::<u64>().unwrap() > 0);
    insta::assert_snapshot!(counts);
}

#[test]
fn a_new_search_ends_a_forgotten_ponder() {
    let mut engine = Engine::start();
    engine.ask("go ponder depth 1\ngo depth 1 searchmoves h2h4", "bestmove h2h4");
}

#[test]
fn a_castling_right_without_its_rook_is_ignored_and_the_position_is_kept() {
    let said = piped("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w KQkq - 0 1\ngo depth 3\n");
    assert!(said.contains("info string the FEN gives a castling right") && said.contains("bestmove a1a8"), "{said}");
}

#[test]
fn with_no_arguments_and_no_terminal_it_is_an_engine() {
    assert!(rookroll_with(&[], "uci\n").success().ends_with("uciok\n"));
    #[cfg(unix)]
    assert_eq!(crate::pty::Pty::start(&[]).sees("Exit status").wait(), 2);
}

#[test]
fn no_answer_is_for_an_earlier_position() {
    assert_eq!(best_moves("position startpos moves e2e4 0000\ngo depth 1 searchmoves e4e5"), ["e4e5"]);
    for bad in ["startpos moves e2e5", "startpos moves e2e4 f7f6 d1h5 0000", "fen 8/8 w - -", "nonsense"] {
        let input = format!("position {bad}\ngo depth 1\nposition startpos\ngo depth 1 searchmoves a2a3");
        assert_eq!(best_moves(&input), ["0000", "a2a3"], "{bad}");
    }
}
