//! Compressed files, and files of kinds that are not text at all.

use std::io;

use super::Source;

#[derive(Clone, Copy, Debug)]
pub(super) enum Archive {
    Zstd,
    Gzip,
    Bzip2,
}

impl Archive {
    pub(super) fn detect(head: &[u8]) -> Option<Self> {
        match head {
            // Parallel compressors, which made the Lichess database, start with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            _ => None,
        }
    }

    /// Archives that were joined end to end are read to the last.
    pub(super) fn unpack(self, source: Source<'_>) -> io::Result<Source<'_>> {
        match self {
            #[cfg(feature = "zstd")]
            Self::Zstd => Ok(Box::new(zstd::Decoder::new(source)?)),
            #[cfg(feature = "gzip")]
            Self::Gzip => Ok(Box::new(flate2::read::MultiGzDecoder::new(source))),
            #[cfg(feature = "bzip2")]
            Self::Bzip2 => Ok(Box::new(bzip2::read::MultiBzDecoder::new(source))),
            #[cfg(not(all(feature = "zstd", feature = "gzip", feature = "bzip2")))]
            _ => {
                drop(source);
                let feature = format!("{self:?}").to_lowercase();
                let reason = format!("this archive needs the `{feature}` feature of rookroll-notation");
                Err(io::Error::new(io::ErrorKind::Unsupported, reason))
            }
        }
    }
}

/// Why a file that starts with `head` cannot be read, if it is of a kind that people mistake for PGN.
pub(super) fn refusal(head: &[u8]) -> Option<&'static str> {
    const KINDS: [(&[u8], &str); 7] = [
        (b"PK\x03\x04", "this is a zip archive or an office document; unpack it, or save it as plain text"),
        (b"\xfd7zXZ\0", "this is an xz archive; unpack it first (.zst, .gz and .bz2 can be read as they are)"),
        (b"7z\xbc\xaf", "this is a 7z archive; unpack it first (.zst, .gz and .bz2 can be read as they are)"),
        (b"Rar!\x1a", "this is a rar archive; unpack it first (.zst, .gz and .bz2 can be read as they are)"),
        (b"{\\rtf", "this is a rich text document; save it as plain text"),
        (b"\xd0\xcf\x11\xe0", "this is an office document; save it as plain text"),
        (b"%PDF-", "this is a PDF document; copy its games into a plain text file"),
    ];
    let known = KINDS.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, reason)| reason);
    known.or(Archive::detect(head).map(|_| "this file is compressed twice; unpack it once"))
}
