//! Unpacks the static site's files in the browser, whose own gzip would leave them a quarter larger.
//! `crates/web/site/unpack.js` is the other side.

use std::io::{self, Read};

use lzma_rust2::LzmaReader;

/// The bytes of a file in the format `.lzma`.
///
/// # Errors
///
/// If it is damaged or cut short.
pub fn unpack(packed: &[u8]) -> io::Result<Vec<u8>> {
    /// A page that a host sends in place of a file may claim any size.
    const MOST_KIB: u32 = 64 << 10;
    let mut bytes = Vec::new();
    LzmaReader::new_mem_limit(packed, MOST_KIB, None)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The attributes are all that is unsafe.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod exports {
    use std::cell::RefCell;

    thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::default());

    /// Gives the buffer this length, and says where it is.
    #[unsafe(no_mangle)]
    extern "C" fn buffer(length: usize) -> *mut u8 {
        BUFFER.with_borrow_mut(|buffer| {
            buffer.resize(length, 0);
            buffer.as_mut_ptr()
        })
    }

    /// Unpacks the buffer, and gives its new length, or 0 if it was damaged.
    #[unsafe(no_mangle)]
    extern "C" fn unpack() -> usize {
        BUFFER.with_borrow_mut(|buffer| {
            *buffer = super::unpack(buffer).unwrap_or_default();
            buffer.len()
        })
    }
}
