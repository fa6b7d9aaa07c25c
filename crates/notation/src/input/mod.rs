//! From the bytes of a file to its text: archives are unpacked, and `decode` does the rest.

mod archive;
#[cfg(any(feature = "zstd", feature = "gzip", feature = "bzip2"))]
mod members;
#[cfg(feature = "zip")]
mod zip;

use std::fmt;
use std::io::{self, Cursor, Read};

use archive::Archive;

use crate::decode::{self, Encoding, Source};

/// The text of a file, as [`Reader`](crate::Reader) sees it. Byte offsets in reports count from its start.
///
/// `.zst`, `.gz`, `.bz2` and `.zip` are told by their content and unpacked, each if its crate feature is on. UTF-16,
/// UTF-32 and text in a named [`Encoding`] become UTF-8. Anything else passes through unchanged.
///
/// ```
/// use std::io::Read;
///
/// let mut text = rookroll_notation::Decoded::new(&b"\xff\xfee\x004\x00"[..])?;
/// assert!(!text.is_verbatim());
/// let mut utf8 = String::new();
/// text.read_to_string(&mut utf8)?;
/// assert_eq!(utf8, "\u{feff}e4");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Decoded<'a> {
    source: Source<'a>,
    compressed: bool,
    transcoded: bool,
}

impl<'a> Decoded<'a> {
    /// Looks at the first bytes of `input` to learn how it is stored.
    ///
    /// # Errors
    ///
    /// When reading fails, and with [`io::ErrorKind::Unsupported`] for a file of a kind that cannot be read here,
    /// such as a rar archive or a word processor's document.
    pub fn new(input: impl Read + Send + 'a) -> io::Result<Self> {
        Self::with_encoding(input, None)
    }

    /// As [`new`](Self::new), for text in this encoding. A byte order mark still wins over it.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn with_encoding(input: impl Read + Send + 'a, encoding: Option<Encoding>) -> io::Result<Self> {
        Self::open(Box::new(input), encoding)
    }

    /// Without the input's type, so that the unpackers are compiled once.
    fn open(input: Source<'a>, encoding: Option<Encoding>) -> io::Result<Self> {
        let (head, source) = peek(input);
        let archive = Archive::detect(&head);
        let (source, transcoded) = match archive {
            #[cfg(feature = "zip")]
            Some(Archive::Zip) => (zip::open(source, move |file| Ok(text(peek(file), encoding)?.0))?, true),
            Some(archive) => text(peek(archive.unpack(source)?), encoding)?,
            None => text((head, source), encoding)?,
        };
        Ok(Self { source, compressed: archive.is_some(), transcoded })
    }

    /// Text that needs no decoding.
    pub(crate) fn verbatim(text: impl Read + Send + 'a) -> Self {
        Self { source: Box::new(text), compressed: false, transcoded: false }
    }

    /// Whether the text is the file's own bytes, so that an offset in one is an offset in the other.
    #[must_use]
    pub fn is_verbatim(&self) -> bool {
        !self.compressed && !self.transcoded
    }

    /// Whether the file is an archive.
    #[must_use]
    pub fn is_compressed(&self) -> bool {
        self.compressed
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        self.source.read(buf)
    }
}

impl fmt::Debug for Decoded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoded")
            .field("compressed", &self.compressed)
            .field("transcoded", &self.transcoded)
            .finish_non_exhaustive()
    }
}

/// The bytes of a `.zst`, `.gz` or `.bz2` file that is no text, such as a book. Any other file passes through unchanged.
///
/// # Errors
///
/// With [`io::ErrorKind::Unsupported`] if the crate's feature for that kind of archive is off.
pub fn unpack<'a>(input: impl Read + Send + 'a) -> io::Result<impl Read + Send + 'a> {
    let (head, source) = peek(Box::new(input));
    match Archive::detect(&head).filter(|&archive| archive != Archive::Zip) {
        Some(archive) => archive.unpack(source),
        None => Ok(source),
    }
}

/// The text of unpacked bytes, and whether it differs from them.
fn text((head, source): (Vec<u8>, Source<'_>), encoding: Option<Encoding>) -> io::Result<(Source<'_>, bool)> {
    match archive::refusal(&head) {
        Some(reason) => Err(archive::unsupported(reason)),
        None => Ok(decode::stream(&head, source, encoding)),
    }
}

/// The first bytes of `source`, and a source that gives them again. An error comes in its place, after them.
fn peek(mut source: Source<'_>) -> (Vec<u8>, Source<'_>) {
    const HEAD: usize = 16;
    let mut head = Vec::new();
    let rest: Source<'_> = match source.by_ref().take(HEAD as u64).read_to_end(&mut head) {
        Ok(HEAD) => source,
        // A terminal would wait for a second end of input.
        Ok(_) => Box::new(io::empty()),
        Err(error) => Box::new(Failed(Some(error))),
    };
    (head.clone(), Box::new(Cursor::new(head).chain(rest)))
}

struct Failed(Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
