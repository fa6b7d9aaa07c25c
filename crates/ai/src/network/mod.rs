//! Quantised value networks, as both engines use them.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod file;
pub mod layers;
pub(crate) mod shipped;
#[cfg(target_feature = "simd128")]
mod simd128;
