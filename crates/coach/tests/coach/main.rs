//! The coach, driven as a front end drives it.

mod cards;
mod insights;
mod motifs;
mod puzzles;
mod repertoire;
