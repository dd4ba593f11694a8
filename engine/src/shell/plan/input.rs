//! Whether a call had anything to read.
//!
//! An agent sends nothing on stdin. So `grep -n x $FILE` with `FILE` unset, and `grep -n "--quiet" run.sh`, where the
//! pattern is taken for a flag and the file for the pattern, both search an empty input and exit 1.

use super::{Sink, Step, args::Args};
use crate::{
    policy::format::{Input, ProgramFacts},
    shell::syntax::{Variables, Word},
};

pub fn lacks_input(step: &Step<'_>, facts: &ProgramFacts, args: &Args<'_>, variables: &Variables) -> bool {
    let plain_filter;
    let input = match &facts.input {
        Some(input) => input,
        None if facts.shows_from.is_some_and(|from| from > 0) => {
            plain_filter = Input {
                files_from: facts.shows_from,
                ..Input::default()
            };
            &plain_filter
        }
        None => return false,
    };
    let has_stdin = !matches!(step.io.stdin(), Sink::NoInput | Sink::Closed);
    let Some(files) = files(input, args) else {
        return !has_stdin;
    };
    let mut patterns = args.operands.iter().take(args.operands.len() - files.len());
    let may_shift = patterns.any(|word| variables.may_vanish(word));
    if may_shift || has_pattern_read_as_flag(input, args) {
        return true;
    }

    let is_recursive = input.recursive || args.has(&input.recursive_with);
    if input.skips_folders && !is_recursive && (args.is_open_ended || files.iter().any(|file| may_be_folder(file))) {
        return true;
    }
    let is_sure_file = |file: &&Word| !variables.may_vanish(file) && !matches!(file.text.as_str(), "-" | "/dev/stdin");
    let has_file = args.is_open_ended || files.iter().any(is_sure_file);
    let means_current_folder = is_recursive && files.is_empty();
    // If the file that was meant vanishes, a search of stdin in its place answers another question.
    let means_stdin = has_stdin && !files.iter().any(|file| variables.may_vanish(file));
    !(has_file || means_stdin || means_current_folder)
}

/// The operands that name files. `None` if the program takes none.
pub fn files<'a, 'w>(input: &Input, args: &'a Args<'w>) -> Option<&'a [&'w Word]> {
    let from = usize::from(input.files_from?);
    let first = if args.has(&input.script_flags) {
        0
    } else {
        from.saturating_sub(1)
    };
    Some(args.operands.get(first..).unwrap_or_default())
}

/// Nobody quotes a flag, unless it has a value.
fn has_pattern_read_as_flag(input: &Input, args: &Args<'_>) -> bool {
    let takes_pattern = !input.script_flags.is_empty();
    takes_pattern
        && args
            .flags
            .iter()
            .any(|flag| flag.word.is_quoted && !flag.word.text.contains('='))
}

/// Folders seldom have an extension.
fn may_be_folder(path: &Word) -> bool {
    std::path::Path::new(&path.text)
        .extension()
        .is_none_or(|extension| extension == "d")
        || path.text.ends_with('/')
}
