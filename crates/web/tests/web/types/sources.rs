//! The workspace's types that derive serde's traits, and which of them a name means.

use std::fs;
use std::path::Path;

use syn::{Attribute, Item, UseTree};

pub(super) struct Declared {
    /// Its crate and modules.
    pub(super) place: Vec<String>,
    pub(super) name: String,
    pub(super) item: Item,
    /// The paths that its file imports.
    imports: Vec<Vec<String>>,
}

pub(super) fn read(crates: &Path) -> Vec<Declared> {
    let mut all = Vec::new();
    for name in ["web", "session", "coach", "query", "ai", "notation", "dice", "core"] {
        read_folder(&crates.join(name).join("src"), &[name.to_owned()], &mut all);
    }
    all
}

fn read_folder(folder: &Path, place: &[String], all: &mut Vec<Declared>) {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let place = [place, &[path.file_stem().unwrap().to_string_lossy().into_owned()]].concat();
        if path.is_dir() {
            read_folder(&path, &place, all);
        } else if let Some(text) = fs::read_to_string(&path).ok().filter(|text| text.contains("erialize")) {
            read_items(syn::parse_file(&text).unwrap().items, &place, all);
        }
    }
}

fn read_items(items: Vec<Item>, place: &[String], all: &mut Vec<Declared>) {
    let mut imports = Vec::new();
    for item in &items {
        if let Item::Use(import) = item {
            flatten(&import.tree, &[], &mut imports);
        }
    }
    for item in items {
        let (name, attributes) = match &item {
            Item::Struct(own) => (own.ident.to_string(), &own.attrs),
            Item::Enum(own) => (own.ident.to_string(), &own.attrs),
            _ => continue,
        };
        if lists(attributes).any(|list| list.contains("erialize")) {
            all.push(Declared { place: place.to_vec(), name, item, imports: imports.clone() });
        }
    }
}

fn flatten(tree: &UseTree, start: &[String], paths: &mut Vec<Vec<String>>) {
    let with = |name: &syn::Ident| [start, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, &with(&path.ident), paths),
        UseTree::Name(name) => paths.push(with(&name.ident)),
        UseTree::Group(group) => group.items.iter().for_each(|tree| flatten(tree, start, paths)),
        UseTree::Rename(_) | UseTree::Glob(_) => {}
    }
}

/// What stands in the brackets of each attribute.
pub(super) fn lists(attributes: &[Attribute]) -> impl Iterator<Item = String> {
    attributes.iter().filter_map(|attribute| Some(attribute.meta.require_list().ok()?.tokens.to_string()))
}

/// The type that a path means where `user` stands: of that name, the one whose place the path says most about.
pub(super) fn resolve<'a>(all: &'a [Declared], user: &Declared, path: &[String]) -> &'a Declared {
    let name = path.last().unwrap();
    let import = user.imports.iter().find(|import| import.last() == path.first());
    let mut words: Vec<&str> =
        import.into_iter().flatten().chain(path).map(|word| word.trim_start_matches("rookroll_")).collect();
    match words[0] {
        "crate" => words.push(&user.place[0]),
        _ if import.is_some_and(|import| import[0].starts_with("rookroll_")) || path[0].starts_with("rookroll_") => {}
        _ => words.extend(user.place.iter().map(String::as_str)),
    }
    let fit = |own: &&Declared| {
        let named = own.place.iter().filter(|part| words.contains(&part.as_str())).count();
        (named, std::cmp::Reverse(own.place.len()))
    };
    let best = all.iter().filter(|own| own.name == *name).rev().max_by_key(fit);
    best.unwrap_or_else(|| panic!("{name} in {} derives no Serialize: give its JSON in typescript.rs", user.name))
}
