//! Decides of each of a call's words whether it is kept.

use super::{harmless, writer::Writer};
use crate::{
    event::Shell,
    policy::format::ProgramFacts,
    shell::{
        plan::{Args, Call, Flag, Launch, Token, Tokens, files, without_version},
        syntax::{Variables, Word},
    },
};

/// What a program is known to be given.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    /// Its operands are files from the one at this place on.
    FilesFrom(usize),
    /// Its operands are files or test ids, but its flags may take anything.
    Sources,
    /// Paths and test ids, among other things.
    Paths,
    /// The names of variables.
    Variables,
    /// Text that it prints.
    Text,
    Anything,
}

impl Takes {
    fn has_paths(self) -> bool {
        matches!(self, Self::Sources | Self::Paths)
    }
}

/// How far a call's arguments have been read.
struct Reading<'p> {
    facts: Option<&'p ProgramFacts>,
    takes: Takes,
    operands: usize,
    /// The next operand says what the program runs: a subcommand, a script or a target.
    expects_target: bool,
    /// The last word was a flag that may take a value.
    may_be_value: bool,
}

impl<'p> Writer<'p> {
    /// A program's name and its arguments.
    pub fn call(&mut self, words: &[Word]) {
        let Some((name, arguments)) = words.split_first() else {
            return;
        };
        let variables = Variables::default();
        let call = Call::look_up(self.policy, self.machine, &name.text, arguments, &variables);
        if !harmless::is_program_name(name) {
            self.leave_out(name);
            return self.arguments(&call, arguments);
        }
        if let Some(wrapped) = call.wrapped(&variables).filter(|wrapped| wrapped.is_certain) {
            let (own, rest) = arguments.split_at(wrapped.start_in(arguments));
            self.keep(&name.text);
            self.arguments(&call, own);
            match wrapped.command {
                [script, rest @ ..] if wrapped.runs_script() => self.script(script, rest),
                command => self.wrapped(command, rest.get(command.len()..).unwrap_or_default(), &call),
            }
            return;
        }
        let launch = Launch::of(self.policy, call, arguments, &variables);
        for call in launch.launchers.iter().chain([&launch.call]) {
            self.keep(call.name);
            self.global_flags(call);
            // A user's rule for `acme sync` makes `sync` a known subcommand.
            let in_rules = call.rules(self.policy).iter().map(|rule| rule.skipped).max();
            let (named, arguments) = call.arguments.split_at(in_rules.unwrap_or(0).min(call.arguments.len()));
            call.subcommand
                .iter()
                .chain(named)
                .for_each(|word| self.keep(&word.text));
            self.arguments(call, arguments);
        }
    }

    /// A command that a wrapper runs, and the wrapper's own words after it.
    fn wrapped(&mut self, command: &[Word], after: &[Word], wrapper: &Call<'p, '_>) {
        self.nested(|writer| writer.call(command));
        self.arguments(wrapper, after);
    }

    /// What follows `bash -c`.
    fn script(&mut self, script: &Word, arguments: &[Word]) {
        if script.is_literal() {
            let tree = self.parser.script(&script.text, script.span.clone());
            self.keep("(");
            self.line(&tree, &script.text);
            self.attach(")");
        } else {
            self.leave_out(script);
        }
        arguments.iter().for_each(|word| self.leave_out(word));
    }

    fn global_flags(&mut self, call: &Call<'p, '_>) {
        let reading = Reading {
            facts: self.policy.builtin.rules.table.root(call.name),
            takes: Takes::Anything,
            operands: 0,
            expects_target: false,
            may_be_value: false,
        };
        self.read(call, call.global_flags, reading);
    }

    fn arguments(&mut self, call: &Call<'p, '_>, words: &[Word]) {
        let takes_values = |word: &Word| self.known.take_values.contains(&word.text);
        let takes = if call.subcommand.iter().any(takes_values) {
            Takes::Anything
        } else {
            self.what_it_takes(call, words)
        };
        let reading = Reading {
            facts: call.facts(),
            takes,
            operands: 0,
            expects_target: call.facts().is_some_and(|facts| facts.launches),
            may_be_value: false,
        };
        self.read(call, words, reading);
    }

    fn what_it_takes(&self, call: &Call<'p, '_>, words: &[Word]) -> Takes {
        if self.known.take_files.contains(call.file_name()) {
            return Takes::FilesFrom(0);
        }
        if self.known.take_sources.contains(call.file_name()) {
            return Takes::Sources;
        }
        if let Some(facts) = call.facts() {
            let args = Args::read(words, Some(facts), &Variables::default());
            if let Some(files) = facts.input.as_ref().and_then(|input| files(input, &args)) {
                return Takes::FilesFrom(args.operands.len() - files.len());
            }
            if facts.only_speaks {
                return Takes::Text;
            }
            if facts.assigns {
                return Takes::Variables;
            }
        }
        if self.known.take_paths.contains(without_version(call.file_name())) {
            Takes::Paths
        } else {
            Takes::Anything
        }
    }

