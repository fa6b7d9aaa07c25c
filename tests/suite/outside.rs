//! Outside engines, played by a shell script that does as each test says.

use crate::outputs::Folder;
use crate::signals::{signal, wait_until};

/// A folder with `engine`, which writes what it hears to `heard`, and runs `on_go` for each `go`.
fn with_engine(on_go: &str) -> Folder {
    let folder = Folder::new();
    let script = format!(
        "while read command rest; do echo $command $rest >>heard; case $command in
           uci) echo 'option name UCI_Elo type spin default 1500 min 1350 max 2850'
                echo 'option name UCI_LimitStrength type check default false'
                echo 'option name MultiPV type spin default 1 min 1 max 2'
                if [ \"$1\" ]; then echo 'option name UCI_Chess960 type check default false'; fi
                echo uciok;;
           isready) echo readyok;;
           go) {on_go};;
           stop) echo bestmove g1f3;;
           quit) exit;;
         esac; done"
    );
    folder.write("engine", &script);
    folder
}

#[test]
fn a_match_that_would_measure_the_wrong_opponent_is_refused() {
    let folder = with_engine("exit");
    for (arguments, message) in [
        ("--second-option UCI_Elo=3000", "from 1350 to 2850"),
        ("--second-option UCI_LimitStrength=True", "true or false"),
        ("--second-option UCI_Elo=2000", "without UCI_LimitStrength=true"),
        ("--dice pass", "does not play Dice Chess"),
        ("--chess960", "does not play Chess960"),
    ] {
        let said = folder.run(&format!("match ai 'uci:sh engine' --games 2 {arguments}")).refusal();
        assert!(said.contains(message), "{said}");
    }
    assert!(!folder.read("heard").contains("go "));
}

#[test]
fn chess960_is_sent_as_shredder_fen() {
    let folder = with_engine("exit");
    let fen = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w";
    folder.run(&format!("match 'uci:sh engine 960' ai --games 1 --chess960 --fen '{fen} KQkq -'")).success();
    let heard = folder.read("heard");
    assert!(heard.contains("UCI_Chess960 value true") && heard.contains(&format!("fen {fen} GEge - 0 1")), "{heard}");
}

#[test]
fn each_period_gives_its_time_again() {
    let folder = with_engine("echo bestmove $1; shift");
    folder.write("other", &folder.read("engine").replace("heard", "/dev/null"));
    let players = "'sh engine a2a3 h2h3 b2b3' 'sh other a7a6 h7h6 a8a1'";
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let record = folder.run(&format!("match {players} --games 1 --tc 2/600 --fen '{start}' --pgn -")).success();
    assert!(
        record.contains("[TimeControl \"2/600\"]") && record.contains("[Termination \"rules infraction\"]"),
        "{record}"
    );
    let heard = folder.read("heard");
    let after = |key| -> Vec<u64> {
        heard.split(key).skip(1).map(|rest| rest.split_whitespace().next().unwrap().parse().unwrap()).collect()
    };
    assert_eq!(after("movestogo"), [2, 1, 2]);
    assert_eq!(after("wtime").iter().map(|time| time.div_ceil(600_000)).collect::<Vec<_>>(), [1, 1, 2]);
}

/// The engine's child holds the pipe `alive` open, so a reader of it ends only when that child has.
const HANG_IN_A_CHILD: &str = "sleep 600 >alive";

#[test]
fn a_hung_engine_is_ended_with_its_children() {
    let folder = with_engine(HANG_IN_A_CHILD);
    let script =
        "mkfifo alive; \"$0\" match ai 'sh engine' --games 1 --depth 1 --timeout 2 --json >result & cat alive; wait";
    let mut child = folder.script(script).stderr(std::process::Stdio::null()).spawn().unwrap();
    wait_until("the child's end", || child.try_wait().unwrap().is_some());
    assert!(folder.read("result").contains("\"forfeits\":1"));
}

