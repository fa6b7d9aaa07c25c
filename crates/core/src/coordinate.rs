//! What files, ranks and squares share: each is an enum whose variants count from 0.

/// Declares a coordinate with these variants.
macro_rules! coordinate {
    ($(#[$doc:meta])* $name:ident, $count:literal: $($variant:ident)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = concat!(stringify!($name), " ", stringify!($variant), ".")] $variant),+
        }

        impl $name {
            /// All of them, in order of [`index`](Self::index).
            pub const ALL: [Self; $count] = [$(Self::$variant),+];

            /// The one with this index, if there is one.
            #[must_use]
            #[inline(always)]
            pub const fn from_index(index: usize) -> Option<Self> {
                if index < $count { Some(Self::wrapping(index as u32)) } else { None }
            }

            /// Its place in [`ALL`](Self::ALL).
            #[must_use]
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize
            }

            // A match is sometimes compiled to a jump with a target for each square, and indexing `ALL` loads from memory.
            #[inline(always)]
            #[allow(unsafe_code)]
            pub(crate) const fn wrapping(index: u32) -> Self {
                // SAFETY: the variants are the bytes from 0 up, and the type of `ALL` proves that there are this many.
                unsafe { core::mem::transmute::<u8, Self>((index % $count) as u8) }
            }
        }
    };
}

pub(crate) use coordinate;

#[cfg(test)]
mod tests {
    use crate::{File, Rank, Square};

    #[test]
    fn any_index_wraps_to_the_variant_in_the_list() {
        for index in (0..300).chain([u32::MAX]) {
            assert_eq!(File::wrapping(index), File::ALL[index as usize % 8]);
            assert_eq!(Rank::wrapping(index), Rank::ALL[index as usize % 8]);
            assert_eq!(Square::wrapping(index), Square::ALL[index as usize % 64]);
        }
    }
}
