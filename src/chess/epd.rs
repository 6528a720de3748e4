//! Cutting an EPD line into its operations.

use std::borrow::Cow;

const QUOTES: [(char, char); 2] = [('"', '"'), ('“', '”')];

/// An opcode and its operands, without their quotes.
pub type Operation<'a> = Vec<Cow<'a, str>>;

/// The parts of a line between semicolons. The first, which may be empty, starts with the fields of the position.
pub fn operations(line: &str) -> Vec<Operation<'_>> {
    // The standard has no escapes, so a backslash stands for itself if it would leave a string open.
    match split(line, true) {
        (operations, true) => operations,
        (_, false) => split(line, false).0,
    }
}

/// The operations, and whether every string in them is closed.
fn split(mut rest: &str, has_escapes: bool) -> (Vec<Operation<'_>>, bool) {
    let (mut done, mut current, mut is_closed) = (Vec::new(), Operation::new(), true);
    loop {
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { break };
        if first == ';' {
            done.push(std::mem::take(&mut current));
            rest = &rest[1..];
        } else if let Some(&(_, close)) = QUOTES.iter().find(|(open, _)| *open == first) {
            let (text, after) = string(&rest[first.len_utf8()..], close, has_escapes);
            current.push(text.into());
            (rest, is_closed) = (after.unwrap_or_default(), after.is_some());
            // An `id` is one string, so what follows it is another operation even without a semicolon.
            if current.len() == 2 && current[0].eq_ignore_ascii_case("id") && rest.starts_with(char::is_whitespace) {
                done.push(std::mem::take(&mut current));
            }
        } else {
            let ends_word = |c: char| c.is_whitespace() || c == ';' || c == '"' && first.is_alphabetic();
            let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
            // People leave out the semicolon before an `id`.
            if word.eq_ignore_ascii_case("id") && current.first().is_some_and(|opcode| opcode != word) {
                done.push(std::mem::take(&mut current));
            }
            current.push(word.into());
            rest = after;
        }
    }
    done.push(current);
    (done, is_closed)
}

/// The text up to `close`, and what follows if that is found.
fn string(text: &str, close: char, has_escapes: bool) -> (String, Option<&str>) {
    let (mut value, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if has_escapes && letters.as_str().starts_with(['"', '\\']) => value.extend(letters.next()),
            _ if letter == close => return (value, Some(letters.as_str())),
            _ => value.push(letter),
        }
    }
    (value, None)
}

/// The name that a line gives its position.
pub fn epd_id(line: &str) -> Option<String> {
    let is_id = |words: &Operation| words.len() > 1 && words[0].eq_ignore_ascii_case("id");
    operations(line).into_iter().find(is_id).map(|words| words[1..].join(" ").trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    #[test]
    fn strings_hide_what_is_in_them() {
        for (rest, id, clock) in [
            (r#"c0 "won; hmvc 99 would draw";"#, None, 0),
            (r#"c0 “won; hmvc 99”; hmvc 7;"#, None, 7),
            (r#"id "the \"ladder\" mate"; hmvc 7;"#, Some(r#"the "ladder" mate"#), 7),
            (r#"c0 "say \"; hmvc 99; id x"; id "a; b";"#, Some("a; b"), 0),
            (r#"id "C:\"; hmvc 7;"#, Some(r"C:\"), 7),
            ("id\t\"tab\";\tHMVC\t7", Some("tab"), 7),
            ("id \"tab\"\thmvc 7", Some("tab"), 7),
            (r#"bm Re5 id "no semicolon""#, Some("no semicolon"), 0),
            (r#"c0 5" board; ID mate in 1; hmvc 7"#, Some("mate in 1"), 7),
            (r#"c0"a; hmvc 99"; id"x"; c1 won; hmvc 98 would draw"#, Some("x"), 0),
            (r#"c0 "id"; id "open"#, Some("open"), 0),
        ] {
            let line = format!("k4/5/1K3/5/4R w - - {rest}");
            assert_eq!((epd_id(&line).as_deref(), Position::from_fen(&line).unwrap().halfmove_clock()), (id, clock));
        }
    }
}
