use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_sync::{Error, Request};

use crate::{answer, in_memory, opponents, run};

const ANN: &str = "lichess:Ann";
/// 2024.02.29 00:00:00, in milliseconds.
const START: u64 = 1_709_164_800_000;

/// When it began, and its PGN. The Nth game begins N seconds and a half after the start.
fn game(n: u64, tags: &str, moves: &str) -> (u64, String) {
    let time = format!("[UTCDate \"2024.02.29\"]\n[UTCTime \"00:{:02}:{:02}\"]", n / 60, n % 60);
    let pgn = format!("[Event \"Blitz\"]\n[White \"Ann\"]\n[Black \"P{n}\"]\n{time}\n{tags}\n{moves}\n\n\n");
    (START + 1000 * n + 500, pgn)
}

fn games(count: u64) -> Vec<(u64, String)> {
    (0..count).map(|n| game(n, "", "1. e4 { [%clk 0:03:00] } 1... e5 1-0")).collect()
}

fn names(count: u64) -> Vec<String> {
    (0..count).map(|n| format!("P{n}")).collect()
}

/// The newest games of the span that is asked for, up to `most`.
fn stream(games: &[(u64, String)], request: &Request, most: usize) -> String {
    let value = |name: &str| Some(request.url.split_once(name)?.1.split('&').next()?.parse().unwrap());
    let span = value("&since=").unwrap_or(0)..=value("&until=").unwrap_or(u64::MAX);
    games.iter().rev().filter(|(time, _)| span.contains(time)).take(most).map(|(_, pgn)| pgn.as_str()).collect()
}

#[test]
fn a_later_run_asks_only_for_what_is_new() {
    let mut library = in_memory();
    let all = games(30);
    let first = run(ANN, &mut library, |request| Some(answer(200, stream(&all[..25], request, 10)))).unwrap();
    assert_eq!((first.added, first.has_newest, first.has_all), (25, true, true));
    let mut sent = Vec::new();
    let mut site = |request: &Request| {
        let text = stream(&all, request, 10);
        sent.push(text.matches("[Event").count());
        Some(answer(200, text))
    };
    assert_eq!(run(ANN, &mut library, &mut site).unwrap().added, 5);
    assert_eq!(run(ANN, &mut library, &mut site).unwrap().added, 0);
    assert_eq!((sent, opponents(&library)), (vec![6, 1], names(30)));

    library.delete_collection("lichess:ann").unwrap();
    assert_eq!(run(ANN, &mut library, |request| Some(answer(200, stream(&all, request, 99)))).unwrap().added, 30);
}

#[test]
fn cuts_errors_and_stops_lose_nothing_and_double_nothing() {
    let all = games(24);
    for seed in 0..40 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut library = in_memory();
        for played in [8, 12, 16, 24] {
            let _ = run(ANN, &mut library, |request| {
                let (head, mut body, _) = answer(200, stream(&all[..played], request, 7));
                match random.random_range(0..7) {
                    0 => return None,
                    1 => return Some(answer([429, 502][random.random_range(0..2)], "[Event \"no\"] *")),
                    // A connection that is closed early may look like a clean end.
                    2..=4 if !body.is_empty() => body.truncate(random.random_range(1..body.len())),
                    _ => return Some((head, body, true)),
                }
                let has_begun = !body.trim_ascii_end().ends_with(b"1-0");
                Some((head, body, has_begun && random.random_bool(0.5)))
            });
        }
        run(ANN, &mut library, |request| Some(answer(200, stream(&all, request, 7)))).unwrap();
        assert_eq!(opponents(&library), names(24), "seed {seed}");
        assert!(library.ids(None).unwrap().iter().all(|&id| library.game(id).unwrap().pgn.ends_with("e5 1-0\n")));
    }
}

#[test]
fn a_game_in_play_is_asked_for_until_it_ends() {
    let mut library = in_memory();
    let mut all = games(5);
    all[1] = game(1, "[Termination \"Unterminated\"]\n", "1. e4 *");
    all[3] = game(3, "[Variant \"Crazyhouse\"]\n", "1. e4 d5 2. exd5 Qxd5 3. P@e4 1-0");
    let first = run(ANN, &mut library, |request| Some(answer(200, stream(&all, request, 99)))).unwrap();
    assert_eq!((first.added, first.passed_over), (4, 1));

    all[1] = game(1, "", "1. e4 c5 0-1");
    let second = run(ANN, &mut library, |request| Some(answer(200, stream(&all, request, 99)))).unwrap();
    assert_eq!((second.added, second.updated, second.passed_over, second.kept), (0, 1, 0, 4));
}

#[test]
fn it_waits_a_minute_after_a_429_and_gives_up_in_the_end() {
    let mut waits = Vec::new();
    let error = run(ANN, &mut in_memory(), |request| {
        waits.push(request.wait);
        Some(answer(429, ""))
    });
    assert_eq!(waits, [0, 60, 60].map(Duration::from_secs));
    assert!(error.unwrap_err().is_temporary());
}

#[test]
fn only_the_users_own_page_says_that_there_is_no_such_user() {
    let error = |of_games, of_user| {
        let status = |request: &Request| if request.url.ends_with("/api/user/ann") { of_user } else { of_games };
        run(ANN, &mut in_memory(), |request| Some(answer(status(request), "<html>Log in</html>"))).unwrap_err()
    };
    assert_eq!(error(404, 404).to_string(), "Lichess has no user named ann");
    assert!(matches!(error(404, 200), Error::Refused { status: 404, .. }));
    assert!(matches!(error(200, 200), Error::Garbled(_)));
    assert!(error(401, 200).to_string().contains("LICHESS_TOKEN"));
}
