//! The coach, driven as a front end drives it.

mod repertoire;
