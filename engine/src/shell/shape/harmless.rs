//! Tells by its form what a word is.

use super::GAP;
use crate::{policy::format::PreviewFacts, shell::syntax::Word};

/// `-xzvf`
pub const LONGEST_CLUSTER: usize = 6;
/// `-rf`. Of a program that is not known, more may be a flag and its value, as in `-phunter`.
const LONGEST_UNKNOWN_CLUSTER: usize = 4;
const LONGEST_NAME: usize = 200;

/// Whether a text is made as the names of files are.
pub fn is_file_name(text: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "._-/\\~+@*?[]{},:$ ()".contains(c);
    // `user:password@host` and `https://…` name other things.
    let has_credentials = text.contains(':') && text.contains('@');
    (1..=LONGEST_NAME).contains(&text.len()) && text.chars().all(is_plain) && !has_credentials && !text.contains("://")
}

pub fn may_be_file(word: &Word) -> bool {
    word.substitutions.is_empty() && is_file_name(&word.text)
}

/// Nobody quotes a program's name, unless it is a path. PowerShell pipes a quoted text to the next command.
pub fn is_program_name(word: &Word) -> bool {
    let is_path = word.text.contains('/');
    let is_bare = !word.is_quoted && !word.expands && !word.text.contains(' ');
    may_be_file(word) && (is_bare || is_path)
}

/// A subcommand, a script or a target such as `build:prod`.
pub fn is_target(word: &Word) -> bool {
    may_be_file(word) && !word.text.contains(' ')
}

/// `Get-Item`, whose parameters are whole words after one dash.
pub fn is_cmdlet(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains('-')
}

/// `$TOKEN` or `$f`. Anything else after `$` may be a password that lacks its quotes.
pub fn is_variable(word: &Word) -> bool {
    let name = word.text.strip_prefix('$').filter(|_| word.expands);
    name.is_some_and(|name| is_upper_case_name(name) || (name.len() <= 2 && name.is_ascii()))
}

/// `NAME=value`. Base64 can end in `=` too.
pub fn is_assignment(word: &Word, may_be_lower_case: bool) -> bool {
    let Some((name, value)) = word.text.split_once('=') else {
        return false;
    };
    may_be_lower_case || (is_upper_case_name(name) && !value.trim_matches('=').is_empty())
}

fn is_upper_case_name(text: &str) -> bool {
    let is_part = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    text.starts_with(|c: char| c.is_ascii_uppercase()) && text.chars().all(is_part)
}

/// Such as `.`, `{}`, `!=` and the `f` of `-type f`.
pub fn is_sign(text: &str) -> bool {
    text.len() == 1 || (text.len() == 2 && text.chars().all(|c| c.is_ascii_punctuation()))
}

/// A count or a status. Four digits may be a PIN.
pub fn is_small_number(text: &str) -> bool {
    (1..=3).contains(&text.len()) && text.chars().all(|c| c.is_ascii_digit())
}

/// The start of a word that is surely the flag, and no value joined to it.
pub fn flag_name<'t>(text: &'t str, known: &PreviewFacts, may_be_cluster: bool) -> &'t str {
    let name_length = text.find(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
    let (name, rest) = text.split_at(name_length.unwrap_or(text.len()));
    let longest = if may_be_cluster {
        LONGEST_CLUSTER
    } else {
        LONGEST_UNKNOWN_CLUSTER
    };
    let is_whole =
        name.starts_with("--") || name.len() <= longest || known.is_common_word(name.trim_start_matches('-'));
    if !is_whole {
        return name.get(..2).unwrap_or(name);
    }
    if rest.starts_with('=') {
        text.get(..=name.len()).unwrap_or(name)
    } else {
        name
    }
}

/// Whether a word is harmless whatever program it is given to: a common word, a long flag, or a file's name.
pub fn is_harmless_word(text: &str, known: &PreviewFacts) -> bool {
    let is_long_flag = text.starts_with("--") && !text.contains('=');
    let is_path = text.contains('.') && is_file_name(text) && (has_extension(text, known) || text.starts_with('.'));
    is_long_flag || is_path || known.words.contains(text)
}

pub fn has_extension(text: &str, known: &PreviewFacts) -> bool {
    text.rsplit_once('.')
        .is_some_and(|(_, extension)| known.extensions.contains(extension))
}

pub fn looks_like_path(text: &str, known: &PreviewFacts) -> bool {
    let is_anchored = ["./", "../", "~/", "/"].iter().any(|start| text.starts_with(start));
    let is_of_folders = text.contains('/') && !text.contains(char::is_uppercase);
    let is_plain = is_file_name(text) && !text.contains([' ', ':', '@', '[']);
    is_plain && (is_anchored || is_of_folders || has_extension(text, known))
}

/// The start of a word that names a test, without the parameters in `test_login[hunter2]`.
pub fn test_id<'t>(text: &'t str, known: &PreviewFacts) -> Option<&'t str> {
    let id = text.split('[').next()?;
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let mut parts = id.split("::");
    let first = parts.next()?;
    let is_in_file = id.contains("::") && (is_name(first) || looks_like_path(first, known));
    let is_test_name = is_name(first) && (first.starts_with("test_") || first.starts_with("Test"));
    ((is_in_file || is_test_name) && parts.all(is_name)).then_some(id)
}

/// Of a URL, the scheme and the host.
pub fn origin_of(text: &str) -> Option<String> {
    let (scheme, rest) = match text.split_once("://") {
        Some((scheme, rest)) => (text.get(..scheme.len() + "://".len())?, rest),
        None if text.starts_with("localhost") || text.starts_with("127.0.0.1") => ("", text),
        None => return None,
    };
    if !scheme.chars().all(|c| c.is_ascii_lowercase() || "+:/".contains(c)) {
        return None;
    }
    let (authority, path) = rest.split_at(rest.find(['/', '?', '#', ';']).unwrap_or(rest.len()));
    let (user, address) = match authority.rsplit_once('@') {
        Some((_, address)) => (format!("{GAP}@"), address),
        None => (String::new(), authority),
    };
    let (host, port) = address.split_once(':').unwrap_or((address, ""));
    let is_host = host.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c));
    // A password with a `/` in it ends the authority early.
    if !is_host || !port.chars().all(|c| c.is_ascii_digit()) || path.contains('@') {
        return Some(format!("{scheme}{GAP}"));
    }
    let path = if path.len() > 1 { format!("/{GAP}") } else { path.into() };
    Some(format!("{scheme}{user}{address}{path}"))
}
