//! The page's files, which are inside the program, and QR codes.

use std::sync::LazyLock;

use axum::extract::Query;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;

const OWN_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page_files.rs"));
static SHARED_FILES: LazyLock<Vec<(&str, String)>> = LazyLock::new(rookroll_render::html::shared_files);

const SVG: &str = "image/svg+xml";
const LONGEST_LINK: usize = 300;

pub(super) async fn file(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let shared = SHARED_FILES.iter().map(|(name, text)| (*name, text.as_bytes()));
    let Some((_, text)) = OWN_FILES.iter().copied().chain(shared).find(|(known, _)| *known == name) else {
        return (StatusCode::NOT_FOUND, "There is no such page.\n").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => SVG,
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}

#[derive(Deserialize)]
pub(super) struct Link {
    link: String,
}

pub(super) async fn qr_code(Query(Link { link }): Query<Link>) -> Response {
    match (link.len() <= LONGEST_LINK).then(|| QrCode::new(link)) {
        Some(Ok(code)) => ([(header::CONTENT_TYPE, SVG)], code.render::<svg::Color<'_>>().build()).into_response(),
        _ => (StatusCode::BAD_REQUEST, format!("A link has at most {LONGEST_LINK} bytes.\n")).into_response(),
    }
}
