#![doc = include_str!("../README.md")]

pub mod cards;
pub mod puzzles;
pub mod repertoire;
pub mod worksheet;
