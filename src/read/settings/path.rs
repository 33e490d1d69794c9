//! The path of a module, which is the one piece of a setting that becomes Rust code.

use crate::read::problem::is_invisible;

/// The strict and reserved keywords of every edition, as the Rust Reference lists them.
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
    trait true try type typeof unsafe unsized use virtual where while yield";
/// The words that not even `r#` makes a name.
const NEVER_RAW: [&str; 5] = ["_", "crate", "self", "Self", "super"];

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// Whether a text is a Rust path that begins with `crate` or another crate's name.
pub fn is_path(text: &str) -> bool {
    let mut segments = text.strip_prefix("::").unwrap_or(text).split("::");
    if text.split("::").next() == Some("crate") {
        segments.next();
    }
    segments.all(is_name)
}

fn is_name(segment: &str) -> bool {
    let word = segment.strip_prefix("r#").unwrap_or(segment);
    word.starts_with(|first: char| first == '_' || unicode_ident::is_xid_start(first))
        && word.chars().all(unicode_ident::is_xid_continue)
        && !word.contains(is_invisible)
        && !NEVER_RAW.contains(&word)
        && !is_keyword(segment)
}
