//! What an event's output rules out. Nothing here depends on the language of a message.

use std::collections::HashMap;

use bstr::ByteSlice;

use super::endings::Complaint;
use crate::{
    event::Event,
    limits::SCANNED_BYTES,
    policy::{Answer, Failure, Policy, Running, matcher::Pattern},
    shell::plan::{Plan, Role, Sink, Step, starts_with_colon},
    text::scannable,
};

const ESCAPE: u8 = 0x1b;

pub struct Evidence<'a, 'p> {
    policy: &'a Policy,
    plan: &'a Plan<'p>,
    event: &'a Event,
    /// One step for each program whose messages would be complaints.
    speakers: Vec<&'a Step<'p>>,
    stderr: Residue,
    stdout: Residue,
}

/// What is left of a stream once the lines that are expected there are taken out.
#[derive(Default)]
struct Residue {
    text: Vec<u8>,
    /// Ordinary output is in it too, so a complaint has to be told by its shape.
    is_mixed: bool,
    is_complete: bool,
}

/// Lines that a program writes when nothing is wrong.
struct Notice<'a> {
    pattern: &'a Pattern,
    author: &'a str,
    /// A user's rule gave it, so it may be wide enough to cover anything.
    is_users: bool,
}

impl<'a, 'p> Evidence<'a, 'p> {
    pub fn of(policy: &'a Policy, plan: &'a Plan<'p>, event: &'a Event) -> Self {
        let mut speakers: Vec<_> = plan.programs().filter(|step| !is_chatty(step)).collect();
        speakers.sort_by_key(|step| &step.label);
        speakers.dedup_by_key(|step| &step.label);
        let is_merged = event.output.is_some();
        let mut evidence = Self {
            policy,
            plan,
            speakers,
            stderr: Residue::default(),
            stdout: Residue::default(),
            event,
        };

        evidence.stderr = evidence.residue(&event.stderr);
        evidence.stderr.is_mixed = plan.steps.iter().any(is_chatty);
        let may_complain_on_stdout = is_merged || plan.steps.iter().any(|step| step.io.stderr() == Sink::Stdout);
        if may_complain_on_stdout {
            evidence.stdout = evidence.residue(&event.stdout_or_output());
            evidence.stdout.is_mixed = true;
        }
        evidence
    }

    /// Whether the output holds a complaint that no answer accounts for.
    pub fn holds_complaint(&self) -> bool {
        self.complains(&self.stderr) || self.complains(&self.stdout) || self.shows_crash()
    }

    /// Whether a built-in pattern finds something in the output that stops a program from doing its work.
    pub fn shows_blocker(&self, status: u8) -> bool {
        let stderr = scannable(&self.event.stderr);
        let stdout = self.event.stdout_or_output();
        let stdout = scannable(&stdout);
        let mut rules = self
            .policy
            .hits(&stderr, &stdout, status.into(), &Running::ANY)
            .map(|hit| hit.failure);
        rules.any(Failure::is_builtin_blocker)
    }

    /// Whether the output has what a rule says that its answer prints.
    pub fn shows_answer(&self, step: &Step<'_>, answer: &Answer) -> bool {
        let Some(printed) = &answer.stdout else {
            return true;
        };
        let stdout = self.event.stdout_or_output();
        let stdout = self.policy.builtin.without_host_notices(scannable(&stdout));
        step.io.stdout() == Sink::Stdout && !self.event.partial && printed.is_match(&stdout)
    }

    /// For each step of the plan, whether it can have complained.
    pub fn complaints(&self) -> Vec<Complaint> {
        // A line can call one program a hundred times, and each answer takes a search of the output.
        let mut known = HashMap::new();
        let complaint = |step: &'a Step<'p>| {
            let key = (&step.label, step.is_shell(), step.io.stderr());
            *known.entry(key).or_insert_with(|| self.complaint_of(step))
        };
        self.plan.steps.iter().map(complaint).collect()
    }

    fn complaint_of(&self, step: &Step<'_>) -> Complaint {
        let is_quiet = match step.io.stderr() {
            Sink::Stdout => self.clears(&self.stdout, step),
            Sink::Stderr if self.event.output.is_some() => {
                self.clears(&self.stderr, step) && self.clears(&self.stdout, step)
            }
            Sink::Stderr => self.clears(&self.stderr, step),
            _ => false,
        };
        if is_quiet {
            Complaint::RuledOut
        } else {
            Complaint::Possible
        }
    }

    /// Whether no message of this step is in a stream. One may start in mid-line, after output with no final newline.
    fn clears(&self, residue: &Residue, step: &Step<'_>) -> bool {
        if !residue.is_complete {
            return false;
        }
        if residue.text.is_empty() {
            return true;
        }
        residue.is_mixed
            && !self.policy.builtin.shell_message.is_match(&residue.text)
            && !speaks_in(step, &residue.text)
    }

    fn complains(&self, residue: &Residue) -> bool {
        if !residue.is_mixed {
            return !residue.text.is_empty();
        }
        residue.text.lines().any(|line| self.is_complaint(line))
    }

    fn is_complaint(&self, line: &[u8]) -> bool {
        let is_by = |step: &&Step<'_>| step.signs(line) || step.has_message_in(line);
        self.policy.builtin.is_shell_message(line) || self.speakers.iter().any(is_by)
    }

