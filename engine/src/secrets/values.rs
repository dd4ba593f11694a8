//! Which parts of a dropped value a program may print back.
//!
//! A word is printed whole, or as the part that matters: `hunter2` of `bob:hunter2@db`. Of a script or a message only
//! the literals count. Its other words are those of any error message, and masking them would leave nothing to read.

/// In a longer text, a word is part of a script or a sentence.
const MOST_WORDS_OF_A_VALUE: usize = 3;
/// A shorter literal is most likely a key or a name.
const SHORTEST_LITERAL: usize = 6;

const SEPARATORS: [char; 14] = ['=', ':', '：', '@', '%', '/', '&', '?', ',', ';', '#', '"', '\'', '\\'];

/// The values in a word that was dropped.
pub fn in_word(word: &str) -> Vec<&str> {
    let word = word.trim();
    let mut values = vec![word];
    if word.split_whitespace().count() > MOST_WORDS_OF_A_VALUE || word.contains(['(', '{']) {
        values.extend(in_script(word));
        return values;
    }
    for part in word.split_whitespace() {
        values.push(part);
        values.extend(joined_to_flags(part));
        values.extend(part.split_once(['=', ':']).map(|(_, value)| value));
        if !is_file_path(part) {
            values.extend(part.split(SEPARATORS));
        }
    }
    values.retain(|value| !is_short_number(value));
    values
}

/// The values in a script or a settings file: what is quoted, what ends a `key: value` line, and a line of one word.
pub fn in_script(text: &str) -> Vec<&str> {
    let mut values = Vec::new();
    for line in text.lines().map(str::trim) {
        let between_quotes = line.split(['"', '\'', '`']).map(|piece| piece.trim_end_matches('\\'));
        values.extend(between_quotes.filter(|piece| line.len() > piece.len()));
        let after_key = line.split_once(['=', ':', '：']).map_or(line, |(_, value)| value);
        values.push(after_key.trim());
        // `${NAME:-value}`
        values.extend(line.split(":-").skip(1).filter_map(|default| default.split('}').next()));
    }
    let is_code = |value: &str| value.contains(char::is_whitespace) || value.contains(['(', ')', '[', '{', '"', '\'']);
    values.retain(|value| value.len() >= SHORTEST_LITERAL && !is_code(value) && !is_qualified_name(value));
    values
}

/// Of `-vphunter` it is not known where the flags end.
fn joined_to_flags(word: &str) -> impl Iterator<Item = &str> {
    let is_short_flag = word.starts_with('-') && !word.starts_with("--");
    let starts = if is_short_flag { 2..5 } else { 0..0 };
    starts.filter_map(|start| word.get(start..))
}

/// Its folders have the names of packages and classes, which any message may hold.
fn is_file_path(word: &str) -> bool {
    let last = word.rsplit_once('/').map(|(_, last)| last);
    !word.contains([':', '@', '=']) && last.is_some_and(|last| last.contains('.'))
}

/// Such as `path/filepath` and `django.db.backends`.
fn is_qualified_name(value: &str) -> bool {
    let is_part = |c: char| c.is_ascii_alphabetic() || "./_-".contains(c);
    let has_parts = value.contains('/') || value.matches('.').count() > 1;
    has_parts && value.chars().all(is_part)
}

/// Such as a port or a process id, which tell one failure from another.
fn is_short_number(value: &str) -> bool {
    value.len() < SHORTEST_LITERAL && value.chars().all(|c| c.is_ascii_digit())
}
