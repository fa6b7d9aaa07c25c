//! One page's WebSocket, with a thread for each direction.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rookroll_session::sentence;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::inbox::Input;
use super::keys::Visitor;
use super::{Place, Shared};
use crate::reply::Reply;
use crate::{ClientId, Error, limits};

/// A page that has not taken so many messages is dropped, and catches up when it connects again.
const BACKLOG: usize = 256;
const PING: Duration = Duration::from_secs(5);
/// A page that has answered no ping for so long is gone, as a phone is that has left the network. The pings are the
/// writer's job, because Windows allows no more use of a socket on which a read has timed out.
const SILENCE: Duration = Duration::from_secs(20);
/// The default, 128 KiB for each connection, would be most of the server's memory.
const READ_BUFFER: usize = 4 << 10;

/// A connection that two threads write to. Each write is whole frames, and goes out in one piece.
#[derive(Clone)]
struct Wire {
    stream: Arc<TcpStream>,
    turn: Arc<Mutex<()>>,
}

impl Read for Wire {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        (&*self.stream).read(bytes)
    }
}

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        // After a part of a frame nothing can follow, so no error may look like one that passes.
        (&*self.stream).write_all(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn converse(shared: &Shared, place: Arc<Place>, key: String) -> tungstenite::Result<()> {
    let wire = Wire { stream: Arc::clone(&place.0), turn: Arc::default() };
    wire.stream.set_read_timeout(Some(SILENCE))?;
    let visitor = shared.keys.identify(key);
    let most = match visitor {
        Visitor::Owner(_) => limits::OWNER_MESSAGE_BYTES,
        Visitor::Invited(_) => limits::GUEST_MESSAGE_BYTES,
    };
    let config = WebSocketConfig::default().max_message_size(Some(most)).max_frame_size(Some(most));
    let config = config.read_buffer_size(READ_BUFFER).write_buffer_size(0);
    let open = || WebSocket::from_raw_socket(wire.clone(), Role::Server, Some(config));
    let mut socket = open();

    let (outbox, replies) = sync_channel(BACKLOG);
    let (admission, admitted) = sync_channel(1);
    shared.driver.send(Input::Connect { visitor, outbox, admission });
    let client = match admitted.recv() {
        Ok(Ok(client)) => client,
        // A browser shows a page nothing of a refused handshake, so a refusal comes as a message.
        Ok(Err(error)) => return part(socket, &Reply::Closed { text: sentence(error.for_a_guest()) }),
        Err(_) => return Ok(()),
    };
    drop(place);

    let writer = open();
    let ended = match thread::Builder::new().spawn(move || write_all(writer, replies)) {
        Ok(_) => read_all(shared, client, &mut socket),
        Err(error) => Err(error.into()),
    };
    if matches!(ended, Err(tungstenite::Error::Capacity(_))) {
        let _ = part(socket, &Reply::refusal(Error::LongMessage(most)));
    }
    shared.driver.send(Input::Disconnect(client));
    ended
}

fn read_all(shared: &Shared, client: ClientId, socket: &mut WebSocket<Wire>) -> tungstenite::Result<()> {
    loop {
        match socket.read() {
            Ok(Message::Text(text)) => shared.driver.send(Input::Message(client, text)),
            Ok(_) => {}
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

/// When the driver drops the outbox, this ends the connection.
fn write_all(mut socket: WebSocket<Wire>, replies: Receiver<String>) {
    let mut pinged = Instant::now();
    loop {
        let next = PING.checked_sub(pinged.elapsed()).map(|left| replies.recv_timeout(left));
        let message = match next {
            Some(Ok(text)) => Message::text(text),
            Some(Err(RecvTimeoutError::Disconnected)) => break,
            Some(Err(RecvTimeoutError::Timeout)) | None => {
                pinged = Instant::now();
                Message::Ping(Vec::new().into())
            }
        };
        if socket.send(message).is_err() {
            break;
        }
    }
    let _ = socket.get_ref().stream.shutdown(Shutdown::Both);
}

fn part(mut socket: WebSocket<Wire>, last_words: &Reply<'_>) -> tungstenite::Result<()> {
    socket.send(Message::text(last_words.to_json()))?;
    socket.send(Message::Close(None))?;
    socket.get_ref().stream.shutdown(Shutdown::Write)?;
    // To close with bytes unread would reset the connection, and the words could be lost.
    io::copy(&mut socket.get_mut().take(2 * limits::OWNER_MESSAGE_BYTES as u64), &mut io::sink())?;
    Ok(())
}