    /// A program that may write anything to stderr must still not write a sure sign of a failure.
    fn shows_crash(&self) -> bool {
        if !self.stderr.is_mixed {
            return false;
        }
        let mut hits = self.policy.hits(&self.stderr.text, &self.stdout.text, 0, &Running::ANY);
        hits.any(|hit| hit.failure.builtin)
    }

    fn residue(&self, stream: &[u8]) -> Residue {
        let is_complete = !self.event.partial && stream.len() <= SCANNED_BYTES;
        let mut text = self.unexpected_lines(&self.policy.builtin.without_host_notices(scannable(stream)));
        // A colour code that was cut short takes the first letters of the next message with it when it is taken off.
        if is_complete && stream.contains(&ESCAPE) {
            for line in stream
                .lines()
                .filter(|line| line.contains(&ESCAPE) && line.contains(&b':'))
            {
                text.push(b'\n');
                text.extend_from_slice(line);
            }
        }
        Residue {
            text,
            is_mixed: false,
            is_complete,
        }
    }

    fn unexpected_lines(&self, text: &[u8]) -> Vec<u8> {
        if text.is_empty() {
            return Vec::new();
        }
        let notices = self.notices_in(text);
        let shell_notices = &self.policy.builtin.shell_notices;
        let has_shell_notice = shell_notices.is_match(text);
        let is_expected = |line: &[u8]| {
            line.trim_ascii().is_empty()
                || (has_shell_notice && shell_notices.is_match(line))
                || (self.plan.traces && is_trace(line))
                || (self.plan.times && is_timing(line))
                || notices.iter().any(|notice| self.is_only(notice, line))
        };
        bstr::join("\n", text.lines().filter(|line| !is_expected(line)))
    }

    /// The notices of the line's programs and answers that occur in a text.
    fn notices_in(&self, text: &[u8]) -> Vec<Notice<'a>> {
        let mut notices: Vec<Notice<'a>> = Vec::new();
        for notice in self.plan.steps.iter().flat_map(|step| self.notices_of(step)) {
            if !notices.iter().any(|known| std::ptr::eq(known.pattern, notice.pattern)) {
                notices.push(notice);
            }
        }
        notices.retain(|notice| notice.pattern.is_match(text));
        notices
    }

    fn notices_of(&self, step: &'a Step<'p>) -> Vec<Notice<'a>> {
        let notice = |pattern, is_users| Notice {
            pattern,
            author: &step.name,
            is_users,
        };
        let mut notices = Vec::new();
        for answer in step.answers.iter().map(|meaning| meaning.answer) {
            notices.extend(answer.stderr.iter().map(|pattern| notice(pattern, !answer.builtin)));
        }
        let Some(program) = step.program else {
            return notices;
        };
        notices.extend(program.notices.iter().map(|pattern| notice(pattern, false)));
        // The notice does not say which call it is from, and `zgrep` prints that of `grep`.
        let mut calls = self.plan.steps.iter().filter(|other| {
            other
                .program
                .is_some_and(|known| known.facts.omissions == program.facts.omissions)
        });
        if program.omissions.is_some() && calls.all(|call| call.io.stdout().is_visible()) {
            notices.extend(program.omissions.iter().map(|pattern| notice(pattern, false)));
        }
        notices
    }

    /// Whether a line is a notice and nothing more. Commands of a pipeline write at the same time, so one's complaint
    /// can land inside another's harmless line.
    fn is_only(&self, notice: &Notice<'_>, line: &[u8]) -> bool {
        if !notice.pattern.is_match(line) {
            return false;
        }
        // A built-in notice may well be signed by the shell, as in `bash: type: x: not found`.
        let (_, after_first_word) = line.split_once_str(" ").unwrap_or_default();
        let suspect = if notice.is_users { line } else { after_first_word };
        if self.policy.builtin.shell_message.is_match(suspect) {
            return false;
        }
        let mut others = self.speakers.iter().filter(|step| step.name != notice.author);
        !others.any(|step| speaks_in(step, suspect))
    }
}

/// A user's rule says nothing of stderr unless it has the key, so a program that is not otherwise known
/// may write there freely.
fn is_chatty(step: &Step<'_>) -> bool {
    let mut answers = step.answers.iter().map(|meaning| meaning.answer);
    step.role == Role::Unknown && answers.any(|answer| !answer.builtin && answer.stderr.is_none())
}

/// Whether a program's message is anywhere in a text.
fn speaks_in(step: &Step<'_>, text: &[u8]) -> bool {
    let is_signed_with = |name: &String| {
        let mut rests = text.find_iter(name).filter_map(|at| text.get(at + name.len()..));
        rests.any(starts_with_colon)
    };
    (step.is_program() && step.names().any(is_signed_with)) || step.has_message_in(text)
}

/// `+ grep x f`, from `set -x`.
fn is_trace(line: &[u8]) -> bool {
    line.starts_with(b"+") && line.trim_start_with(|c| c == '+').starts_with(b" ")
}

/// `real 0m0.001s`, from `time`.
fn is_timing(line: &[u8]) -> bool {
    let fields: Vec<_> = line.fields_with(char::is_whitespace).collect();
    matches!(fields.as_slice(), [b"real" | b"user" | b"sys", _])
}
