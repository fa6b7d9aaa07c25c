//! What all network files share: a header of the format's version and four sizes, and then little-endian numbers.

use std::fmt;

const MAGIC: &[u8; 4] = b"RRNN";
const VERSION: u16 = 1;

/// The inputs, the width of the first layer, the copies of the later layers, and the width of the second.
pub(crate) type Shape = [usize; 4];

#[cfg(feature = "dice")]
pub(crate) fn header(shape: Shape) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend([VERSION].into_iter().chain(shape.map(|size| size as u16)).flat_map(u16::to_le_bytes));
    bytes
}

pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Reads the header, which must give this shape.
    pub(crate) fn open(bytes: &'a [u8], shape: Shape) -> Result<Self, NetworkError> {
        let mut reader = Self(bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?);
        let [version] = reader.numbers(u16::from_le_bytes)?;
        if version != VERSION {
            return Err(NetworkError::Version { found: version });
        }
        if reader.numbers(u16::from_le_bytes)?.map(usize::from) != shape {
            return Err(NetworkError::Shape);
        }
        Ok(reader)
    }

    pub(crate) fn numbers<T, const SIZE: usize, const COUNT: usize>(
        &mut self,
        read: impl Fn([u8; SIZE]) -> T,
    ) -> Result<[T; COUNT], NetworkError> {
        let (bytes, rest) = self.0.split_at_checked(SIZE * COUNT).ok_or(NetworkError::Damaged)?;
        self.0 = rest;
        Ok(std::array::from_fn(|i| read(bytes.as_chunks().0[i])))
    }

    /// Gives back the network if no bytes are left over.
    pub(crate) fn finish<T>(self, network: T) -> Result<T, NetworkError> {
        if self.0.is_empty() { Ok(network) } else { Err(NetworkError::Damaged) }
    }
}

/// Why bytes are not a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NetworkError {
    /// They do not start as a network file does.
    NotANetwork,
    /// A later release wrote them.
    Version {
        /// Their format version.
        found: u16,
    },
    /// The layers have other sizes.
    Shape,
    /// They are cut off, too long, or hold a weight that is no number.
    Damaged,
}

impl fmt::Display for NetworkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANetwork => f.write_str("this is not a Rookroll network"),
            Self::Version { found } => {
                write!(f, "the network has format version {found}, and this release reads {VERSION}")
            }
            Self::Shape => f.write_str("the network's layers have other sizes than this release uses"),
            Self::Damaged => f.write_str("the network file is cut off or damaged"),
        }
    }
}

impl std::error::Error for NetworkError {}
