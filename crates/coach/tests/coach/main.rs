//! The coach, driven as a front end drives it.

mod cards;
mod puzzles;
mod repertoire;
