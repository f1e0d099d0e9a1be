//! Users' text, made safe for where it goes.

/// Puts text on one line, and removes the characters that control a terminal, reverse the direction of writing, or are
/// not allowed in XML.
pub fn plain(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => None,
        _ => Some(letter).filter(|letter| !letter.is_control()),
    };
    text.chars().filter_map(shown).collect()
}

/// Escapes text for use inside an element of SVG. Users' text never goes into an attribute.
pub fn escaped(text: &str) -> String {
    html_escape::encode_text(&plain(text)).into()
}

/// Text that no spreadsheet takes for a formula, even one that splits its cells at semicolons.
pub fn inert(text: &str) -> String {
    const OPENERS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guarded = |part: &str| {
        let opens =
            part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"').starts_with(OPENERS);
        format!("{}{part}", if opens { "'" } else { "" })
    };
    plain(text).split(';').map(guarded).collect::<Vec<_>>().join(";")
}
