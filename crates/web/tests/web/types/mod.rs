//! `page/messages.d.ts` is made from the Rust types that the messages hold. `UPDATE_TYPES=1` writes it anew.
//!
//! The types are in several crates. They are read from the sources, so that none of those needs a derive or a feature.

mod sources;
mod typescript;

use std::path::Path;
use std::{env, fs};

#[test]
fn the_page_has_the_types_of_the_messages() {
    let web = Path::new(env!("CARGO_MANIFEST_DIR"));
    let made = typescript::declare(&sources::read(web.parent().unwrap()), &["Request", "Reply"]);
    let path = web.join("page/messages.d.ts");
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&path, &made).unwrap();
    }
    let kept = fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(kept == made, "page/messages.d.ts is stale: run this test with UPDATE_TYPES=1");
}
