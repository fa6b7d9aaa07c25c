//! The pages that are connected, and what each may ask.

mod access;
mod board;
mod library;
mod lines;
mod new_game;
mod play;
mod practice;
mod searches;
mod shelf;
mod table;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use self::access::Role;
use self::board::Board;
use self::practice::Drill;
use self::searches::Asker;
use self::shelf::Shelf;
use self::table::Table;
use crate::reply::Reply;
use crate::request::Request;
use crate::{Error, GameFile, Job, Listing};

/// A page that is connected.
pub type ClientId = u32;
/// A [`Job`] that is running.
pub type SearchId = u32;

/// What a hub wants its host to do, in order.
#[derive(Debug)]
pub enum Effect {
    /// Keep this text under a name that is fit for a file, or forget the name. Do it before what follows.
    Store(String, Option<Arc<str>>),
    /// Send this JSON to a page.
    Send(ClientId, String),
    /// Run this job, and hand its findings to [`Hub::found`].
    Think(SearchId, Job),
    /// The job is no longer wanted.
    Cancel(SearchId),
    /// Run this, and send what it gives to the page.
    List(ClientId, Listing),
}

/// One owner's games and files, with the pages that show them. Wherever a method takes `now`, that is the time since 1970.
#[derive(Debug)]
pub struct Hub {
    /// Where a guest finds this hub, if anywhere.
    pub address: Option<String>,
    clients: HashMap<ClientId, Client>,
    /// What each key of an invitation allows.
    invitations: HashMap<String, Role>,
    /// The games that are open, by id.
    tables: HashMap<String, Table>,
    files: BTreeMap<String, GameFile>,
    shelf: Shelf,
    searches: HashMap<SearchId, Asker>,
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
}

#[derive(Debug, Default)]
enum Screen {
    #[default]
    None,
    Table(String),
    Board(Box<Board>),
    Drill(Box<Drill>),
}

impl Hub {
    /// A hub with what an earlier one had [stored](Effect::Store). Keys and dice come from `entropy`, so it must be secret.
    #[must_use]
    pub fn new(entropy: [u8; 32], stored: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut hub = Self {
            address: None,
            clients: HashMap::new(),
            invitations: HashMap::new(),
            tables: HashMap::new(),
            files: BTreeMap::new(),
            shelf: Shelf::new(stored),
            searches: HashMap::new(),
            last_id: 0,
            random: ChaCha20Rng::from_seed(entropy),
            now: Duration::ZERO,
            effects: Vec::new(),
        };
        hub.restore_invitations();
        hub.restore_files();
        hub
    }

    /// Takes a page's message.
    pub fn receive(&mut self, client: ClientId, message: &str, now: Duration) {
        self.now = now;
        let request = serde_json::from_str(message).map_err(|error| Error::Message(error.to_string()));
        if let Err(error) = request.and_then(|request| self.carry_out(client, request)) {
            self.send(client, &Reply::refusal(error));
        }
    }

    /// When [`wake`](Self::wake) is next needed: for a flag, a pass, or a move of the AI that waits to be seen.
    #[must_use]
    pub fn next_wake(&self) -> Option<Duration> {
        self.tables.values().filter_map(|table| table.wake).min()
    }

    /// Lets time pass.
    pub fn wake(&mut self, now: Duration) {
        self.now = now;
        let due = self.tables.iter().filter(|(_, table)| table.wake.is_some_and(|wake| wake <= now));
        for id in due.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            self.wake_table(&id);
        }
    }

    /// What is to be done after the calls so far.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.shelf.take_changes().chain(self.effects.drain(..)).collect()
    }

    fn carry_out(&mut self, client: ClientId, request: Request) -> Result<(), Error> {
        self.client(client)?.role.permit(&request)?;
        match request {
            Request::Pace { is_brisk } => self.client(client)?.is_brisk = is_brisk,
            Request::Leave => self.show(client, Screen::None),
            Request::Find { file, query, skip } => self.find(client, file, query, skip)?,
            Request::Import { name, base64 } => self.import(client, &name, &base64)?,
            Request::Delete { id } => self.delete(client, &id)?,
            Request::Download { id } => self.download(client, id)?,
            Request::New { setup } => self.new_game(client, setup)?,
            Request::Open { id } => self.open(client, id)?,
            Request::Play { action } => self.play(client, action)?,
            Request::Rematch { date } => self.rematch(client, date)?,
            Request::Analyze { source, rule } => self.analyze(client, source, rule)?,
            Request::Edit { action } => self.with_board(client, |hub, board| hub.edit(client, board, action))?,
            Request::Engine { is_on } => self.with_board(client, |hub, board| hub.set_engine(client, board, is_on))?,
            Request::Review => self.with_board(client, |hub, board| hub.review(client, board))?,
            Request::Save => self.with_board(client, Self::save)?,
            Request::Export => self.export(client)?,
            Request::Practise { source } => self.practise(client, source)?,
            Request::Try { action } => self.with_drill(client, |drill| drill.practice.apply(action))?,
        }
        Ok(())
    }

    fn client(&mut self, client: ClientId) -> Result<&mut Client, Error> {
        self.clients.get_mut(&client).ok_or(Error::NotHere)
    }

    /// Gives a page another screen, and closes the one that it had.
    fn show(&mut self, client: ClientId, screen: Screen) {
        let Ok(entry) = self.client(client) else { return };
        match std::mem::replace(&mut entry.screen, screen) {
            Screen::None => {}
            Screen::Table(id) => self.leave_table(client, &id),
            Screen::Board(board) => self.cancel(board.search),
            Screen::Drill(drill) => self.cancel(drill.search.map(|(search, _)| search)),
        }
    }

    fn send(&mut self, client: ClientId, reply: &Reply<'_>) {
        self.effects.push(Effect::Send(client, reply.to_json()));
    }

    fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }
}
