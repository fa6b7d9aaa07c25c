//! The one request that a connection makes: for a file, a QR code or the WebSocket.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;

use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::{Method, Response, StatusCode, header};

use super::assets::{self, Content};
use super::{Place, Shared, socket};

/// Browsers send the cookies of all that has ever run on `localhost`.
const LONGEST_HEAD: usize = 64 << 10;
const MOST_HEADERS: usize = 100;
const PATIENCE: Duration = Duration::from_secs(30);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// An error only means that the other side has gone.
pub(super) fn answer(shared: &Shared, place: Arc<Place>) -> tungstenite::Result<()> {
    let stream = Arc::clone(&place.0);
    // A move is a small packet that must not wait for another.
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let Some(request) = read_request(&stream) else {
        return send(&stream, Content::refusal(StatusCode::BAD_REQUEST, "The request is not understood."), true);
    };
    let arrival = stream.local_addr()?.ip().to_canonical();
    let content = match (shared.guard.objection(request.headers(), arrival), request.uri().path()) {
        (Some(words), _) => Content::refusal(StatusCode::FORBIDDEN, words),
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
            Content::refusal(StatusCode::METHOD_NOT_ALLOWED, "This server only gives files.")
        }
        (_, "/socket") => match create_response(&request) {
            Ok(response) => {
                write(&stream, &response, &[])?;
                return socket::converse(shared, place, field(&request, "key"));
            }
            Err(_) => Content::refusal(StatusCode::BAD_REQUEST, "This is a WebSocket; a proxy must pass on Upgrade."),
        },
        (_, "/qr.svg") => assets::qr_code(&field(&request, "link")),
        (_, path) => assets::file(path),
    };
    send(&stream, content, request.method() != Method::HEAD)
}

fn read_request(mut stream: &TcpStream) -> Option<Request> {
    let mut head = Vec::new();
    while head.len() < LONGEST_HEAD {
        let mut piece = [0; 2048];
        let length = stream.read(&mut piece).ok().filter(|&length| length > 0)?;
        head.extend(&piece[..length]);
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        if parsed.parse(&head).ok()?.is_complete() {
            let start = Request::builder().method(parsed.method?).uri(parsed.path?);
            return parsed.headers.iter().fold(start, |all, one| all.header(one.name, one.value)).body(()).ok();
        }
    }
    None
}

fn field(request: &Request, name: &str) -> String {
    let mut fields = form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
    fields.find(|(own, _)| own == name).map(|(_, value)| value.into_owned()).unwrap_or_default()
}

fn send(stream: &TcpStream, content: Content, has_body: bool) -> tungstenite::Result<()> {
    let response = Response::builder()
        .status(content.status)
        .header(header::CONTENT_TYPE, content.kind)
        .header(header::CONTENT_LENGTH, content.body.len())
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "no-referrer")
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONNECTION, "close")
        .body(())?;
    write(stream, &response, if has_body { &content.body } else { &[] })
}

fn write(mut stream: &TcpStream, head: &Response<()>, body: &[u8]) -> tungstenite::Result<()> {
    let mut bytes = Vec::new();
    write_response(&mut bytes, head)?;
    bytes.extend(body);
    Ok(stream.write_all(&bytes)?)
}
