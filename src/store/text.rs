//! Decodes text files in the encodings and line endings that editors save them with.

use super::Cause;

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and makes every line end in `\n`. Other encodings cannot be
/// told apart, so they are refused rather than guessed.
pub fn decode(bytes: &[u8]) -> Result<String, Cause> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Cause::at(&text, at, "this is not UTF-8 text; save it as UTF-8"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
