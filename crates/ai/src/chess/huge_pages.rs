//! Asks Linux to back a table with huge pages. It changes no result.
//!
//! With pages of 4 kB, nearly every probe of a large table also misses the CPU's cache of addresses.
#![allow(unsafe_code)]

/// Call it before the memory is first written. Only the whole huge pages within it gain.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) fn advise<T>(memory: &mut [T]) {
    use std::ffi::{c_int, c_void};

    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    let start = memory.as_mut_ptr().cast::<c_void>();
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within the slice, and this advice leaves its contents as they are. If the system
        // refuses, the pages stay small.
        unsafe { madvise(start.wrapping_byte_add(skipped), length, MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub(super) fn advise<T>(_: &mut [T]) {}

#[cfg(test)]
mod tests {
    #[test]
    fn the_advice_leaves_memory_as_it_is() {
        for length in [0, 100, 700_000] {
            let plain: Vec<u64> = (0..length).collect();
            let mut advised = plain.clone();
            super::advise(&mut advised);
            assert!(advised == plain);
        }
    }
}
