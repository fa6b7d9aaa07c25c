//! The thread that owns the hub, and carries out its effects.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Duration, Instant, SystemTime};
use std::{io, thread};

use axum::extract::ws::Utf8Bytes;
use rookroll_ai::Stop;
use tokio::sync::{mpsc, oneshot};

use super::Folder;
use crate::reply::Reply;
use crate::{ClientId, Effect, Error, Finding, Hub, Job, Listing, SearchId, limits};

/// A socket is not read while so many inputs wait.
const QUEUE: usize = 256;
/// The longest that the folder goes untended.
const IDLE: Duration = Duration::from_secs(1);

pub(super) enum Input {
    /// With no invitation's key, it is the owner.
    Connect {
        invitation: Option<String>,
        outbox: mpsc::Sender<String>,
        admission: oneshot::Sender<Result<ClientId, Error>>,
    },
    Message(ClientId, Utf8Bytes),
    Disconnect(ClientId),
    Found(SearchId, Finding),
}

pub(super) struct Handle(mpsc::Sender<Input>);

impl Handle {
    pub(super) async fn send(&self, input: Input) {
        // The driver lasts as long as the server does.
        let _ = self.0.send(input).await;
    }

    /// Waits for a driver that has panicked, so that the server does not live on without it.
    pub(super) async fn failure(&self) -> io::Error {
        self.0.closed().await;
        io::Error::other("its games stopped; start it again")
    }
}

struct Driver {
    hub: Hub,
    folder: Folder,
    inputs: mpsc::Sender<Input>,
    outboxes: HashMap<ClientId, mpsc::Sender<String>>,
    stops: HashMap<SearchId, Stop>,
    /// Each search's thread holds a clone, even after the search is cancelled, until it has ended.
    threads: Arc<()>,
    listings: SyncSender<(Listing, mpsc::Sender<String>)>,
    /// A moment, with its time since 1970. Setting the system's clock then moves no player's.
    start: (Instant, Duration),
}

pub(super) fn start(hub: Hub, folder: Folder) -> io::Result<Handle> {
    let (inputs, receiver) = mpsc::channel(QUEUE);
    let (listings, waiting) = sync_channel::<(Listing, mpsc::Sender<String>)>(limits::SEARCHES);
    thread::Builder::new()
        .spawn(move || waiting.into_iter().for_each(|(listing, outbox)| drop(outbox.try_send(listing.run()))))?;
    let driver = Driver {
        hub,
        folder,
        inputs: inputs.clone(),
        outboxes: HashMap::new(),
        stops: HashMap::new(),
        threads: Arc::default(),
        listings,
        start: (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()),
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    thread::Builder::new().spawn(move || runtime.block_on(driver.run(receiver)))?;
    Ok(Handle(inputs))
}

impl Driver {
    fn now(&self) -> Duration {
        self.start.1 + self.start.0.elapsed()
    }

    async fn run(mut self, mut inputs: mpsc::Receiver<Input>) {
        loop {
            let wait = self.hub.next_wake().map_or(IDLE, |wake| wake.saturating_sub(self.now()).min(IDLE));
            if let Ok(Some(input)) = tokio::time::timeout(wait, inputs.recv()).await {
                self.take(input);
            }
            self.hub.wake(self.now());
            let mut stored = self.folder.tend();
            for effect in self.hub.take_effects() {
                stored = stored.and(self.carry_out(effect));
            }
            if let Err(error) = stored {
                let warning = Reply::refusal(format_args!("the server cannot save games: {error}")).to_json();
                self.outboxes.values().for_each(|outbox| drop(outbox.try_send(warning.clone())));
            }
        }
    }

    fn take(&mut self, input: Input) {
        let now = self.now();
        match input {
            Input::Connect { invitation, outbox, admission } => {
                let admitted = self.admit(invitation.as_deref());
                self.outboxes.extend(admitted.as_ref().ok().map(|&client| (client, outbox)));
                let _ = admission.send(admitted);
            }
            Input::Message(client, text) => self.hub.receive(client, &text, now),
            Input::Disconnect(client) => {
                self.outboxes.remove(&client);
                self.hub.disconnect(client, now);
            }
            Input::Found(search, finding) => {
                if !matches!(finding, Finding::Depth(_) | Finding::Progress(_)) {
                    self.stops.remove(&search);
                }
                self.hub.found(search, finding, now);
            }
        }
    }

    fn admit(&mut self, invitation: Option<&str>) -> Result<ClientId, Error> {
        let most = limits::CONNECTIONS - invitation.map_or(0, |_| limits::OWNER_CONNECTIONS);
        match invitation {
            _ if self.outboxes.len() >= most => Err(Error::TooMany(most, "connections")),
            Some(key) => self.hub.connect(key),
            None => Ok(self.hub.connect_owner()),
        }
    }

    fn carry_out(&mut self, effect: Effect) -> io::Result<()> {
        match effect {
            Effect::Store(name, text) => return self.folder.put(name, text),
            Effect::Send(client, text) => self.send(client, text),
            Effect::Think(search, job) => self.think(search, job),
            Effect::Cancel(search) => self.stops.remove(&search).iter().for_each(Stop::stop),
            Effect::List(client, listing) => {
                let outbox = self.outboxes.get(&client).cloned();
                if outbox.is_some_and(|outbox| self.listings.try_send((listing, outbox)).is_err()) {
                    self.send(client, Reply::refusal(Error::TooMany(limits::SEARCHES, "searches at once")).to_json());
                }
            }
        }
        Ok(())
    }

    /// A page that does not keep up loses its outbox, which ends its connection.
    fn send(&mut self, client: ClientId, text: String) {
        if self.outboxes.get(&client).is_some_and(|outbox| outbox.try_send(text).is_err()) {
            self.outboxes.remove(&client);
        }
    }

    fn think(&mut self, search: SearchId, job: Job) {
        if Arc::strong_count(&self.threads) > 2 * limits::SEARCHES {
            let refusal = Error::TooMany(limits::SEARCHES, "searches at once");
            return self.take(Input::Found(search, Finding::Failure(refusal.to_string())));
        }
        let token = Arc::clone(&self.threads);
        let stop = Stop::new();
        self.stops.insert(search, stop.clone());
        let inputs = self.inputs.clone();
        let started = thread::Builder::new().spawn(move || {
            let _token = token;
            let tell = |finding| drop(inputs.blocking_send(Input::Found(search, finding)));
            if catch_unwind(AssertUnwindSafe(|| job.run(stop, tell))).is_err() {
                tell(Finding::Failure("the engine failed".to_owned()));
            }
        });
        if let Err(error) = started {
            self.take(Input::Found(search, Finding::Failure(error.to_string())));
        }
    }
}
