//! Numbering the inputs of a model, run after run.

/// Declares where each run of inputs starts, from their lengths.
macro_rules! runs {
    ($start:expr; $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: usize = $start;
        runs!($name + $length; $($rest)*);
    };
    ($start:expr;) => {
        /// How many inputs there are.
        pub const COUNT: usize = $start;
    };
}

pub(super) use runs;
