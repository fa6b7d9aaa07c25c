//! The hub and the engines for a worker, which `site/worker.js` drives.
//!
//! Only bytes cross, as JSON both ways, so the module needs no generated glue and the site no tool but Rust. The
//! attributes are all that is unsafe: no pointer from outside is ever read.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::time::Duration;

use rookroll_ai::Stop;
use rookroll_dice::Rule;
use rookroll_query::Catalogue;
use rookroll_session::engine::{Finding, Job, Thinker};
use serde::{Deserialize, Serialize};

use crate::{ClientId, Effect, Hub, SearchId};

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Hands the worker an [`Output`].
    safe fn emit(json: *const u8, length: usize);
    /// Milliseconds since 1970.
    safe fn now() -> f64;
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static HUB: RefCell<Option<(Hub, ClientId)>> = RefCell::default();
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Input {
    Start {
        entropy: [u8; 32],
        stored: Vec<(String, String)>,
    },
    /// The catalogue of openings.
    Openings(String),
    Message(String),
    Wake,
    Found(SearchId, String),
    /// For the engine's worker. Jobs and findings stay JSON text outside, where a seed would lose its last digits.
    Think(String),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Output<'a> {
    Store { changes: Vec<(String, Option<String>)> },
    Send { text: &'a str },
    Think { search: SearchId, network: &'a str, job: String },
    Cancel { search: SearchId },
    Wake { after_ms: Option<f64> },
    Finding { finding: String, is_last: bool },
}

/// Room for the worker to write the next input in.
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
    rookroll_ai::supply_network(String::from_utf8_lossy(name).into_owned(), file);
}

/// The buffer holds an [`Input`]. Gives whether it was understood.
#[unsafe(no_mangle)]
extern "C" fn run() -> bool {
    serde_json::from_slice(&BUFFER.take()).and_then(take).is_ok()
}

fn take(input: Input) -> serde_json::Result<()> {
    let time = Duration::from_millis(now() as u64);
    match input {
        Input::Start { entropy, stored } => {
            let mut hub = Hub::new(entropy, stored);
            let page = hub.connect_owner();
            HUB.set(Some((hub, page)));
            with_hub(time, |_, _| {});
        }
        Input::Openings(text) => Catalogue::install(&text),
        Input::Message(text) => with_hub(time, |hub, page| hub.receive(page, &text, time)),
        Input::Wake => with_hub(time, |hub, _| hub.wake(time)),
        Input::Found(search, finding) => {
            let finding: Finding = serde_json::from_str(&finding)?;
            with_hub(time, |hub, _| hub.found(search, finding, time));
        }
        Input::Think(job) => think(serde_json::from_str(&job)?),
    }
    Ok(())
}

fn with_hub(time: Duration, work: impl FnOnce(&mut Hub, ClientId)) {
    HUB.with_borrow_mut(|state| {
        let Some((hub, page)) = state else { return };
        work(hub, *page);
        let mut changes = Vec::new();
        for effect in hub.take_effects() {
            if let Effect::Store(name, text) = effect {
                changes.push((name, text));
                continue;
            }
            store(&mut changes);
            match effect {
                Effect::Send(_, text) => put(&Output::Send { text: &text }),
                Effect::Think(search, job) => {
                    put(&Output::Think { search, network: job.rule().map_or("chess", Rule::name), job: json(&job) });
                }
                Effect::Cancel(search) => put(&Output::Cancel { search }),
                // A hub in memory does its own tasks.
                Effect::Store(..) | Effect::Work(_) => {}
            }
        }
        store(&mut changes);
        put(&Output::Wake { after_ms: hub.next_wake().map(|wake| wake.saturating_sub(time).as_secs_f64() * 1e3) });
    });
}

fn store(changes: &mut Vec<(String, Option<String>)>) {
    if !changes.is_empty() {
        put(&Output::Store { changes: std::mem::take(changes) });
    }
}

fn think(job: Job) {
    // Here an engine only estimates time from its nodes, which on a slow phone could cost it the game.
    let deadline = job.clock().map(|clock| now() + (clock.remaining / 10).as_secs_f64() * 1e3);
    let stop = deadline.map_or_else(Stop::new, |deadline| Stop::when(move || now() > deadline));
    Thinker::default()
        .run(job, stop, |finding| put(&Output::Finding { finding: json(&finding), is_last: finding.is_last() }));
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn put(output: &Output<'_>) {
    let text = json(output);
    emit(text.as_ptr(), text.len());
}
