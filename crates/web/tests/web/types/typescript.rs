//! The TypeScript for what serde makes of a type.

use syn::{Attribute, Expr, Fields, FieldsNamed, GenericArgument, Item, Lit, PathArguments, Type, Variant};

use super::sources::{Declared, lists, resolve};

const HEAD: &str = "// The messages between the page and the hub. Do not edit: `tests/web/types` makes this file.\n
import type { Stored } from \"./game.js\";\n";

/// The types whose JSON is written by hand.
fn plain(name: &str) -> Option<&'static str> {
    Some(match name {
        "bool" => "boolean",
        "u8" | "u16" | "u32" | "u64" | "usize" | "i8" | "i16" | "i32" | "i64" | "isize" | "f32" | "f64" | "Face" => {
            "number"
        }
        "str" | "String" | "Square" | "UciMove" | "GameId" | "Participant" | "TimeControl" => "string",
        "Tally" => "{ games: number; wins: number; draws: number; losses: number; score: number | null }",
        "DigestJson" => "import(\"./digest.js\").Findings",
        "RawValue" => "Stored",
        _ => return None,
    })
}

/// Declares these types of the hub, and all that they hold.
pub(super) fn declare(all: &[Declared], roots: &[&str]) -> String {
    let wanted = roots.iter().map(|root| all.iter().find(|own| own.name == *root).unwrap()).collect();
    let mut writer = Writer { all, wanted, at: 0 };
    let mut texts = Vec::new();
    while writer.at < writer.wanted.len() {
        texts.push(writer.declaration());
        writer.at += 1;
    }
    let mut names: Vec<String> = writer.wanted.iter().map(|own| name_of(own)).collect();
    names.sort();
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "two types have one name: {names:?}");
    texts.sort();
    format!("{HEAD}\n{}", texts.join("\n"))
}

/// Each of the three sessions has types of these names.
fn name_of(own: &Declared) -> String {
    let is_common =
        ["Action", "Event", "Phase", "View", "Score", "Kind"].contains(&&*own.name) && own.place[0] == "session";
    let module = if is_common { &own.place[1][..] } else { "" };
    module.chars().take(1).flat_map(char::to_uppercase).chain(module.chars().skip(1)).chain(own.name.chars()).collect()
}

struct Writer<'a> {
    all: &'a [Declared],
    wanted: Vec<&'a Declared>,
    /// Which is being written.
    at: usize,
}

