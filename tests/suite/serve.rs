//! `rookroll serve`, over its sockets. The page itself is tested in a browser, in `tests/pages`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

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
        Self::start_with(data, &[])
    }

    fn start_with(data: &Path, flags: &[&str]) -> Self {
        let mut serve = command(&["serve", "--no-open", "--port", "0", "--data", data.to_str().unwrap()]);
        Self::spawn(serve.args(flags))
    }

    fn spawn(serve: &mut Command) -> Self {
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
fn a_killed_server_loses_no_move_and_the_library_is_shared() {
    let data = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| Server::start(data.path()));
    let (mut owner, _) = first.connect(&first.key);
    let game = ask(&mut owner, json!({"type": "new", "setup": {"game": "chess", "opponent": "beside"}}));
    let (mut other, _) = second.connect(&first.key);
    ask(&mut other, json!({"type": "open", "id": game["id"]}));
    let before = ask(&mut owner, json!({"type": "play", "action": {"type": "move", "text": "e4"}}));
    drop(first);
    assert_eq!(hear(&mut other)["view"], before["view"]);
    drop(second);
    assert!(rookroll(&["find", "library:", "--data", data.path().to_str().unwrap()]).success().contains("1. e4"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_all_in_one_file() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Server::start(data.path());
    let (mut owner, _) = server.connect(&server.key);
    ask(&mut owner, json!({"type": "new", "setup": {"game": "chess", "opponent": "beside", "name": "Ada"}}));
    Command::new("kill").args(["-INT", &server.child.id().to_string()]).status().unwrap();
    server.child.wait().unwrap();
    let copy = tempfile::tempdir().unwrap();
    std::fs::copy(data.path().join("library.sqlite"), copy.path().join("library.sqlite")).unwrap();
    assert!(rookroll(&["find", "library:", "--data", copy.path().to_str().unwrap()]).success().contains("Ada"));
}

#[test]
fn idle_connections_make_way() {
    rookroll_files::allow_many_open_files();
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path());
    let mut idle: Vec<_> = (0..460).map(|_| TcpStream::connect(&server.host).unwrap()).collect();
    assert_eq!(server.connect(&server.key).1["is_owner"], true);
    idle[0].set_read_timeout(Some(std::time::Duration::from_secs(20))).unwrap();
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_public_address_works_whatever_host_the_proxy_sends() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start_with(data.path(), &["--public", "https://Chess.example.org:8443/club/"]);
    for host in ["chess.example.org", "chess.example.org:8443", &server.host] {
        let status = |origin| server.get("/", &format!("Host: {host}\r\nOrigin: {origin}"))[9..12].to_owned();
        assert_eq!([status("https://chess.example.org:8443"), status("https://chess.example.org:9")], ["200", "403"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_a_ticket_that_works_once() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let opener = folder.path().join("xdg-open");
    std::fs::write(&opener, "#!/bin/sh\necho \"$1\" > \"$0.link\"\n").unwrap();
    std::fs::set_permissions(&opener, std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut serve = command(&["serve", "--port", "0", "--data", folder.path().join("data").to_str().unwrap()]);
    let server = Server::spawn(serve.env("PATH", folder.path()));
    let opened = (0..2_000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        std::fs::read_to_string(opener.with_extension("link")).ok().filter(|link| link.ends_with('\n'))
    });
    let opened = opened.unwrap();
    let ticket = opened.trim().split_once("#key=").unwrap().1;
    assert_ne!(ticket, server.key);
    assert_eq!(server.connect(ticket).1["key"], server.key);
    assert_eq!(server.connect(ticket).1["type"], "closed");
}

#[test]
fn the_owner_gets_a_new_key_by_deleting_its_file() {
    let data = tempfile::tempdir().unwrap();
    let key = Server::start(data.path()).key.clone();
    assert_eq!(Server::start(data.path()).key, key);
    std::fs::remove_file(data.path().join("owner.key")).unwrap();
    assert_eq!(Server::start(data.path()).connect(&key).1["type"], "closed");
}

#[test]
fn an_outside_engine_gives_the_lines() {
    let data = tempfile::tempdir().unwrap();
    let program = crate::program::PROGRAM;
    let server = Server::start_with(data.path(), &["--engine", &format!("uci:'{program}' uci")]);
    let (mut owner, _) = server.connect(&server.key);
    ask(&mut owner, json!({"type": "analyze"}));
    ask(&mut owner, json!({"type": "engine", "is_on": true}));
    assert!(hear(&mut owner)["lines"]["lines"][0]["uci"].is_string());
}