#[test]
fn a_signal_ends_the_engine_with_its_children() {
    let folder = with_engine("(echo >started; exec sleep 600) >alive");
    assert!(folder.script("mkfifo alive").status().unwrap().success());
    let mut reader = folder.script("cat alive").spawn().unwrap();
    let mut program = folder.script("exec \"$0\" best --engine 'uci:sh engine' --engine-timeout 600").spawn().unwrap();
    wait_until("the search", || folder.names().contains(&"started".to_owned()));
    signal(&program, "TERM");
    assert!(!program.wait().unwrap().success());
    wait_until("the child's end", || reader.try_wait().unwrap().is_some());
}

#[test]
fn best_reads_an_outside_engines_lines() {
    let folder = with_engine(
        "echo info string score cp 999 pv h2h4
         echo info depth 3 multipv 1 score cp 30 nodes 90 pv e2e4 e7e5 a1a8
         echo info depth 3 multipv 2 score mate -2 pv f2f3
         echo info depth 3 multipv 1 score cp 80 lowerbound pv e2e4
         echo bestmove e2e4",
    );
    let best = folder.run("best --engine 'uci:sh engine' --lines 3 --depth 3 --json").json().remove(0);
    assert!(best["san"] == "e4" && best["cp"] == 30 && best["nodes"] == 90 && best["lines"][1]["mate"] == -2, "{best}");
    assert_eq!(best["pv"], serde_json::json!(["e2e4", "e7e5"]));
    assert!(folder.read("heard").contains("MultiPV value 2"));
}

#[test]
fn an_engine_that_ignores_its_limit_is_stopped() {
    let folder = with_engine("echo info depth 9 nodes 5000 score cp 1 pv g1f3");
    assert_eq!(folder.run("best --engine 'uci:sh engine' --nodes 1000 --json").json()[0]["san"], "Nf3");
}

#[test]
fn an_engines_failure_is_named() {
    for (on_go, timeout, message) in [
        ("exit", 60, "crashed or quit before it said bestmove"),
        ("echo bestmove e2e5", 60, "played the illegal move e2e5"),
        ("echo bestmove e2e4", 60, "gave a move but no score"),
        ("yes info depth 1", 1, "did not say"),
    ] {
        let arguments = format!("best --engine 'uci:sh engine' --depth 3 --engine-timeout {timeout}");
        let said = with_engine(on_go).run(&arguments).refusal();
        assert!(said.contains(&format!("the engine uci:sh engine {message}")), "{said}");
    }
}

#[test]
fn an_outside_engine_reviews_and_its_crash_loses_no_review() {
    let folder = Folder::new();
    let program = crate::program::PROGRAM;
    // The engine's input is cut off when the second game begins.
    let pass_on = "while read line; do echo $line; case $line in ucinewgame) [ $n ] && exit; n=1;; esac; done";
    folder.write("engine", &format!("({pass_on}) | '{program}' uci"));
    folder.write("a.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n\n1. d4 d5 *\n");
    let run = folder.run("analyze a.pgn --engine 'uci:sh engine' --depth 3 --json --pgn o.pgn");
    assert!(
        run.status == 2 && run.stderr.contains("cannot review game 2: the engine uci:sh engine crashed"),
        "{run:?}"
    );
    assert!(run.json()[0]["moves"][2]["loss"].as_f64().unwrap() > 0.3);
    assert!(folder.read("o.pgn").contains("g4 $4") && !folder.read("o.pgn").contains("d4 d5"));
}

#[test]
fn an_engine_that_answers_a_limit_of_nodes_at_once_is_asked_again() {
    let folder = with_engine(
        "case $rest in nodes*) echo info depth 1 nodes 20 score cp 1 pv a2a3; echo bestmove a2a3;;
                       *) echo info depth 9 nodes 5000 score cp 1 pv g1f3;; esac",
    );
    assert_eq!(folder.run("best --engine 'uci:sh engine' --nodes 1000 --json").json()[0]["san"], "Nf3");
}
