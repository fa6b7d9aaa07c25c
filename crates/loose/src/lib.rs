#![doc = include_str!("../README.md")]
#![no_std]

pub mod shape;

mod defects;
mod position;
mod setup;

pub use defects::{Defect, defects};
pub use position::Loose;
pub use setup::{checkers, lacks_mating_material, pin_line, with_possible_rights};
