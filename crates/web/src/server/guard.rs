//! Keeping other sites out.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::connect_info::Connected;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::serve::IncomingStream;
use tokio::net::TcpListener;

use super::Shared;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The address of this machine that a connection came to.
#[derive(Clone, Copy)]
pub(super) struct Arrival(Option<IpAddr>);

impl Connected<IncomingStream<'_, TcpListener>> for Arrival {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Self {
        // A move is a small packet that must not wait for another.
        let _ = stream.io().set_nodelay(true);
        Self(stream.io().local_addr().ok().map(|address| address.ip().to_canonical()))
    }
}

pub(super) async fn check(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(Arrival(arrival)): ConnectInfo<Arrival>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match objection(request.headers(), &shared.name, arrival) {
        Some(words) => (StatusCode::FORBIDDEN, words).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn objection(headers: &HeaderMap, own_name: &str, arrival: Option<IpAddr>) -> Option<&'static str> {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or("?"));
    let host = text(header::HOST).unwrap_or_default();
    // Another site can point its own name at this machine, so only the names that it was given count.
    let is_our_name = |name: &str| match name.trim_matches(['[', ']']).parse::<IpAddr>() {
        _ if name.eq_ignore_ascii_case(own_name) => true,
        Ok(ip) => Some(ip) == arrival,
        Err(_) => name.eq_ignore_ascii_case("localhost") && arrival.is_some_and(|ip| ip.is_loopback()),
    };
    let is_our_host = host.parse::<Authority>().is_ok_and(|authority| is_our_name(authority.host()));
    let is_our_page = text(header::ORIGIN)
        .is_none_or(|origin| origin.strip_prefix("http://").or(origin.strip_prefix("https://")) == Some(host));
    if !is_our_host {
        return Some("This server does not answer to that name; see --public.\n");
    }
    (!is_our_page).then_some("This server answers only its own page.\n")
}
