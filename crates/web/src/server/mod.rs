//! The hub behind HTTP and a WebSocket, with its games in a folder.

mod assets;
mod driver;
mod folder;
mod guard;
mod socket;

use std::collections::HashSet;
use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};

pub use self::folder::Folder;
use self::guard::Arrival;
use crate::{GameFile, Hub};

const OWNER_KEY: &str = "owner.key";

/// A server that has its port, and is ready to [`run`](Self::run).
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    folder: Folder,
    hub: Hub,
    owner_key: String,
    /// The name by which it is reached besides its addresses, in lower case.
    name: String,
    /// Where this machine's browser finds it.
    own_address: String,
}

/// What the handlers share.
struct Shared {
    /// A set, because its hashing tells nothing by its timing.
    owner_key: HashSet<String>,
    name: String,
    driver: driver::Handle,
}

impl Server {
    /// Listens on a host's address or name. Port 0 takes a free one.
    ///
    /// # Errors
    ///
    /// If it cannot listen there, or the folder cannot be read or written.
    pub fn bind(host: &str, port: u16, mut folder: Folder) -> io::Result<Self> {
        let host = host.trim_matches(['[', ']']);
        let listener = TcpListener::bind((host, port))?;
        let local = listener.local_addr()?;
        let mut entropy = [0; 32];
        getrandom::fill(&mut entropy).map_err(|error| io::Error::other(error.to_string()))?;
        let stored = folder.read()?;
        let kept_key = stored.get(OWNER_KEY).map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        let mut hub = Hub::new(entropy, stored);
        let owner_key = kept_key.unwrap_or_else(|| hub.new_key());
        folder.put(OWNER_KEY.to_owned(), Some(owner_key.as_str().into()))?;

        let at = |ip: IpAddr| format!("http://{}/", SocketAddr::new(ip, local.port()));
        let own_address = match host.parse::<IpAddr>() {
            Ok(IpAddr::V4(ip)) if ip.is_unspecified() => at(std::net::Ipv4Addr::LOCALHOST.into()),
            Ok(ip) if ip.is_unspecified() => at(std::net::Ipv6Addr::LOCALHOST.into()),
            Ok(ip) => at(ip),
            Err(_) => format!("http://{host}:{}/", local.port()),
        };
        let outward = local.ip().is_unspecified().then(network_address).flatten();
        hub.address = Some(outward.map_or_else(|| own_address.clone(), at));
        Ok(Self { listener, folder, hub, owner_key, name: host.to_lowercase(), own_address })
    }

    /// Says that guests reach it by this address, such as `https://chess.example.org`, through a proxy or a tunnel.
    ///
    /// # Errors
    ///
    /// If that is no address of HTTP or HTTPS.
    pub fn set_public_address(&mut self, address: &str) -> io::Result<()> {
        let uri =
            address.parse::<axum::http::Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
        let name = uri.as_ref().and_then(|uri| uri.host());
        self.name =
            name.ok_or(io::Error::other("expected an address such as https://chess.example.org"))?.to_lowercase();
        self.hub.address = Some(format!("{}/", address.trim_end_matches('/')));
        Ok(())
    }

    /// Shows the owner a file.
    pub fn add_file(&mut self, file: GameFile) {
        self.hub.add_file(file);
    }

    /// The owner's link. Whoever has it sees all games and files.
    #[must_use]
    pub fn link(&self) -> String {
        format!("{}#key={}", self.own_address, self.owner_key)
    }

    /// Serves until the process ends. Every change is in the folder before a page hears of it.
    ///
    /// # Errors
    ///
    /// If the system gives it no threads or sockets.
    pub fn run(self) -> io::Result<()> {
        let driver = driver::start(self.hub, self.folder)?;
        let shared = Arc::new(Shared { owner_key: [self.owner_key].into(), name: self.name, driver });
        let routes = Router::new()
            .route("/socket", get(socket::upgrade))
            .route("/qr.svg", get(assets::qr_code))
            .fallback(get(assets::file))
            .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard::check))
            .with_state(Arc::clone(&shared));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::select! {
                served = axum::serve(listener, routes.into_make_service_with_connect_info::<Arrival>()) => served,
                failure = shared.driver.failure() => Err(failure),
            }
        })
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
