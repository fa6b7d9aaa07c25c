//! The dice engine's quantised network of two layers, and what the files of all networks share.

#[cfg(all(feature = "dice", target_arch = "x86_64"))]
mod avx2;
pub(crate) mod file;
#[cfg(feature = "dice")]
pub mod layers;
#[cfg(feature = "dice")]
mod layers_file;
#[cfg(all(feature = "dice", target_arch = "aarch64", target_feature = "neon"))]
mod neon;
pub(crate) mod shipped;
#[cfg(all(feature = "dice", target_feature = "simd128"))]
mod simd128;
