//! Reads in the output what a line's own `echo` says of another command.

use bstr::ByteSlice;

use crate::{
    event::Stream,
    judge::Case,
    shell::{Sign, Sink, StatusPrinter, Step, Witness, split_at_status},
};

impl Case<'_, '_> {
    /// Whether the output shows that the steps which a witness speaks for succeeded.
    pub(super) fn shows_success(&self, witness: &Witness<'_, '_>) -> bool {
        let text = text_of(witness.echo);
        let texts = self.texts();
        let mut lines = texts
            .get(Stream::Stdout)
            .lines()
            .chain(texts.get(Stream::Stderr).lines());
        if witness.sign == Sign::PrintsZero {
            let label = label_in(&text, witness.echo);
            let statuses: Vec<&[u8]> = lines.filter_map(|line| status_after(label, line)).collect();
            return !statuses.is_empty() && statuses.iter().all(|status| *status == b"0");
        }
        // Only the text before the first expansion, format or escape is known.
        let known = text.split(['$', '%', '\\', '\n']).next().unwrap_or_default().trim();
        if known.is_empty() {
            return false;
        }
        if witness.sign == Sign::Speaks {
            return lines.any(|line| line.trim_ascii() == known.as_bytes());
        }
        self.has_whole_output() && !lines.any(|line| line.contains_str(known))
    }

    /// The status that one `echo` printed. With several of one label, each must have printed once.
    pub(super) fn status_printed_by(&self, printer: &StatusPrinter<'_, '_>) -> Option<u8> {
        let StatusPrinter {
            echo, is_sure_to_run, ..
        } = *printer;
        let plan = self.plan()?;
        let text = text_of(echo);
        let label = label_in(&text, echo);
        let has_same_label = |other: &&Step<'_>| {
            let text = text_of(other);
            other.has(|facts| facts.only_speaks) && split_at_status(&text).is_some() && label_in(&text, other) == label
        };
        let echoes: Vec<&Step<'_>> = plan.steps.iter().filter(has_same_label).collect();
        let turn = echoes.iter().position(|other| std::ptr::eq(*other, echo))?;

        let is_on_stderr = echo.io.stdout() == Sink::Stderr && self.event.output.is_none();
        let printed = self
            .texts()
            .get(if is_on_stderr { Stream::Stderr } else { Stream::Stdout });
        let statuses: Vec<&[u8]> = printed.lines().filter_map(|line| status_after(label, line)).collect();
        let ends_line = plan.steps.last().is_some_and(|last| std::ptr::eq(last, echo)) && is_sure_to_run;
        let digits = if ends_line {
            status_after(label, printed.lines().next_back()?)?
        } else if statuses.len() == echoes.len() && self.has_whole_output() && (is_sure_to_run || !label.is_empty()) {
            statuses.get(turn)?
        } else {
            return None;
        };
        // With no label, `10` may be a 0 after output that ends in `1` and no line break.
        let may_be_zero = label.is_empty() && digits.len() > 1 && digits.ends_with(b"0");
        digits.to_str().ok()?.parse().ok().filter(|_| !may_be_zero)
    }
}

/// What an `echo` or a `printf` is given, without its flags.
fn text_of(echo: &Step<'_>) -> String {
    let is_flag = |word: &&String| matches!(word.as_str(), "-e" | "-n" | "-en" | "-ne" | "--");
    let words: Vec<&str> = echo
        .words
        .iter()
        .skip(1)
        .skip_while(is_flag)
        .map(String::as_str)
        .collect();
    words.join(" ")
}

/// What is printed just before the status.
fn label_in<'t>(text: &'t str, echo: &Step<'_>) -> &'t str {
    let (mut before, _) = split_at_status(text).unwrap_or_default();
    // `printf 'exit=%d\n' $?`
    if echo.name == "printf"
        && before.matches('%').count() == 1
        && let Some((start_of_format, _)) = before.split_once('%')
    {
        before = start_of_format;
    }
    // Only the text since the last expansion, format or line break is known.
    match before.rsplit_once(['$', '%', '\\', '\n']) {
        Some((_, label)) => label.trim_start_matches(char::is_alphanumeric),
        None => before,
    }
}

/// The digits after a label. With no label they must be the whole line.
fn status_after<'t>(label: &str, line: &'t [u8]) -> Option<&'t [u8]> {
    let rest = if label.is_empty() {
        line
    } else {
        line.split_once_str(label)?.1
    };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_whole = digits == rest.len() || !label.is_empty();
    (digits > 0 && is_whole).then_some(rest.get(..digits)?)
}
