use rookroll_sync::{Error, Head, Request};
use serde_json::{Value, json};

use crate::{Answer, answer, in_memory, opponents, run};

const ANN: &str = "chesscom:Ann";
const GAMES: &str = "https://api.chess.com/pub/player/ann/games/";

fn game(n: u64) -> Value {
    json!({"pgn": format!("[White \"Ann\"]\n[Black \"P{n}\"]\n\n1. e4 1-0"), "end_time": 1_700_000_000 + n, "rules": "chess"})
}

/// The months are those of 2024. Their addresses name another host, which must not be asked.
fn site(months: &[Vec<Value>], request: &Request) -> Answer {
    let Some(month) = request.url.strip_prefix(GAMES).unwrap().strip_prefix("2024/") else {
        let address = |month| format!("https://other.example/pub/player/ann/games/2024/{month:02}");
        return answer(200, json!({"archives": (1..=months.len()).map(address).collect::<Vec<_>>()}).to_string());
    };
    let games = &months[month.parse::<usize>().unwrap() - 1];
    let etag = Some(format!("\"{}\"", games.len()));
    let status = if request.etag == etag { 304 } else { 200 };
    (Head { etag, ..Head::new(status) }, json!({"games": games}).to_string().into(), true)
}

#[test]
fn the_newest_month_comes_first_and_the_last_ones_again() {
    let mut library = in_memory();
    let mut bughouse = game(9);
    bughouse["rules"] = "bughouse".into();
    let mut months = vec![vec![game(1), bughouse, json!({"rules": "chess"})], vec![game(2)], vec![game(4)]];
    let mut ask = |months: &[Vec<Value>]| {
        let mut asked = Vec::new();
        let tally = run(ANN, &mut library, |request| {
            let answer = site(months, request);
            asked.push(format!("{} {}", &request.url[GAMES.len()..], answer.0.status));
            Some(answer)
        });
        (asked[1..].join(", "), tally.map(|tally| [tally.added, tally.passed_over]).unwrap())
    };
    assert_eq!(ask(&months), ("2024/03 200, 2024/02 200, 2024/01 200".to_owned(), [3, 2]));
    assert_eq!(ask(&months), ("2024/03 304, 2024/02 304".to_owned(), [0, 0]));
    months[1].push(game(3));
    months.push(vec![game(5)]);
    assert_eq!(ask(&months), ("2024/04 200, 2024/03 304, 2024/02 200".to_owned(), [2, 0]));
    assert_eq!(ask(&months).0, "2024/04 304, 2024/03 304");
    assert_eq!(opponents(&library), ["P1", "P2", "P3", "P4", "P5"]);
}

#[test]
fn a_month_that_fails_holds_up_no_other_and_is_asked_for_again() {
    let months: Vec<Vec<Value>> = (1..=4).map(|n| vec![game(n)]).collect();
    for failure in [answer(500, ""), answer(404, ""), answer(200, "{\"games\": [{\"pg"), answer(200, "<html>")] {
        let mut library = in_memory();
        let failing = |request: &Request| {
            Some(if request.url.ends_with("/02") { failure.clone() } else { site(&months, request) })
        };
        assert!(run(ANN, &mut library, failing).unwrap_err().is_temporary());
        assert_eq!(opponents(&library), ["P1", "P3", "P4"]);
        assert_eq!(run(ANN, &mut library, |request| Some(site(&months, request))).unwrap().added, 1);
    }
}

#[test]
fn a_redirect_is_followed_only_on_the_same_host() {
    let follow = |location: &str| {
        let mut asked = Vec::new();
        let result = run(ANN, &mut in_memory(), |request| {
            asked.push(request.url.clone());
            let moved = (Head { location: Some(location.to_owned()), ..Head::new(301) }, Vec::new(), true);
            Some(if request.url.ends_with("/new") { answer(200, "{\"archives\": []}") } else { moved })
        });
        assert!(asked.iter().all(|url| url.starts_with("https://api.chess.com/")), "{asked:?}");
        result
    };
    assert!(follow("https://api.chess.com/new").is_ok() && follow("/new").is_ok());
    for location in [
        "https://other.example/new",
        "https://api.chess.com.example/new",
        "https://api.chess.com@other.example/new",
        "//other.example/new",
        "/loop",
    ] {
        assert!(matches!(follow(location), Err(Error::Redirected(_))), "{location}");
    }
    assert!(matches!(run(ANN, &mut in_memory(), |_| Some(answer(404, ""))), Err(Error::UnknownUser(_))));
}
