//! What the other threads tell the one that owns the hub.

use std::sync::mpsc::SyncSender;

use rookroll_session::engine::Finding;
use tungstenite::Utf8Bytes;

use super::keys::Visitor;
use crate::{ClientId, Done, Error, SearchId};

pub(super) enum Input {
    Connect { visitor: Visitor, outbox: SyncSender<String>, admission: SyncSender<Result<ClientId, Error>> },
    Message(ClientId, Utf8Bytes),
    Disconnect(ClientId),
    Found(SearchId, Finding),
    Done(Done),
}

#[derive(Clone)]
pub(super) struct Handle(pub(super) SyncSender<Input>);

impl Handle {
    pub(super) fn send(&self, input: Input) {
        // The driver lasts as long as the server does.
        let _ = self.0.send(input);
    }
}
