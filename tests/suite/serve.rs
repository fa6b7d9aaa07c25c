//! `rookroll serve`, over its sockets. The page itself is tested in a browser, in `tests/pages`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::program::{command, rookroll};

struct Server {
    child: Child,
    host: String,
    key: String,
}

impl Server {
    fn start(data: &Path) -> Self {
        let mut serve = command(&["serve", "--no-open", "--port", "0", "--data", data.to_str().unwrap()]);
        let mut child = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let link = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, key) = link.strip_prefix("http://").unwrap().split_once("/#key=").unwrap();
        Self { child, host: host.to_owned(), key: key.to_owned() }
    }

    fn get(&self, path: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// The socket, and its first message.
    fn connect(&self, key: &str) -> (WebSocket<TcpStream>, Value) {
        let address = format!("ws://{}/socket?key={key}", self.host);
        let (mut socket, _) = tungstenite::client(address, TcpStream::connect(&self.host).unwrap()).unwrap();
        let first = hear(&mut socket);
        (socket, first)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn hear(socket: &mut WebSocket<TcpStream>) -> Value {
    loop {
        if let Message::Text(text) = socket.read().unwrap() {
            return serde_json::from_str(&text).unwrap();
        }
    }
}

fn ask(socket: &mut WebSocket<TcpStream>, request: Value) -> Value {
    socket.send(Message::text(request.to_string())).unwrap();
    hear(socket)
}

#[test]
fn only_its_own_names_and_its_own_page_are_answered() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path());
    let host = &server.host;
    assert!(host.starts_with("127.0.0.1:"));
    let page = server.get("/", &format!("Host: {host}\r\nOrigin: http://{host}"));
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("content-security-policy: default-src 'none'"), "{page}");
    assert!(server.get("/owner.key", "Host: localhost").starts_with("HTTP/1.1 404"));
    let origins =
        ["http://example.org", "http://127.0.0.1:1", "null"].map(|origin| format!("{host}\r\nOrigin: {origin}"));
    for foreign in origins.iter().map(String::as_str).chain(["example.org", "localhost.example.org", "192.0.2.1"]) {
        for path in ["/", &format!("/socket?key={}", server.key)] {
            assert!(server.get(path, &format!("Host: {foreign}")).starts_with("HTTP/1.1 403"), "{foreign}");
        }
    }
}

#[test]
fn a_wrong_key_and_a_long_message_are_refused_in_words() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path());
    assert_eq!(server.connect("").1["type"], "closed");
    let (mut owner, _) = server.connect(&server.key);
    let game = ask(&mut owner, json!({"type": "new", "setup": {"game": "chess", "opponent": "invited"}}));
    let (mut guest, _) = server.connect(game["remote"]["keys"][0].as_str().unwrap());
    assert_eq!(ask(&mut guest, json!("hello"))["type"], "refused");
    assert_eq!(ask(&mut guest, json!("x".repeat(5000)))["text"], "A message has at most 4096 bytes.");
}

#[test]
fn a_killed_server_loses_no_move_and_shares_no_folder() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path());
    let second = rookroll(&["serve", "--no-open", "--port", "0", "--data", data.path().to_str().unwrap()]);
    assert!(second.refusal().contains("another server is using it"));
    let key = server.key.clone();
    let (mut owner, _) = server.connect(&key);
    ask(&mut owner, json!({"type": "new", "setup": {"game": "chess", "opponent": "beside"}}));
    let before = ask(&mut owner, json!({"type": "play", "action": {"type": "move", "text": "e4"}}));
    drop(server);

    let server = Server::start(data.path());
    let after = ask(&mut server.connect(&key).0, json!({"type": "open", "id": before["id"]}));
    assert_eq!(after["view"], before["view"]);
    let file = data.path().join(format!("{}.pgn", before["id"].as_str().unwrap()));
    assert!(std::fs::read_to_string(file).unwrap().contains("1. e4"));
}
