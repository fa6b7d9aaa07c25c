//! One page's connection.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::response::Response;
use rookroll_session::sentence;
use serde::Deserialize;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, interval_at, timeout};

use super::Shared;
use super::driver::Input;
use crate::reply::Reply;
use crate::{ClientId, Error, limits};

/// A page that has not taken so many messages is dropped, and catches up when it connects again.
const BACKLOG: usize = 256;
/// A page that answers no ping for twice this long is gone, as a phone is that has left the network.
const PING: Duration = Duration::from_secs(15);
/// The default, 128 KiB for each connection, would be most of the server's memory.
const READ_BUFFER: usize = 4 << 10;

#[derive(Deserialize)]
pub(super) struct Key {
    #[serde(default)]
    key: String,
}

pub(super) async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Query(Key { key }): Query<Key>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let invitation = (!shared.owner_key.contains(&key)).then_some(key);
    let most = if invitation.is_some() { limits::GUEST_MESSAGE_BYTES } else { limits::OWNER_MESSAGE_BYTES };
    let upgrade =
        upgrade.max_message_size(most).max_frame_size(most).read_buffer_size(READ_BUFFER).write_buffer_size(0);
    // A browser shows a page nothing of a refused handshake, so a refusal comes as a message.
    upgrade.on_upgrade(move |mut socket| async move {
        let (outbox, replies) = mpsc::channel(BACKLOG);
        let (admission, admitted) = oneshot::channel();
        shared.driver.send(Input::Connect { invitation, outbox, admission }).await;
        let refusal = match admitted.await {
            Ok(Ok(client)) => {
                let is_too_long = converse(&shared, client, &mut socket, replies).await;
                shared.driver.send(Input::Disconnect(client)).await;
                is_too_long.then(|| Reply::refusal(Error::LongMessage(most)))
            }
            Ok(Err(error)) => Some(Reply::Closed { text: sentence(error) }),
            Err(_) => None,
        };
        for message in refusal.map(|refusal| Message::text(refusal.to_json())).into_iter().chain([Message::Close(None)])
        {
            send(&mut socket, message).await;
        }
    })
}

/// Passes messages both ways until the connection ends, and says whether it ended with a message that was too long.
async fn converse(
    shared: &Shared,
    client: ClientId,
    socket: &mut WebSocket,
    mut replies: mpsc::Receiver<String>,
) -> bool {
    let mut pings = interval_at(Instant::now() + PING, PING);
    let mut heard = Instant::now();
    loop {
        let message = tokio::select! {
            reply = replies.recv() => reply.map(Message::text),
            _ = pings.tick() => (heard.elapsed() < 2 * PING).then(|| Message::Ping(Vec::new().into())),
            received = socket.recv() => {
                heard = Instant::now();
                match received {
                    Some(Ok(Message::Text(text))) => shared.driver.send(Input::Message(client, text)).await,
                    Some(Ok(Message::Close(_))) | None => return false,
                    Some(Ok(_)) => {}
                    Some(Err(error)) => {
                        return matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)));
                    }
                }
                continue;
            }
        };
        let Some(message) = message else { return false };
        if !send(socket, message).await {
            return false;
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(2 * PING, socket.send(message)).await, Ok(Ok(())))
}
