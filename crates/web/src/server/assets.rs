//! The page's files, which are inside the program, and QR codes.

use std::sync::LazyLock;

use qrcode::QrCode;
use qrcode::render::svg;
use tungstenite::http::StatusCode;

const OWN_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page_files.rs"));
static SHARED_FILES: LazyLock<Vec<(&str, String)>> = LazyLock::new(rookroll_render::html::shared_files);

const SVG: &str = "image/svg+xml";
const LONGEST_LINK: usize = 300;

pub(super) struct Content {
    pub(super) status: StatusCode,
    pub(super) kind: &'static str,
    pub(super) body: Vec<u8>,
}

impl Content {
    pub(super) fn refusal(status: StatusCode, words: &str) -> Self {
        Self { status, kind: "text/plain; charset=utf-8", body: format!("{words}\n").into() }
    }
}

pub(super) fn file(path: &str) -> Content {
    let name = Some(path.trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let shared = SHARED_FILES.iter().map(|(name, text)| (*name, text.as_bytes()));
    let Some((_, bytes)) = OWN_FILES.iter().copied().chain(shared).find(|(known, _)| *known == name) else {
        return Content::refusal(StatusCode::NOT_FOUND, "There is no such page.");
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => SVG,
        _ => "text/javascript; charset=utf-8",
    };
    Content { status: StatusCode::OK, kind, body: bytes.to_vec() }
}

pub(super) fn qr_code(link: &str) -> Content {
    match (link.len() <= LONGEST_LINK).then(|| QrCode::new(link)) {
        Some(Ok(code)) => {
            Content { status: StatusCode::OK, kind: SVG, body: code.render::<svg::Color<'_>>().build().into() }
        }
        _ => Content::refusal(StatusCode::BAD_REQUEST, &format!("A link has at most {LONGEST_LINK} bytes.")),
    }
}
