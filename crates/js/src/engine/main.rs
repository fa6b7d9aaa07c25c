//! The engines, and the sessions of `<rookroll-board>`.
//!
//! A page runs one copy for its boards, and a worker runs another for searches. It has the exports and imports of the
//! static site's module, so the site's `worker.js` drives it.
#![cfg_attr(target_family = "wasm", no_main)]
// The attributes are all that is unsafe: no pointer from outside is ever read.
#![allow(unsafe_code)]

mod boards;
mod game;
mod screen;
mod searches;

use std::cell::RefCell;

use rookroll_js::{Answer, why};
use serde::{Deserialize, Serialize};

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Hands over an [`Output`].
    safe fn emit(json: *const u8, length: usize);
    /// Milliseconds since 1970.
    safe fn now() -> f64;
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Input {
    /// Asks whether the worker has started.
    Hello,
    /// A session's job. Jobs and findings stay JSON text outside, where a seed would lose its last digits.
    Think(String),
    Search(searches::Search),
    Open(u32, boards::Opening),
    /// A person's action, as JSON text.
    Act(u32, String),
    Found(u32, String),
    Close(u32),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Output<'a> {
    Ready,
    /// The input is to be sent again once this network is supplied.
    Need {
        network: &'a str,
    },
    Finding {
        finding: String,
        is_last: bool,
    },
    Screen {
        screen: Box<screen::Screen>,
    },
    Refusal {
        message: String,
    },
    /// A record cannot be read. A refusal follows.
    Fault {
        line: u64,
        column: u64,
        token: &'a str,
    },
}

/// Room to write the next input in.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// The buffer holds a network's name, of this length, and then its file.
#[unsafe(no_mangle)]
extern "C" fn supply(name_length: usize) {
    let (name, file) = BUFFER.take().leak().split_at(name_length);
    searches::supply(&String::from_utf8_lossy(name), file);
}

/// The buffer holds an [`Input`]. One that cannot be understood is refused like any other, so this always says yes.
#[unsafe(no_mangle)]
extern "C" fn run() -> bool {
    if let Err(message) = serde_json::from_slice(&BUFFER.take()).map_err(why).and_then(take) {
        put(&Output::Refusal { message });
    }
    true
}

fn take(input: Input) -> Answer {
    let show = |screen| put(&Output::Screen { screen: Box::new(screen) });
    match input {
        Input::Hello => put(&Output::Ready),
        Input::Think(job) => searches::think(parse(&job)?, None),
        Input::Search(search) => search.run()?,
        Input::Open(id, opening) => show(boards::open(id, &opening)?),
        Input::Act(id, action) => show(boards::with(id, |sitting| sitting.act(&action))?),
        Input::Found(id, finding) => show(boards::with(id, |sitting| sitting.found(parse(&finding)?))?),
        Input::Close(id) => boards::close(id),
    }
    Ok(())
}

fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Answer<T> {
    serde_json::from_slice(json.as_bytes()).map_err(why)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn put(output: &Output<'_>) {
    let text = json(output);
    emit(text.as_ptr(), text.len());
}

#[cfg(not(target_family = "wasm"))]
fn main() {}
