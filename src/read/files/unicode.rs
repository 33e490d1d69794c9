//! Turns bytes into text, and the spellings of web pages and East Asian keyboards into the plain ones.

/// UTF-8, or UTF-16 after a byte-order mark, with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.as_bytes().contains(&b'\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

/// The text with plain spaces, commas and binary digits, and without the selectors that follow an emoji.
pub fn plain(text: String) -> String {
    if text.is_ascii() {
        text
    } else {
        text.chars().filter_map(plain_character).collect()
    }
}

fn plain_character(character: char) -> Option<char> {
    Some(match character {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        '，' => ',',
        '０' => '0',
        '１' => '1',
        '\u{fe00}'..='\u{fe0f}' => return None,
        _ => character,
    })
}

/// Does what `plain` does to a TOML file, whose strings and comments stay as they are.
pub fn plain_toml(text: &str) -> String {
    let mut closer: Option<char> = None;
    let mut escaped = false;
    let convert = |character: char| {
        let inside = closer.is_some();
        match (closer, character) {
            (None, '"' | '\'') => closer = Some(character),
            (None, '#') => closer = Some('\n'),
            (Some(end), _) if character == end && !escaped || character == '\n' => closer = None,
            _ => {}
        }
        escaped = closer == Some('"') && character == '\\' && !escaped;
        if inside {
            Some(character)
        } else {
            plain_character(character)
        }
    };
    text.chars().filter_map(convert).collect()
}
