//! Users' text, made safe for where it goes.

/// Text on one line, without the characters that steer a terminal, turn what follows around, or break XML.
pub fn plain(text: &str) -> String {
    let shown = |mark: char| match mark {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => None,
        _ => Some(mark).filter(|mark| !mark.is_control()),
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
        let opens = part.trim_start_matches(|mark: char| mark.is_whitespace() || mark == '"').starts_with(OPENERS);
        format!("{}{part}", if opens { "'" } else { "" })
    };
    plain(text).split(';').map(guarded).collect::<Vec<_>>().join(";")
}
