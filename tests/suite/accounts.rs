//! `lichess:USER` and `chesscom:USER`, against a stand-in on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::json;

use crate::library::Data;
use crate::program::{Run, command};

const TOKEN: &str = "lip_StandIn";

struct Site {
    address: String,
    /// Each request's head, in lower case.
    requests: Receiver<String>,
}

impl Site {
    /// `answer` gets the path of each request.
    fn start(mut answer: impl FnMut(&str, TcpStream) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let (sender, requests) = channel();
        std::thread::spawn(move || {
            for stream in listener.incoming().map(Result::unwrap) {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let head = lines.collect::<Vec<_>>().join("\n");
                let _ = sender.send(head.to_lowercase());
                answer(head.split(' ').nth(1).unwrap_or_default(), stream);
            }
        });
        Self { address, requests }
    }

    fn command(&self, data: &Data, line: &str) -> Command {
        let mut command = command(&line.split(' ').collect::<Vec<_>>());
        command.env("ROOKROLL_LICHESS_URL", &self.address).env("ROOKROLL_CHESSCOM_URL", &self.address);
        command.env("ROOKROLL_DATA", data.folder()).env("LICHESS_TOKEN", TOKEN);
        command
    }

    fn run(&self, data: &Data, line: &str) -> Run {
        let output = self.command(data, line).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stdout.contains(TOKEN) && !stderr.contains(TOKEN));
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }
}

/// The head promises `missing` bytes more than are sent.
fn send(mut stream: &TcpStream, status: u16, body: &str, missing: usize) {
    let length = body.len() + missing;
    let _ = write!(stream, "HTTP/1.1 {status} -\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}");
}

fn game(minute: u32) -> String {
    let time = format!("[UTCDate \"2024.01.01\"]\n[UTCTime \"00:0{minute}:00\"]");
    format!("[Event \"Blitz\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n{time}\n\n1. e4 {{{minute}}} 1-0\n\n\n")
}

#[test]
fn lichess_is_read_whole_after_a_cut_and_what_is_kept_without_it() {
    let mut requests = 0;
    let site = Site::start(move |path, stream| {
        requests += 1;
        match requests {
            _ if path.contains("nobody") => send(&stream, 404, "<html>", 0),
            1 => send(&stream, 200, &(game(3) + &game(2)[..30]), 100),
            2..=3 => send(&stream, 200, &[3, 2, 1].map(game).concat(), 0),
            _ => drop(stream),
        }
    });
    let data = Data::new();
    assert_eq!(site.run(&data, "import lichess:Ann --json").json(), [json!({"added": 3, "updated": 0, "skipped": 0})]);
    assert_eq!(data.moves("library:lichess:ann"), ["1. e4 {1} 1-0", "1. e4 {2} 1-0", "1. e4 {3} 1-0"]);
    let requests: Vec<String> = site.requests.try_iter().collect();
    assert!(requests[0].starts_with("get /api/games/user/ann?") && requests[1].contains("&until=1704067380999"));
    assert!(requests[0].contains("user-agent: rookroll/") && requests[0].contains("authorization: bearer lip_standin"));
    let library = std::fs::read(format!("{}/library.sqlite", data.folder())).unwrap();
    assert!(!String::from_utf8_lossy(&library).contains(TOKEN));

    let offline = site.run(&data, "find lichess:ann --count");
    assert!(offline.stderr.contains("Lichess cannot be reached") && offline.stderr.contains("the 3 games kept"));
    assert_eq!(offline.success(), "3\n");
    assert!(site.run(&data, "find lichess:nobody").refusal().contains("Lichess has no user named nobody"));
}

#[test]
fn games_can_be_read_while_the_rest_hang_and_outlast_a_kill() {
    let mut held = Vec::new();
    let site = Site::start(move |_, stream| {
        if held.is_empty() {
            send(&stream, 200, &[3, 2].map(game).concat(), 100);
            held.push(stream);
        } else {
            send(&stream, 200, &[3, 2, 1].map(game).concat(), 0);
        }
    });
    let data = Data::new();
    let mut hanging = site.command(&data, "import lichess:ann").stderr(Stdio::null()).spawn().unwrap();
    while data.moves("library:").is_empty() && hanging.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    hanging.kill().and_then(|()| hanging.wait()).unwrap();
    assert_eq!(data.moves("library:"), ["1. e4 {3} 1-0"]);
    assert_eq!(site.run(&data, "find lichess:ann --count").success(), "3\n");
}

