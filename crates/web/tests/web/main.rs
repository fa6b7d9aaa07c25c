//! The hub, driven by the messages that a page sends.

mod games;
mod guests;
mod study;

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use rookroll_ai::Stop;
use rookroll_web::{ClientId, Effect, Finding, Hub, Job, SearchId};
use serde_json::{Value, json};

/// A hub with a clock of its own. Its jobs wait until they are told to run.
struct Host {
    hub: Hub,
    now: Duration,
    stored: BTreeMap<String, String>,
    jobs: BTreeMap<SearchId, Job>,
    inboxes: HashMap<ClientId, Vec<Value>>,
}

impl Host {
    fn new() -> Self {
        Self::with(BTreeMap::new())
    }

    fn with(stored: BTreeMap<String, String>) -> Self {
        let mut hub = Hub::new([stored.len() as u8; 32], stored.clone());
        hub.address = Some("http://localhost/".to_owned());
        Self { hub, now: Duration::from_secs(1), stored, jobs: BTreeMap::new(), inboxes: HashMap::new() }
    }

    fn carry_out(&mut self) {
        for effect in self.hub.take_effects() {
            let (client, text) = match effect {
                Effect::Send(client, text) => (client, text),
                Effect::List(client, listing) => (client, listing.run()),
                other => {
                    match other {
                        Effect::Store(name, Some(text)) => drop(self.stored.insert(name, text.to_string())),
                        Effect::Store(name, None) => drop(self.stored.remove(&name)),
                        Effect::Think(search, job) => drop(self.jobs.insert(search, job)),
                        Effect::Cancel(search) => drop(self.jobs.remove(&search)),
                        _ => {}
                    }
                    continue;
                }
            };
            self.inboxes.entry(client).or_default().push(serde_json::from_str(&text).unwrap());
        }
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
            job.run(Stop::new(), |finding: Finding| {
                self.hub.found(search, serde_json::from_value(json!(finding)).unwrap(), self.now)
            });
            self.carry_out();
        }
    }

    fn wait(&mut self) {
        self.now = self.hub.next_wake().unwrap();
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
