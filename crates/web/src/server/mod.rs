//! The hub behind HTTP and a WebSocket, with a thread for each connection.

mod assets;
mod driver;
mod guard;
mod http;
mod inbox;
mod keys;
mod lobby;
mod socket;
mod workers;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::thread;

use rookroll_ai::Stop;
use rookroll_library::Library;
use rookroll_session::engine::Thinker;
use tungstenite::http::Uri;

use self::driver::Driver;
use self::guard::Guard;
use self::keys::OwnerKeys;
use crate::{GameFile, Hub};

/// A server that has its port, and is ready to [`run`](Self::run).
#[derive(Debug)]
pub struct Server {
    /// Who makes the AI's moves, and gives hints.
    pub player: Thinker,
    /// Who gives an analysis board its lines and its review.
    pub analyst: Thinker,
    listener: TcpListener,
    hub: Hub,
    keys: OwnerKeys,
    guard: Guard,
    /// Where this machine's browser finds it.
    own_address: String,
}

/// What the connections share.
struct Shared {
    keys: OwnerKeys,
    guard: Guard,
    driver: inbox::Handle,
}

/// A connection's place in the lobby, which it gives up by dropping this.
struct Place(Arc<TcpStream>);

impl Server {
    /// Listens on a host's address or name. Port 0 takes a free one. The owner's key is read from `key_file`, which
    /// is made if there is none.
    ///
    /// # Errors
    ///
    /// If it cannot listen there, or the file can be neither read nor made.
    pub fn bind(host: &str, port: u16, library: Library, key_file: &Path) -> io::Result<Self> {
        let host = host.trim_matches(['[', ']']);
        let listener = TcpListener::bind((host, port))?;
        let local = listener.local_addr()?;
        let mut entropy = [0; 32];
        getrandom::fill(&mut entropy).map_err(|error| io::Error::other(error.to_string()))?;
        let mut hub = Hub::with_library(entropy, library);
        let keys = OwnerKeys::new(keys::lasting(key_file, &hub.new_key())?);

        let at = |ip: IpAddr| format!("http://{}/", SocketAddr::new(ip, local.port()));
        let own_address = match host.parse::<IpAddr>() {
            Ok(IpAddr::V4(ip)) if ip.is_unspecified() => at(Ipv4Addr::LOCALHOST.into()),
            Ok(ip) if ip.is_unspecified() => at(Ipv6Addr::LOCALHOST.into()),
            Ok(ip) => at(ip),
            Err(_) => format!("http://{host}:{}/", local.port()),
        };
        let outward = local.ip().is_unspecified().then(network_address).flatten();
        hub.sites = Some(rookroll_sync::Client::default());
        hub.address = Some(outward.map_or_else(|| own_address.clone(), at));
        Ok(Self {
            player: Thinker::default(),
            analyst: Thinker::default(),
            listener,
            hub,
            keys,
            guard: Guard::new(host),
            own_address,
        })
    }

    /// Says that guests reach it by this address, such as `https://chess.example.org`, through a proxy or a tunnel.
    ///
    /// # Errors
    ///
    /// If that is no address of HTTP or HTTPS.
    pub fn set_public_address(&mut self, address: &str) -> io::Result<()> {
        let is_web = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some();
        let uri = address.to_lowercase().parse().ok().filter(is_web);
        self.guard.public = Some(uri.ok_or(io::Error::other("expected an address such as https://chess.example.org"))?);
        self.hub.address = Some(format!("{}/", address.trim_end_matches('/')));
        Ok(())
    }

    /// Says how to ask Lichess and Chess.com for the games of an account that the owner names. Without this, it asks
    /// the real sites, with no token.
    pub fn set_sites(&mut self, sites: rookroll_sync::Client) {
        self.hub.sites = Some(sites);
    }

    /// Shows the owner a file.
    pub fn add_file(&mut self, file: GameFile) {
        self.hub.add_file(file);
    }

    /// The owner's link. Whoever has it sees all games and files.
    #[must_use]
    pub fn link(&self) -> String {
        format!("{}#key={}", self.own_address, self.keys.lasting)
    }

    /// An owner's link that works once and soon, for a browser's command line, which other users of the machine can read.
    pub fn ticket_link(&mut self) -> String {
        let ticket = self.hub.new_key();
        self.keys.issue(&ticket);
        format!("{}#key={ticket}", self.own_address)
    }

    /// Serves until it is stopped, and then closes the library. Every change is committed before a page hears of it.
    ///
    /// # Errors
    ///
    /// If the system gives it no threads.
    pub fn run(self, stop: &Stop) -> io::Result<()> {
        let driver = Driver::new(self.hub, self.player, self.analyst);
        let shared = Arc::new(Shared { keys: self.keys, guard: self.guard, driver: driver.handle() });
        thread::Builder::new().spawn(move || lobby::accept_all(&self.listener, &shared))?;
        driver.run(stop);
        Ok(())
    }
}

/// The address that a phone on the same network is likeliest to reach. Containers' bridges mostly start with 172.
fn network_address() -> Option<IpAddr> {
    let addresses = if_addrs::get_if_addrs().ok()?.into_iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
        _ => None,
    });
    addresses.min_by_key(|ip| [192, 10].iter().position(|&first| ip.octets()[0] == first).unwrap_or(2)).map(IpAddr::V4)
}