#[test]
fn chesscom_never_sees_the_token_and_other_variants_are_counted() {
    let site = Site::start(|path, stream| {
        let body = match path {
            "/pub/player/ann/games/archives" => json!({"archives": ["/pub/player/ann/games/2024/01"]}),
            _ => json!({"games": [{"pgn": game(1), "rules": "chess"}, {"pgn": game(2), "rules": "threecheck"}]}),
        };
        send(&stream, 200, &body.to_string(), 0);
    });
    let run = site.run(&Data::new(), "explore chesscom:ANN --json");
    assert_eq!(run.json()[0]["games"], 1);
    assert!(run.stderr.contains("passed over 1 game of another variant"), "{}", run.stderr);
    let requests: Vec<String> = site.requests.try_iter().collect();
    assert_eq!(requests.len(), 2);
    assert!(requests.iter().all(|head| !head.contains("authorization") && head.contains("contact")));
}

#[test]
fn a_study_is_read_like_a_file_and_a_bad_name_sends_nothing() {
    let site = Site::start(|path, stream| {
        send(&stream, if path == "/api/study/AbCd1234.pgn" { 200 } else { 404 }, &game(1), 0)
    });
    let data = Data::new();
    assert_eq!(site.run(&data, "find lichess:study/AbCd1234 --count").success(), "1\n");
    assert!(site.run(&data, "find lichess:study/AbCd0000").refusal().contains("no public study"));
    assert!(site.run(&data, "find chesscom:../ann").refusal().contains("only letters, digits"));
    assert!(site.run(&data, &format!("find {}/games.pgn", site.address)).refusal().contains("download this"));
    assert_eq!(site.requests.try_iter().count(), 2);
    assert!(!std::path::Path::new(&data.folder()).exists());
}

#[test]
fn an_account_is_the_player_that_a_filter_speaks_of() {
    let site = Site::start(|_, stream| send(&stream, 200, &game(1), 0));
    let data = Data::new();
    let report = site.run(&data, "explore lichess:ann --color white").success();
    assert!(report.to_lowercase().starts_with("ann as white: 1 game"), "{report}");
    assert_eq!(site.run(&data, "find lichess:ann --result loss --count").success(), "0\n");
    assert!(site.run(&data, "find lichess:ann lichess:bo --color white").refusal().contains("needs a player"));

    site.run(&data, &format!("export lichess:ann --to csv -o {}", data.folder())).success();
    assert!(std::path::Path::new(&data.folder()).join("lichess-ann.csv").is_file());
}

#[test]
fn the_results_of_an_account_are_its_owners() {
    let site = Site::start(|_, stream| send(&stream, 200, &game(1), 0));
    let data = Data::new();
    let report = site.run(&data, "stats lichess:bo").success();
    assert!(report.starts_with("1 game of Bo\n0 won, 0 drawn, 1 lost"), "{report}");
    assert_eq!(site.run(&data, "stats lichess:bo --player ann --json").json()[0]["wins"], 1);
}

#[test]
fn insights_do_not_wait_for_games_that_are_older_than_they_need() {
    let site = Site::start(|path, stream| match path {
        _ if path.contains("&until=") => drop(stream),
        _ if path.contains("&since=") => send(&stream, 200, &game(3), 0),
        _ => send(&stream, 200, &[3, 2].map(game).concat(), 0),
    });
    let data = Data::new();
    assert!(site.run(&data, "import lichess:ann").stderr.contains("the 2 games kept so far"));
    let asked = |last| {
        site.requests.try_iter().for_each(drop);
        let run = site.run(&data, &format!("insights lichess:ann --last {last} --nodes 50 --json"));
        assert_eq!(run.json()[0]["games"], 2);
        site.requests.try_iter().count()
    };
    assert_eq!([asked(2), asked(3)], [1, 2]);
}
