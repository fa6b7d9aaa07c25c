//! The program as its users see it. One binary, so that it is linked once.

mod accounts;
mod analyze;
mod archives;
mod best;
#[cfg(unix)]
mod board;
mod books;
mod cases;
mod commands;
mod endings;
mod export;
mod insights;
mod library;
mod matches;
mod mutation;
mod outputs;
#[cfg(unix)]
mod outside;
mod picking;
mod pictures;
mod play_lines;
#[cfg(unix)]
mod play_screen;
mod practice;
mod program;
#[cfg(unix)]
mod pty;
mod query;
mod reading;
mod released;
mod serve;
mod several_dice_engine;
#[cfg(unix)]
mod signals;
mod systems;
mod training;
mod uci;
#[cfg(unix)]
mod viewer;
