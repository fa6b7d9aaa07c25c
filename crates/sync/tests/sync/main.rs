//! Downloads against models of the two sites, with no socket. `tests/suite/accounts.rs` tests the HTTP client.

mod chesscom;
mod lichess;

use std::time::Duration;

use rookroll_library::{Library, Memory};
use rookroll_sync::{Account, Download, Error, Head, Request, Sites, Study, Tally};

/// An answer's head, its body, and whether its end was clean.
type Answer = (Head, Vec<u8>, bool);

fn answer(status: u16, body: impl Into<Vec<u8>>) -> Answer {
    (Head::new(status), body.into(), true)
}

fn in_memory() -> Library {
    Library::in_memory(&Memory::default(), || Duration::ZERO).unwrap()
}

/// Runs a download until it ends, or until `site` gives no answer, as when the program is stopped.
fn run(account: &str, library: &mut Library, mut site: impl FnMut(&Request) -> Option<Answer>) -> Result<Tally, Error> {
    let mut download = Download::new(&account.parse()?, &Sites::default(), library)?;
    while let Some((head, body, is_whole)) = download.request().and_then(|request| site(&request)) {
        download.head(head);
        body.chunks(97).try_for_each(|piece| download.body(piece, library))?;
        download.end(is_whole, library)?;
    }
    Ok(download.tally())
}

/// Each game's `Black`, oldest first.
fn opponents(library: &Library) -> Vec<String> {
    library.ids(None).unwrap().into_iter().map(|id| library.listed(id).unwrap().row.black.unwrap()).collect()
}

#[test]
fn an_account_may_be_given_by_its_address() {
    for (text, expected) in [
        ("Chess.com:Ann", Some("chesscom:ann")),
        ("https://www.chess.com/member/Ann?ref=1", Some("chesscom:ann")),
        ("https://lichess.org/@/Ann/all", Some("lichess:ann")),
        ("https://lichess.org/training/Ann", None),
        ("https://example.org/@/Ann", None),
    ] {
        let account = text.parse::<Account>().ok().map(|account| account.to_string());
        assert_eq!(account.as_deref(), expected, "{text}");
    }
}

#[test]
fn a_name_stays_a_name() {
    assert_eq!("Lichess: @Dr_Nyk-1".parse::<Account>().unwrap().to_string(), "lichess:dr_nyk-1");
    for name in ["", "..", "a/b", "a?b=c", "a#b", "a b", "a%2f", "é", "a\r\nHost: b", &"a".repeat(51)] {
        assert!(matches!(format!("chesscom:{name}").parse::<Account>(), Err(Error::BadName)), "{name}");
    }
    for text in ["lichess:study/AbCd1234", "https://lichess.org/study/AbCd1234/Chapter1#3"] {
        let request = text.parse::<Study>().unwrap().request(&Sites::default());
        assert_eq!(request.url, "https://lichess.org/api/study/AbCd1234.pgn");
    }
    assert!(matches!("lichess:study/../../ab".parse::<Study>(), Err(Error::BadStudy)));
}
