//! Text as editors really save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Cause;

/// Decodes UTF-8 or UTF-16, with a byte-order mark or without, and makes every line end in `\n`.
/// Older one-byte encodings cannot be told apart, so they are refused rather than guessed.
pub fn decode(bytes: &[u8]) -> Result<String, Cause> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let bytes = &bytes[mark..];
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes) else {
        let lossy = encoding.decode_without_bom_handling(bytes).0;
        let at = lossy.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Cause::at(&lossy, at, "this is not UTF-8 or UTF-16 text; save it as UTF-8"));
    };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if let Some(at) = text.find('\0') {
        return Err(Cause::at(text, at, "this is not text: it has a zero byte"));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() })
}

/// UTF-16 with no mark shows by the zero half of its spaces, digits and line ends.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let zeros = |first| bytes.iter().take(400).skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    // A stray zero is damage to UTF-8.
    let stray = 1 + bytes.len().min(400) / 100;
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > even + stray => UTF_16LE,
        (even, odd) if even > odd + stray => UTF_16BE,
        _ => UTF_8,
    }
}
