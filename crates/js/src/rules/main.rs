//! The rules and PGN, which `package/rules/wasm.js` drives.
//!
//! A request is a name and its fields, and a reply is fields too. Nothing is kept between two calls: a position is its
//! FEN, which JavaScript holds. So no object has to be freed, and serde is not linked.
#![cfg_attr(target_family = "wasm", no_main)]
// The attributes are all that is unsafe: no pointer from outside is ever read.
#![allow(unsafe_code)]

mod board;
mod fields;
mod load;
mod moves;
mod records;
mod rules;
mod status;
mod write;

use std::cell::RefCell;

use rookroll_js::Answer;

use board::AnyBoard;
use fields::{Reply, Request};
use rules::Variant;

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static REPLY: RefCell<Reply> = const { RefCell::new(Reply::new()) };
}

/// Room for the next request.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        if request.len() < length {
            *request = vec![0; length];
        }
        request.as_mut_ptr()
    })
}

/// Answers the request of this length. Gives the length of the reply, or less than 0 that of the reason for a refusal.
#[unsafe(no_mangle)]
extern "C" fn run(length: usize) -> isize {
    REPLY.with_borrow_mut(|reply| {
        reply.0.clear();
        match REQUEST.with_borrow(|request| answer(&mut Request::new(&request[..length]), reply)) {
            Ok(()) => reply.0.len() as isize,
            Err(reason) => {
                reply.0 = reason;
                -(reply.0.len() as isize)
            }
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn reply() -> *const u8 {
    REPLY.with_borrow(|reply| reply.0.as_ptr())
}

fn answer(request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    match request.text() {
        "variant" => Variant::read(request).map(drop),
        "load" => load::load(request, reply),
        "chess960" => load::chess960(request, reply),
        "game" => records::only_game(request, reply),
        "window" => records::window(request, reply),
        "notes" => records::notes(request, reply),
        "write" => write::tree(request, reply),
        name => answer_on_board(name, AnyBoard::read(request)?, request, reply),
    }
}

fn answer_on_board(name: &str, board: AnyBoard, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    match name {
        "moves" => moves::list(&board.rules()?, request, reply),
        "play" => moves::play(&board.rules()?, request, reply),
        "status" => status::status(&board.rules()?, request, reply),
        "perft" => status::perft(&board.rules()?, request, reply),
        "due" => status::dice_due(&board.rules()?, request, reply),
        "dice" => status::dice(&board.rules()?, request, reply),
        "check" => board.check(reply),
        "hash" => board.hash(reply),
        "attackers" => board.attackers(request, reply),
        "rights" => board.rights(request, reply),
        "right" => board.set_right(request, reply),
        "put" => board.put(request, reply),
        _ => Err(format!("there is no request {name}")),
    }
}

#[cfg(not(target_family = "wasm"))]
fn main() {}
