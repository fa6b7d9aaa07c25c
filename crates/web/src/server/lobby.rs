//! The connections that have shown no key. Past a limit the oldest makes way, so idle ones lock nobody out.

use std::collections::VecDeque;
use std::net::{Shutdown, TcpListener};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::{Place, Shared, http};
use crate::limits;

/// A connection has at least this long to make its request.
const GRACE: Duration = Duration::from_secs(1);
const PAUSE: Duration = Duration::from_millis(2);

/// Oldest first, each with the moment that it came.
#[derive(Default)]
struct Lobby(VecDeque<(Weak<Place>, Instant)>);

pub(super) fn accept_all(listener: &TcpListener, shared: &Arc<Shared>) {
    let mut lobby = Lobby::default();
    loop {
        while lobby.count() >= limits::KEYLESS_CONNECTIONS {
            lobby.make_way();
        }
        let Ok((stream, _)) = listener.accept() else {
            // The system may have no descriptor left.
            lobby.make_way();
            continue;
        };
        let place = Arc::new(Place(Arc::new(stream)));
        lobby.0.push_back((Arc::downgrade(&place), Instant::now()));
        let shared = Arc::clone(shared);
        // Without a thread the connection closes, and the page tries again.
        let _ = thread::Builder::new().spawn(move || http::answer(&shared, place));
    }
}

impl Lobby {
    fn count(&mut self) -> usize {
        self.0.retain(|(place, _)| place.strong_count() > 0);
        self.0.len()
    }

    /// Closes the oldest connection if it has had its time, and else waits a moment.
    fn make_way(&mut self) {
        if self.0.front().is_none_or(|(_, came)| came.elapsed() < GRACE) {
            return thread::sleep(PAUSE);
        }
        if let Some(place) = self.0.pop_front().and_then(|(place, _)| place.upgrade()) {
            let _ = place.0.shutdown(Shutdown::Both);
        }
    }
}
