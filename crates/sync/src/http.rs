//! One request, on a thread of its own, so that whoever waits for it can give up.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::TlsConfig;

use crate::{Head, Request};

const CONNECTING: Duration = Duration::from_secs(15);
/// These only end the thread of a request that has been given up.
const FIRST_BYTE: Duration = Duration::from_secs(120);
const WHOLE_BODY: Duration = Duration::from_secs(3600);

pub(crate) enum Event {
    /// No answer came, for this reason.
    Failure(String),
    Head(Head),
    Body(Vec<u8>),
    End {
        is_whole: bool,
    },
}

pub(crate) fn agent(user_agent: &str, address: &str) -> Agent {
    #[allow(deprecated, reason = "the other provider, AWS-LC, takes several times as long to compile")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    let mut config = Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
        .user_agent(user_agent)
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_resolve(Some(CONNECTING))
        .timeout_connect(Some(CONNECTING))
        .timeout_recv_response(Some(FIRST_BYTE))
        .timeout_recv_body(Some(WHOLE_BODY));
    // The proxy that the environment names cannot reach a stand-in on this machine.
    if address.parse::<Uri>().is_ok_and(|uri| matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"))) {
        config = config.proxy(None);
    }
    config.build().new_agent()
}

pub(crate) fn start(agent: Agent, request: Request, token: Option<String>) -> io::Result<Receiver<Event>> {
    let (sender, events) = sync_channel(16);
    std::thread::Builder::new().spawn(move || exchange(&agent, &request, token.as_deref(), &sender))?;
    Ok(events)
}

/// Ends early when nobody listens any more.
fn exchange(agent: &Agent, request: &Request, token: Option<&str>, events: &SyncSender<Event>) -> Option<()> {
    let mut call = agent.get(&request.url).header("Accept", request.accept);
    if let Some(etag) = &request.etag {
        call = call.header("If-None-Match", etag);
    }
    if let Some(token) = token {
        call = call.header("Authorization", format!("Bearer {token}"));
    }
    let response = match call.call() {
        Ok(response) => response,
        Err(ureq::Error::Io(error)) => return events.send(Event::Failure(error.to_string())).ok(),
        Err(error) => return events.send(Event::Failure(error.to_string())).ok(),
    };
    let header = |name: &str| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
    let head = Head { status: response.status().as_u16(), etag: header("ETag"), location: header("Location") };
    let has_games = head.status == 200;
    events.send(Event::Head(head)).ok()?;
    let mut body = response.into_body().into_reader();
    let mut piece = vec![0; 1 << 16];
    let is_whole = loop {
        match if has_games { body.read(&mut piece) } else { Ok(0) } {
            Ok(0) => break true,
            Ok(length) => events.send(Event::Body(piece[..length].to_vec())).ok()?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => break false,
        }
    };
    // The connection is closed or handed back before the next request is made.
    drop(body);
    events.send(Event::End { is_whole }).ok()
}