impl Writer<'_> {
    fn declaration(&mut self) -> String {
        let own = self.wanted[self.at];
        let (generics, body) = match &own.item {
            Item::Struct(item) => (&item.generics, format!(" {}", self.content(&item.fields, true))),
            Item::Enum(item) => {
                let line = |variant| format!("\n  | {}", self.variant(&item.attrs, variant));
                (&item.generics, item.variants.iter().map(line).collect())
            }
            _ => unreachable!(),
        };
        let parameters: String = generics.type_params().map(|own| format!("<{}>", own.ident)).collect();
        format!("export type {}{parameters} ={body};\n", name_of(own))
    }

    fn variant(&mut self, attributes: &[Attribute], variant: &Variant) -> String {
        let name = variant.ident.to_string();
        let words = |joint: &str| {
            let part = |(at, c): (usize, char)| format!("{}{c}", if at > 0 && c.is_uppercase() { joint } else { "" });
            name.char_indices().map(part).collect::<String>().to_lowercase()
        };
        let name = setting(&variant.attrs, "rename").unwrap_or(match setting(attributes, "rename_all").as_deref() {
            None => name.clone(),
            Some("kebab-case") => words("-"),
            Some("snake_case") => words("_"),
            Some("lowercase") => words(""),
            Some(other) => panic!("rename_all = {other} is not known here"),
        });
        let content = (!variant.fields.is_empty()).then(|| self.content(&variant.fields, false));
        match (setting(attributes, "tag"), setting(attributes, "content"), content) {
            (.., Some(content)) if has(&variant.attrs, "untagged") || has(attributes, "untagged") => content,
            (None, _, None) => format!("{name:?}"),
            (None, _, Some(content)) => format!("{{ {name:?}: {content} }}"),
            (Some(tag), _, None) => format!("{{ {tag}: {name:?} }}"),
            (Some(tag), Some(key), Some(content)) => format!("{{ {tag}: {name:?}; {key}: {content} }}"),
            (Some(tag), None, Some(content)) => match content.strip_prefix('{') {
                Some(fields) => format!("{{ {tag}: {name:?};{fields}"),
                None => format!("({{ {tag}: {name:?} }} & {content})"),
            },
        }
    }

    fn content(&mut self, fields: &Fields, is_tall: bool) -> String {
        match fields {
            Fields::Named(fields) => self.object(fields, is_tall),
            _ if fields.len() == 1 => self.each(fields.iter().map(|field| &field.ty)),
            _ => format!("[{}]", self.each(fields.iter().map(|field| &field.ty))),
        }
    }

    fn object(&mut self, fields: &FieldsNamed, is_tall: bool) -> String {
        // In what only the page writes, an option may be left out.
        let own = self.wanted[self.at];
        let is_also_told = ["Source", "Scope", "Syllabus"].contains(&own.name.as_str());
        let is_asked = (own.place[1] == "request" && !is_also_told) || own.name == "Action";
        let mut lines = Vec::new();
        let mut flattened = String::new();
        for field in fields.named.iter().filter(|field| !has(&field.attrs, "skip")) {
            let kind = self.kind(&field.ty);
            if has(&field.attrs, "flatten") {
                flattened += &format!(" & {kind}");
                continue;
            }
            let name = setting(&field.attrs, "rename").unwrap_or(field.ident.as_ref().unwrap().to_string());
            let has_default = kind.ends_with("| null") || has(&field.attrs, "default");
            let is_optional = (is_asked && has_default) || has(&field.attrs, "skip_serializing_if");
            lines.push(format!("{name}{}: {kind}", if is_optional { "?" } else { "" }));
        }
        if is_tall {
            format!("{{\n  {};\n}}{flattened}", lines.join(";\n  "))
        } else {
            format!("{{ {} }}{flattened}", lines.join("; "))
        }
    }

    fn each<'t>(&mut self, kinds: impl IntoIterator<Item = &'t Type>) -> String {
        kinds.into_iter().map(|kind| self.kind(kind)).collect::<Vec<_>>().join(", ")
    }

    fn kind(&mut self, kind: &Type) -> String {
        match kind {
            Type::Reference(reference) => self.kind(&reference.elem),
            Type::Slice(slice) => list_of(&self.kind(&slice.elem)),
            Type::Tuple(tuple) => format!("[{}]", self.each(&tuple.elems)),
            Type::Array(array) => match &array.len {
                Expr::Lit(syn::ExprLit { lit: Lit::Int(length), .. }) if length.base10_digits() == "2" => {
                    format!("[{}]", self.each([&*array.elem; 2]))
                }
                _ => list_of(&self.kind(&array.elem)),
            },
            Type::Path(path) => self.named(&path.path),
            _ => panic!("a field of {} has a kind of type that is not known here", self.wanted[self.at].name),
        }
    }

    fn named(&mut self, path: &syn::Path) -> String {
        let last = path.segments.last().unwrap();
        let given = if let PathArguments::AngleBracketed(given) = &last.arguments {
            given.args.iter().collect()
        } else {
            Vec::new()
        };
        let inner = self.each(
            given.into_iter().filter_map(|own| if let GenericArgument::Type(kind) = own { Some(kind) } else { None }),
        );
        let name = last.ident.to_string();
        match (name.as_str(), plain(&name)) {
            (_, Some(plain)) => plain.to_owned(),
            ("Box" | "Arc" | "Cow", _) => inner,
            ("Option", _) => format!("{inner} | null"),
            ("Vec", _) => list_of(&inner),
            ("BTreeMap", _) => format!("Record<{inner}>"),
            _ if name.len() == 1 => name,
            _ => {
                let words: Vec<String> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
                let meant = resolve(self.all, self.wanted[self.at], &words);
                if !self.wanted.iter().any(|&own| std::ptr::eq(own, meant)) {
                    self.wanted.push(meant);
                }
                if inner.is_empty() { name_of(meant) } else { format!("{}<{inner}>", name_of(meant)) }
            }
        }
    }
}

fn list_of(kind: &str) -> String {
    if kind.ends_with("| null") { format!("({kind})[]") } else { format!("{kind}[]") }
}

fn has(attributes: &[Attribute], name: &str) -> bool {
    lists(attributes).any(|list| list.split([' ', ',', '(', ')']).any(|word| word == name))
}

fn setting(attributes: &[Attribute], name: &str) -> Option<String> {
    lists(attributes).find_map(|list| Some(list.split_once(&format!("{name} = \""))?.1.split_once('"')?.0.to_owned()))
}