    fn read(&mut self, call: &Call<'p, '_>, words: &[Word], mut reading: Reading<'p>) {
        if reading.takes == Takes::Text {
            return words.iter().for_each(|word| self.leave_out(word));
        }
        for token in Tokens::new(words, reading.facts) {
            let may_take_value = matches!(&token, Token::Flag(flag) if self.may_take_value(call, flag));
            let is_unknown_option =
                may_take_value && matches!(&token, Token::Flag(flag) if flag.word.text.starts_with("--"));
            match token {
                Token::Flag(flag) => self.flag(call, &flag, &reading),
                Token::EndOfFlags => self.keep("--"),
                Token::Operand(word) => self.operand(call, word, &mut reading),
            }
            reading.may_be_value = may_take_value;
            if is_unknown_option && reading.takes == Takes::Sources {
                // It may take several values.
                reading.takes = Takes::Paths;
            }
        }
    }

    /// Whether the word after a flag may be its value, although the facts do not say so.
    fn may_take_value(&self, call: &Call<'p, '_>, flag: &Flag<'_>) -> bool {
        let root = self.policy.builtin.rules.table.root(call.name);
        let launcher = call.facts().and_then(|facts| facts.launcher.as_ref());
        let without_value = [
            root.map_or(&[][..], |root| &root.global_flags),
            launcher.map_or(&[][..], |launcher| &launcher.flags),
        ];
        let has_value = flag.value().is_some() || flag.word.text.get(2..).is_some_and(harmless::is_small_number);
        !has_value && !flag.is_within(&without_value)
    }

    fn flag(&mut self, call: &Call<'p, '_>, flag: &Flag<'_>, reading: &Reading<'p>) {
        let text = flag.word.text.as_str();
        let is_cmdlet = self.machine.shell == Shell::Pwsh && harmless::is_cmdlet(call.name);
        let start = match flag.short_flags() {
            // Without a value flag among them, the letters may be anything that is joined to an unknown flag.
            Some(letters) if flag.value().is_some() && letters.len() <= harmless::LONGEST_CLUSTER => letters,
            _ if is_cmdlet => text.split([':', '=']).next().unwrap_or_default(),
            _ => harmless::flag_name(text, self.known, matches!(reading.takes, Takes::FilesFrom(_))),
        };
        let is_folder = reading
            .facts
            .is_some_and(|facts| facts.folder_flags.iter().any(|name| flag.is(name)));
        let joined = text.strip_prefix(start).unwrap_or_default();
        if (is_folder && harmless::is_file_name(joined)) || self.is_harmless(joined, reading) {
            self.keep(text);
        } else {
            self.keep_start(start, flag.word);
        }
        for value in flag.values {
            if is_folder {
                self.file(value);
            } else {
                self.value(value, reading);
            }
        }
    }

    fn operand(&mut self, call: &Call<'p, '_>, word: &Word, reading: &mut Reading<'p>) {
        let is_file = match reading.takes {
            Takes::FilesFrom(first) => reading.operands >= first,
            Takes::Sources => !reading.may_be_value && !word.text.contains([':', '[']),
            Takes::Paths | Takes::Variables | Takes::Text | Takes::Anything => false,
        };
        reading.operands += 1;
        if is_file {
            return self.file(word);
        }
        if harmless::is_assignment(word, reading.takes == Takes::Variables) {
            return self.assignment(word);
        }
        let is_target = reading.expects_target && !reading.may_be_value && harmless::is_target(word);
        let is_own_script = reading.expects_target && harmless::has_extension(&word.text, self.known);
        if is_target {
            self.keep(&word.text);
        } else {
            self.value(word, reading);
        }
        if !reading.may_be_value || is_own_script || self.known.is_common_word(&word.text) {
            reading.expects_target = false;
        }
        // What follows a script is the script's, and nothing is known of that.
        let runs_script = is_own_script && call.subcommand.is_empty();
        if runs_script || self.known.take_values.contains(&word.text) {
            reading.takes = Takes::Anything;
        }
    }

    fn value(&mut self, word: &Word, reading: &Reading<'p>) {
        if !word.substitutions.is_empty() {
            return self.leave_out(word);
        }
        if self.is_harmless(&word.text, reading) {
            return self.keep(&word.text);
        }
        if let Some(test) = harmless::test_id(&word.text, self.known).filter(|_| reading.takes.has_paths()) {
            return self.keep_start(test, word);
        }
        match harmless::origin_of(&word.text) {
            Some(origin) => {
                self.keep(&origin);
                self.shape.dropped.push(word.text.clone());
            }
            None => self.leave_out(word),
        }
    }

    fn is_harmless(&self, text: &str, reading: &Reading<'p>) -> bool {
        let is_known_program = reading.facts.is_some() || reading.takes != Takes::Anything;
        self.known.is_common_word(text)
            || harmless::is_sign(text)
            || (is_known_program && harmless::is_small_number(text))
            || (reading.takes.has_paths() && harmless::looks_like_path(text, self.known))
    }
}
