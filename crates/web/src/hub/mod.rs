//! The pages that are connected, and what each may ask.

mod access;
mod board;
mod changes;
mod coach;
mod collections;
mod explorer;
mod fetch;
mod insights;
mod keeping;
mod new_game;
mod notes;
mod play;
mod practice;
mod requests;
mod searches;
mod series;
mod sitting;
mod survey;
mod table;
mod tasks;
mod transfer;
mod turns;

use std::collections::BTreeMap;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use rookroll_library::{GameId, Library, Memory};
use rookroll_session::engine::Job;
use rookroll_session::sentence;

use self::access::Role;
use self::board::Board;
use self::explorer::Explorer;
use self::fetch::Fetch;
use self::practice::Drill;
use self::searches::Asker;
use self::survey::OpenSurvey;
use self::table::Table;
pub use self::tasks::{Done, Task};
use self::transfer::Transfers;
use crate::reply::Reply;
use crate::{Error, GameFile};

/// A page that is connected.
pub type ClientId = u32;
/// A [`Job`] that is running.
pub type SearchId = u32;

/// What a hub wants its host to do, in order.
#[derive(Debug)]
pub enum Effect {
    /// Keep this text under a name, or forget the name. Those that come together are one transaction, which has to be
    /// committed before what follows. Only a hub from [`Hub::new`] asks for it.
    Store(String, Option<String>),
    /// Send this JSON to a page.
    Send(ClientId, String),
    /// Run this job, and hand its findings to [`Hub::found`].
    Think(SearchId, Job),
    /// The job is no longer wanted.
    Cancel(SearchId),
    /// Run this where it holds nobody up, and hand its end to [`Hub::finish`]. Only a hub from [`Hub::with_library`]
    /// asks for it.
    Work(Task),
}

/// One owner's games and files, with the pages that show them. Wherever a method takes `now`, that is the time since 1970.
#[derive(Debug)]
pub struct Hub {
    /// Where a guest finds this hub, if anywhere.
    pub address: Option<String>,
    /// Who asks Lichess and Chess.com. Without one, the page does.
    #[cfg(feature = "server")]
    pub(crate) sites: Option<rookroll_sync::Client>,
    library: Library,
    /// The library's records, if the host stores them.
    memory: Option<Memory>,
    /// The library's version when its games were last looked at.
    version: Option<u64>,
    /// Why the last write failed.
    trouble: Option<String>,
    /// Why the stored records cannot be used at all.
    fault: Option<String>,
    clients: BTreeMap<ClientId, Client>,
    /// The games that are open.
    tables: BTreeMap<GameId, Table>,
    files: BTreeMap<String, GameFile>,
    searches: BTreeMap<SearchId, Asker>,
    /// How many tasks are running.
    tasks: usize,
    /// The last id of a client or a search.
    last_id: u32,
    random: ChaCha20Rng,
    now: Duration,
    effects: Vec<Effect>,
}

#[derive(Debug)]
struct Client {
    role: Role,
    is_brisk: bool,
    screen: Screen,
    transfers: Transfers,
    /// It outlasts the step from one board to the next.
    explorer: Option<Explorer>,
    fetch: Option<Fetch>,
    /// In minutes.
    utc_offset: i32,
}

impl Client {
    fn new(role: Role) -> Self {
        Self {
            role,
            is_brisk: false,
            screen: Screen::None,
            transfers: Transfers::default(),
            explorer: None,
            fetch: None,
            utc_offset: 0,
        }
    }
}

#[derive(Debug, Default)]
enum Screen {
    #[default]
    None,
    /// A task is making the next one. The number tells it from an earlier task that the page no longer waits for.
    Waiting(u32),
    Table(GameId),
    Board(Box<Board>),
    Drill(Box<Drill>),
    Survey(Box<OpenSurvey>),
}

impl Hub {
    /// A hub with what an earlier one had [stored](Effect::Store). Keys and dice come from `entropy`, so it must be secret.
    #[must_use]
    pub fn new(entropy: [u8; 32], stored: impl IntoIterator<Item = (String, String)>) -> Self {
        let (library, memory) = changes::library_of(stored.into_iter().collect());
        match memory {
            Ok(memory) => Self { memory: Some(memory), ..Self::with_library(entropy, library) },
            Err(error) => Self { fault: Some(sentence(error)), ..Self::with_library(entropy, library) },
        }
    }

    /// A hub that commits each change to a library, which other programs may use meanwhile.
    #[must_use]
    pub fn with_library(entropy: [u8; 32], library: Library) -> Self {
        Self {
            address: None,
            #[cfg(feature = "server")]
            sites: None,
            version: library.version().ok(),
            library,
            memory: None,
            trouble: None,
            fault: None,
            clients: BTreeMap::new(),
            tables: BTreeMap::new(),
            files: BTreeMap::new(),
            searches: BTreeMap::new(),
            tasks: 0,
            last_id: 0,
            random: ChaCha20Rng::from_seed(entropy),
            now: Duration::ZERO,
            effects: Vec::new(),
        }
    }

    /// Where the games are kept.
    #[must_use]
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// When [`wake`](Self::wake) is next needed: for a clock, a pass, or a move of the AI that waits to be seen.
    #[must_use]
    pub fn next_wake(&self) -> Option<Duration> {
        self.tables.values().filter_map(|table| table.wake).min()
    }

    /// Lets time pass, and shows the pages what other programs have done to the library.
    pub fn wake(&mut self, now: Duration) {
        self.catch_up(now);
        let due = self.tables.iter().filter(|(_, table)| table.wake.is_some_and(|wake| wake <= now));
        for id in due.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.wake_table(id);
        }
    }

    /// What is to be done after the calls so far.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let changes = self.memory.iter().flat_map(Memory::take_changes);
        changes.map(|(name, text)| Effect::Store(name, text)).chain(self.effects.drain(..)).collect()
    }

    fn client(&mut self, client: ClientId) -> Result<&mut Client, Error> {
        self.clients.get_mut(&client).ok_or(Error::NotHere)
    }

    /// Gives a page another screen, and closes the one that it had.
    fn show(&mut self, client: ClientId, screen: Screen) {
        let Ok(entry) = self.client(client) else { return };
        entry.explorer.take_if(|_| !matches!(screen, Screen::Board(_)));
        match std::mem::replace(&mut entry.screen, screen) {
            Screen::None | Screen::Waiting(_) => {}
            Screen::Table(id) => self.leave_table(client, id),
            Screen::Board(board) => self.cancel(board.search),
            Screen::Survey(survey) => self.cancel(survey.search),
            Screen::Drill(drill) => self.cancel(drill.search.map(|(search, _)| search)),
        }
    }

    /// Closes a page's screen until a task has made the next. Gives what [`is_waiting`](Self::is_waiting) asks for.
    fn wait(&mut self, client: ClientId) -> u32 {
        let wait = self.next_id();
        self.show(client, Screen::Waiting(wait));
        wait
    }

    fn is_waiting(&mut self, client: ClientId, wait: u32) -> bool {
        self.client(client).is_ok_and(|entry| matches!(entry.screen, Screen::Waiting(own) if own == wait))
    }

    fn send(&mut self, client: ClientId, reply: &Reply<'_>) {
        self.effects.push(Effect::Send(client, reply.to_json()));
    }

    /// Only the owner learns where the library is.
    fn refuse(&mut self, client: ClientId, error: Error) {
        let is_owner = self.client(client).is_ok_and(|entry| entry.role == Role::Owner);
        self.send(client, &Reply::refusal(if is_owner { error } else { error.for_a_guest() }));
    }

    fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }
}
