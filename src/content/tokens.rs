//! RON as a list of tokens, for finding a place in a text that may be half typed.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token<'a> {
    /// A word, a string with its quotes, or one mark.
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
    /// How many brackets are around it. A bracket is outside itself.
    pub depth: usize,
}

impl Token<'_> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_string(self) -> bool {
        self.text.contains('"')
    }
}

/// All but the comments and the spaces.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut depth, mut rest) = (Vec::new(), 0_usize, text.trim_start());
    while !rest.is_empty() {
        let (token, after) = rest.split_at(length_of_first(rest));
        depth = depth.saturating_sub(matches!(token, ")" | "]" | "}").into());
        if !token.starts_with("//") && !token.starts_with("/*") {
            tokens.push(Token { text: token, start: text.len() - rest.len(), depth });
        }
        depth += usize::from(matches!(token, "(" | "[" | "{"));
        rest = after.trim_start();
    }
    tokens
}

/// The index of the first token of each value that has that field name.
pub fn values_of(tokens: &[Token], field: &str) -> impl Iterator<Item = usize> {
    (2..tokens.len()).filter(move |&at| tokens[at - 2].text == field && tokens[at - 1].text == ":")
}

/// A comment or a string that is never closed runs to the end.
fn length_of_first(text: &str) -> usize {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let raw = text.strip_prefix('r').map(|rest| rest.trim_start_matches('#'));
    let length = if text.starts_with("//") {
        text.find('\n')
    } else if text.starts_with("/*") {
        length_of_block_comment(text.as_bytes())
    } else if let Some(inside) = text.strip_prefix('"') {
        let mut escaped = false;
        let end = inside.find(|letter| {
            let ends = letter == '"' && !escaped;
            escaped = letter == '\\' && !escaped;
            ends
        });
        end.map(|end| end + 2)
    } else if let Some(inside) = raw.and_then(|rest| rest.strip_prefix('"')) {
        let opening = text.len() - inside.len();
        let closing = format!("\"{}", &text[1..opening - 1]);
        inside.find(&closing).map(|end| opening + end + closing.len())
    } else if text.starts_with(is_in_word) {
        text.find(|letter| !is_in_word(letter))
    } else {
        text.chars().next().map(char::len_utf8)
    };
    length.unwrap_or(text.len())
}

/// They nest.
fn length_of_block_comment(text: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text.get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_hide_what_is_in_them() {
        let text = r##"/* a /* b */ ( */ (url: "x//\"(", // )
            raw: [r#"y")"#], é: "open"##;
        let found: Vec<_> = tokens(text).iter().map(|token| (token.text, token.depth)).collect();
        let strings = found.iter().filter(|token| token.0.len() > 3);
        assert_eq!(
            Vec::from_iter(strings.copied()),
            [(r#""x//\"(""#, 1), (r##"r#"y")"#"##, 2), ("\"open", 1)]
        );
        assert_eq!((found[0], found.len()), (("(", 0), 14));
        for (cut, _) in text.char_indices() {
            let tokens = tokens(&text[..cut]);
            assert!(tokens.iter().all(|token| &text[token.span()] == token.text));
        }
    }
}
