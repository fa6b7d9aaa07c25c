//! A file as bytes. Tables outgrow memory, and a search reads them at random, so they are mapped.
#![allow(unsafe_code)]

use std::{fs::File, io, path::Path};

pub(crate) use memmap2::Mmap;

pub(crate) fn map(path: &Path) -> io::Result<Mmap> {
    let file = File::open(path)?;
    // SAFETY: the map is only read, with every bound checked. That no other program changes a table while it is open is
    // a stated condition of `Tablebase::open`.
    unsafe { Mmap::map(&file) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_mapped_file_has_the_bytes_that_reading_gives() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/README.md");
        assert_eq!(*super::map(path.as_ref()).unwrap(), std::fs::read(path).unwrap());
    }
}
