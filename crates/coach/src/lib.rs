#![doc = include_str!("../README.md")]

pub mod cards;
pub mod insights;
pub mod puzzles;
pub mod repertoire;
pub mod worksheet;

mod puzzle_rating;
