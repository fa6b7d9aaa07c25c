//! Keeping other sites out.

use std::net::IpAddr;

use tungstenite::http::uri::Authority;
use tungstenite::http::{HeaderMap, HeaderValue, Uri, header};

/// The names by which the server is reached, besides its addresses.
#[derive(Debug)]
pub(super) struct Guard {
    name: String,
    /// In lower case.
    pub(super) public: Option<Uri>,
}

impl Guard {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), public: None }
    }

    /// `arrival` is the address of this machine that the connection came to.
    pub(super) fn objection(&self, headers: &HeaderMap, arrival: IpAddr) -> Option<&'static str> {
        let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or("?"));
        let host = text(header::HOST).unwrap_or_default();
        if !host.parse::<Authority>().is_ok_and(|authority| self.is_our_name(authority.host(), arrival)) {
            return Some("This server does not answer to that name; see --public.");
        }
        let is_our_page = text(header::ORIGIN).is_none_or(|origin| self.is_our_origin(origin, host));
        (!is_our_page).then_some("This server answers only its own page.")
    }

    /// Another site can point its own name at this machine, so only the names that it was given count.
    fn is_our_name(&self, name: &str, arrival: IpAddr) -> bool {
        let mut given = self.public.iter().filter_map(Uri::host).chain([self.name.as_str()]);
        if given.any(|given| name.eq_ignore_ascii_case(given)) {
            return true;
        }
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip == arrival,
            Err(_) => name.eq_ignore_ascii_case("localhost") && arrival.is_loopback(),
        }
    }

    /// A proxy may drop the port from `Host`, as nginx's `$host` does, or put the server's own address there.
    fn is_our_origin(&self, origin: &str, host: &str) -> bool {
        let is_public = |public: &Uri| origin.parse().is_ok_and(|origin| origin_of(&origin) == origin_of(public));
        origin.strip_prefix("http://").or(origin.strip_prefix("https://")) == Some(host)
            || self.public.as_ref().is_some_and(is_public)
    }
}

fn origin_of(uri: &Uri) -> (Option<&str>, Option<&str>, u16) {
    let usual_port = if uri.scheme_str() == Some("https") { 443 } else { 80 };
    (uri.scheme_str(), uri.host(), uri.port_u16().unwrap_or(usual_port))
}
