//! The files in `weights`. Built with `--cfg rookroll_supplied_networks`, the crate holds none, and a web page fetches
//! each when it is first needed. That is no feature, because a feature must take nothing away.

/// The bytes of the network of this name.
#[cfg(not(rookroll_supplied_networks))]
macro_rules! shipped_file {
    ($name:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name, ".net")).as_slice()
    };
}

#[cfg(rookroll_supplied_networks)]
macro_rules! shipped_file {
    ($name:literal) => {
        *$crate::network::shipped::SUPPLIED
            .lock()
            .unwrap_or_else(|error| error.into_inner())
            .entry($name.into())
            .or_default()
    };
}

pub(crate) use shipped_file;

#[cfg(rookroll_supplied_networks)]
pub(crate) static SUPPLIED: std::sync::Mutex<std::collections::BTreeMap<String, &[u8]>> =
    std::sync::Mutex::new(std::collections::BTreeMap::new());

/// Hands over `weights/NAME.net`. It must come before the first search that needs it.
#[cfg(rookroll_supplied_networks)]
pub fn supply_network(name: String, bytes: &'static [u8]) {
    SUPPLIED.lock().unwrap_or_else(|error| error.into_inner()).insert(name, bytes);
}
