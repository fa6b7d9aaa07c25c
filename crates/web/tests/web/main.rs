//! The hub, driven by the messages that a page sends.

mod coach;
mod games;
mod guests;
mod keeping;
mod model;
mod notes;
mod series;
mod study;
mod transfers;
mod types;

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use rookroll_ai::Stop;
use rookroll_library::{Library, Memory};
use rookroll_session::engine::{Job, Thinker};
use rookroll_web::{ClientId, Effect, Hub, SearchId};
use serde_json::{Value, json};

/// A hub with a clock of its own. Its jobs wait until they are told to run.
struct Host {
    hub: Hub,
    now: Duration,
    memory: Memory,
    /// What a hub without a library has had stored.
    stored: BTreeMap<String, String>,
    jobs: BTreeMap<SearchId, Job>,
    inboxes: HashMap<ClientId, Vec<Value>>,
}

impl Host {
    fn new() -> Self {
        Self::on(&Memory::default(), Duration::from_secs(1_000))
    }

    fn on(memory: &Memory, now: Duration) -> Self {
        let mut entropy = [0; 32];
        entropy[..16].copy_from_slice(&now.as_nanos().to_le_bytes());
        let mut hub = Hub::with_library(entropy, Library::in_memory(memory, || Duration::ZERO).unwrap());
        hub.address = Some("http://localhost/".to_owned());
        Self {
            hub,
            now,
            memory: memory.clone(),
            stored: BTreeMap::new(),
            jobs: BTreeMap::new(),
            inboxes: HashMap::new(),
        }
    }

    /// As on the static site.
    fn with(stored: BTreeMap<String, String>) -> Self {
        Self { hub: Hub::new([1; 32], stored.clone()), stored, ..Self::new() }
    }

    /// Another hub on the same library, so much later. This one is told nothing, as in a crash.
    fn another(&self, seconds: u64) -> Self {
        Self::on(&self.memory, self.now + Duration::from_secs(seconds) + Duration::from_nanos(1))
    }

    fn carry_out(&mut self) {
        let effects = self.hub.take_effects();
        if effects.is_empty() {
            return;
        }
        for effect in effects {
            match effect {
                Effect::Send(client, text) => {
                    self.inboxes.entry(client).or_default().push(serde_json::from_str(&text).unwrap());
                }
                Effect::Store(name, Some(text)) => drop(self.stored.insert(name, text)),
                Effect::Store(name, None) => drop(self.stored.remove(&name)),
                Effect::Think(search, job) => drop(self.jobs.insert(search, job)),
                Effect::Cancel(search) => drop(self.jobs.remove(&search)),
                Effect::Work(task) => {
                    let done = task.run(&mut self.hub.library().reopen().unwrap());
                    self.hub.finish(done, self.now);
                }
            }
        }
        self.carry_out();
    }

    /// The last message of this type that a page has had.
    fn latest(&self, client: ClientId, kind: &str) -> Value {
        self.inboxes[&client].iter().rfind(|reply| reply["type"] == kind).cloned().unwrap_or_default()
    }

    fn last(&self, client: ClientId) -> Value {
        self.inboxes[&client].last().unwrap().clone()
    }

    fn ask(&mut self, client: ClientId, request: Value) -> Value {
        self.hub.receive(client, &request.to_string(), self.now);
        self.carry_out();
        self.last(client)
    }

    fn act(&mut self, client: ClientId, action: &str) -> Value {
        self.ask(client, json!({"type": "play", "action": {"type": action}}))
    }

    fn play(&mut self, client: ClientId, text: &str) -> Value {
        self.ask(client, json!({"type": "play", "action": {"type": "move", "text": text}}))
    }

    fn start(&mut self, setup: Value) -> (ClientId, Value) {
        let owner = self.hub.connect_owner();
        (owner, self.ask(owner, json!({"type": "new", "setup": setup})))
    }

    /// Jobs and findings go through JSON, as they do between workers.
    fn think(&mut self) {
        while let Some((search, job)) = self.jobs.pop_first() {
            let job: Job = serde_json::from_value(json!(job)).unwrap();
            Thinker::default().run(job, Stop::new(), |finding| {
                self.hub.found(search, serde_json::from_value(json!(finding)).unwrap(), self.now)
            });
            self.carry_out();
        }
    }

    /// The owner as White, the guest and a watcher, and the two keys.
    fn invite(&mut self, game: &str, clock: Option<&str>) -> ([ClientId; 3], [String; 2]) {
        let (owner, screen) =
            self.start(json!({"game": game, "opponent": "invited", "color": "white", "clock": clock}));
        let keys: [String; 2] = serde_json::from_value(screen["remote"]["keys"].clone()).unwrap();
        let [guest, watcher] = keys.each_ref().map(|key| self.join(key).0);
        ([owner, guest, watcher], keys)
    }

    fn join(&mut self, key: &str) -> (ClientId, Value) {
        let client = self.hub.connect(key).unwrap();
        (client, self.ask(client, json!({"type": "open", "id": ""})))
    }

    /// Asks from a new page of the owner's.
    fn visit(&mut self, request: Value) -> (ClientId, Value) {
        let owner = self.hub.connect_owner();
        (owner, self.ask(owner, request))
    }

    fn edit(&mut self, client: ClientId, action: Value) -> Value {
        self.ask(client, json!({"type": "edit", "action": action}))
    }

    fn pass_time(&mut self, time: Duration) {
        let end = self.now + time;
        while self.hub.next_wake().is_some_and(|wake| wake <= end) {
            self.wait();
        }
        self.now = end;
        self.hub.wake(end);
        self.carry_out();
    }

    fn wait(&mut self) {
        self.now = self.hub.next_wake().unwrap().max(self.now);
        self.hub.wake(self.now);
        self.carry_out();
    }
}

#[track_caller]
fn assert_refused(reply: Value, words: &str) {
    assert!(reply["type"] == "refused" && reply["text"].as_str().unwrap().contains(words), "{reply}");
}

fn plies(screen: &Value) -> usize {
    screen["record"]["moves"].as_array().unwrap().len() - 1
}
