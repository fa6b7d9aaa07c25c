//! The thread that owns the hub, and carries out its effects.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant, SystemTime};

use rookroll_ai::Stop;
use rookroll_session::engine::{Finding, Thinker};

use super::inbox::{Handle, Input};
use super::keys::Visitor;
use super::workers::{self, Searches};
use crate::{ClientId, Effect, Error, Hub, limits};

/// A socket is not read while so many inputs wait.
const QUEUE: usize = 256;
/// The longest that it takes to notice what another program has done to the library, or a wish to stop.
const IDLE: Duration = Duration::from_millis(250);

pub(super) struct Driver {
    hub: Hub,
    handle: Handle,
    inputs: Receiver<Input>,
    outboxes: HashMap<ClientId, SyncSender<String>>,
    searches: Searches,
    player: Thinker,
    analyst: Thinker,
    /// A moment, with its time since 1970. Setting the system's clock then moves no player's.
    start: (Instant, Duration),
}

impl Driver {
    pub(super) fn new(hub: Hub, player: Thinker, analyst: Thinker) -> Self {
        let (sender, inputs) = sync_channel(QUEUE);
        let handle = Handle(sender);
        Self {
            hub,
            inputs,
            outboxes: HashMap::new(),
            searches: Searches::new(handle.clone()),
            player,
            analyst,
            handle,
            start: (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()),
        }
    }

    pub(super) fn handle(&self) -> Handle {
        self.handle.clone()
    }

    pub(super) fn run(mut self, stop: &Stop) {
        while !stop.is_stopped() {
            let wait = self.hub.next_wake().map_or(IDLE, |wake| wake.saturating_sub(self.now()).min(IDLE));
            if let Ok(input) = self.inputs.recv_timeout(wait) {
                self.take(input);
                self.carry_out();
            }
            self.hub.wake(self.now());
            self.carry_out();
        }
        let now = self.now();
        self.hub.close(now);
    }

    fn now(&self) -> Duration {
        self.start.1 + self.start.0.elapsed()
    }

    fn take(&mut self, input: Input) {
        let now = self.now();
        match input {
            Input::Connect { visitor, outbox, admission } => {
                let admitted = self.admit(visitor);
                self.outboxes.extend(admitted.as_ref().ok().map(|&client| (client, outbox)));
                let _ = admission.send(admitted);
            }
            Input::Message(client, text) => self.hub.receive(client, &text, now),
            Input::Disconnect(client) => {
                self.outboxes.remove(&client);
                self.hub.disconnect(client, now);
            }
            Input::Found(search, finding) => {
                if finding.is_last() {
                    self.searches.stop(search);
                }
                self.hub.found(search, finding, now);
            }
            Input::Done(done) => self.hub.finish(done, now),
        }
    }

    fn admit(&mut self, visitor: Visitor) -> Result<ClientId, Error> {
        let kept_free = if matches!(visitor, Visitor::Owner(_)) { 0 } else { limits::OWNER_CONNECTIONS };
        let most = limits::CONNECTIONS - kept_free;
        match visitor {
            _ if self.outboxes.len() >= most => Err(Error::TooMany(most, "connections")),
            Visitor::Invited(key) => self.hub.connect(&key),
            Visitor::Owner(key) => Ok(self.hub.admit_owner(key)),
        }
    }

    fn carry_out(&mut self) {
        for effect in self.hub.take_effects() {
            match effect {
                // Only a hub without a library of its own asks for that.
                Effect::Store(..) => {}
                Effect::Send(client, text) => self.send(client, text),
                Effect::Think(search, job) => {
                    let thinker = if self.hub.is_for_a_board(search) { &self.analyst } else { &self.player };
                    if let Err(why) = self.searches.start(search, job, thinker.clone()) {
                        self.take(Input::Found(search, Finding::Failure(why)));
                    }
                }
                Effect::Cancel(search) => self.searches.stop(search),
                Effect::Work(task) => {
                    if let Some(failed) = workers::start_task(task, self.hub.library(), self.handle()) {
                        self.take(Input::Done(failed));
                    }
                }
            }
        }
    }

    /// A page that does not keep up loses its outbox, which ends its connection.
    fn send(&mut self, client: ClientId, text: String) {
        if self.outboxes.get(&client).is_some_and(|outbox| outbox.try_send(text).is_err()) {
            self.outboxes.remove(&client);
        }
    }
}
