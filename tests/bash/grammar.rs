//! Composes shell lines at random, and knows which of their parts are faults.

use fastrand::Rng;

/// Commands that succeed or give a documented answer in the scratch folder.
#[rustfmt::skip]
const SOUND: &[&str] = &[
    "grep zzz a.txt", "grep -q alpha a.txt", "grep -c zzz a.txt", "grep zzz", "grep -v alpha", "grep -s zzz a.txt",
    "/usr/bin/grep -rn zzz src", "diff a.txt b.txt", "diff -q a.txt a.txt", "cmp -s a.txt b.txt", "test -f nope",
    "test -d src", "[ a = b ]", "[[ -s empty.txt ]]", "(( 2 > 3 ))", "type nope", "command -v nope", "which nope",
    "sort -c b.txt", "expr 0", "echo text", "printf abc", "true", ":", "cat a.txt", "ls src", "head -1", "wc -l",
    "sort", "sed -n 1p a.txt", "cd .", "x=1", "awk 'NR == 1' a.txt", "find src -name '*.txt'", "./ok.sh",
    "find src -type f -exec grep zzz {} +", "xargs grep zzz < list.txt", "grep zzz <<EOF\nalpha\nEOF\n",
    "grep \"$x\" empty.txt", "hits=$(grep zzz a.txt)", "grep -v zzz a.txt", "printf '\\033[3'", "git diff --quiet main",
    "git grep zzz", "git log --oneline", "git status --short src", "git merge-base --is-ancestor main orphan",
    "git config --get no.key", "git rev-parse -q --verify nope", "git check-ignore a.txt", "git show-ref -q nope",
];

/// Commands that end with 1 in silence, without failing, and that no rule explains.
#[rustfmt::skip]
const UNEXPLAINED: &[&str] = &[
    "ps 999999", "git merge-base main orphan", "git config get no.key", "git diff a.txt /dev/null",
    "git show --exit-code", "diff3 -A a.txt b.txt empty.txt",
];

/// Commands that search nothing, unless the line gives them an input.
const STARVED: &[&str] = &["grep -n alpha $unset", "grep -n \"--quiet\" a.txt", "cat $unset"];

/// The files that a line's twin leaves when a fault runs, and when a sound command ends with a status other than 0.
pub const FAULT_MARK: &str = "fault";
pub const ANSWER_MARK: &str = "answer";

/// Commands that fail whenever they run.
#[rustfmt::skip]
const FAULTS: &[&str] = &[
    "cd nope", "cat nope", "ls nope", "grep x nope", "grep -s x nope", "grep --no-mess x nope", "diff a.txt nope",
    "cmp -s a.txt nope", "sort nope", "mkdir a.txt/x", "cp nope out", "head nope", "find nope", "[ a -gt 1 ]",
    "[[ 1.5 -gt 1 ]]", "(( 1 / 0 ))", "./fail.sh", "./fail.sh 2", "./fail.sh 123", "./grep zzz a.txt", "false",
    "no-such-program", "(exit 1)", "sed q1 a.txt", "awk 'END { exit 1 }' a.txt", "realpath -qe nope",
    "chmod -f +x nope", "timeout 0.001 sleep 1", "shift", "grep zzz a.txt > nope/out", "grep zzz < nope",
    "grep zzz 2>/dev/null < nope", "echo text >&7", "echo text > /dev/full", "grep \"$((1 / 0))\" a.txt",
    "grep \"${unset:?}\" a.txt", "test -f \"${!unset}\"", "echo \"${a b}\"", "xargs grep -s zzz < missing.txt",
    "xargs grep zzz < missing.txt", "find src -type f -exec ./fail.sh {} +", "find src -type f -exec ./fail.sh \\;",
    "{ o=-s; grep $o x nope; }", "grep $(echo -s) x nope", "PATH=. grep zzz a.txt",
    "( grep() { return 1; }; grep zzz a.txt )", "{ r='('; [[ a =~ $r ]]; }", "tee nope/out < a.txt",
    "echo $((./fail.sh) | (cat))", "sed", "grep -x \"`./fail.sh`\" empty.txt",
    "grep -d recursive alpha .", "sort --check=bad a.txt", "{ grep alpha binary.dat | grep beta; }", "git add ignored",
    "git log nope", "git diff --quiet nope", "git grep -E '('", "git merge-base --is-ancestor main nope",
];

#[rustfmt::skip]
const REDIRECTIONS: &[&str] = &[
    "2>/dev/null", ">/dev/null", "2>&1", ">/dev/null 2>&1", "2>&1 >/dev/null", "&>/dev/null", "2>&-", ">&2", "> out",
    "2> out", "3>&2 2>/dev/null 2>&3", "3>&1 1>&2 2>&3", "2>&1-", "2>& -", "3>/dev/null 2>&3-", "2\\\n>/dev/null",
    "2>\\\n&1", "2<&-", "2>>out", "02>/dev/null",
];

/// Each `@` is a part, and each `%` a redirection.
#[rustfmt::skip]
const SHAPES: &[&str] = &[
    "@ && @", "@ && @", "@ || @", "@; @", "@; @", "@\n@", "@ | @", "@ | @", "@ |& @", "@ | @ | @", "@ && @ || @", "@ %",
    "@ %", "( @ )", "{ @; } %", "( @ ) %", "{ ! @; }", "if @; then @; fi", "if @; then @; else @; fi",
    "if ! @; then @; fi %", "for i in 1 2; do @; done", "for i in 1 2; do @ || continue; @; done",
    "for i in 1 2; do @ && break; done", "while @; do @; break; done", "until @; do @; break; done",
    "while read -r w; do @; done < list.txt", "case a in a) @ ;; *) @ ;; esac", "v=$( @ )",
    "grep -x \"$( @ )\" empty.txt", "[ -n \"$( @ )\" ]", "export v=\"$( @ )\"", "diff <( @ ) a.txt", "[[ -z $( @ ) ]]",
    "( set -e; @; @ )", "( set -o pipefail; @ | @ )", "( set -x; @ )", "( @; exit $? )", "( @ || exit; @ )",
    "( @ || exit 1; @ )", "( @ || exit 3; @ )", "( @ | @; exit ${PIPESTATUS[0]} )", "{ time @; }",
    "@ # a comment; false\n@", "( set -e; @ && @; @ || exit 3 )",
];

const WRAPPERS: &[&str] = &["env X=1 ", "timeout 9 ", "nice ", "command ", "LC_ALL=C "];
const PROLOGUES: &[&str] = &[
    "",
    "",
    "",
    "",
    "set -e; ",
    "set -euo pipefail\n",
    "set -o pipefail; ",
    "set -x; ",
];

/// A line, and its twin that also leaves marks.
#[derive(Default)]
pub struct Line {
    pub text: String,
    pub marking: String,
    pub has_fault: bool,
    /// A shape has a command of its own that can give an answer, and leaves no mark.
    pub has_unmarked_question: bool,
}

impl Line {
    pub fn random(rng: &mut Rng) -> Self {
        let mut line = Self::default();
        line.push(pick(rng, PROLOGUES));
        if rng.u8(..12) == 0 {
            line.push("f() { ");
            line.part(rng, 1);
            line.push("; }; f; ");
        }
        line.shape(rng, 2);
        line
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.marking.push_str(text);
    }

    fn shape(&mut self, rng: &mut Rng, depth: u8) {
        let shape = pick(rng, SHAPES);
        self.has_unmarked_question |= ["grep ", "diff ", "[ ", "read "]
            .iter()
            .any(|command| shape.contains(command));
        for c in shape.chars() {
            match c {
                '@' => self.part(rng, depth),
                '%' => self.push(pick(rng, REDIRECTIONS)),
                c => self.push(&c.to_string()),
            }
        }
    }

    fn part(&mut self, rng: &mut Rng, depth: u8) {
        match rng.u8(..20) {
            0..4 if depth > 0 => {
                self.push("{ ");
                self.shape(rng, depth - 1);
                self.push("; }");
            }
            4 if depth > 0 => {
                let mut inner = Self::default();
                inner.shape(rng, 0);
                let quoted = |script: &str| format!("bash -c '{}'", script.replace('\'', r"'\''"));
                self.text += &quoted(&inner.text);
                self.marking += &quoted(&inner.marking);
                self.has_fault |= inner.has_fault;
                self.has_unmarked_question |= inner.has_unmarked_question;
            }
            5..8 => self.fault(pick(rng, FAULTS), ":"),
            8 => self.fault(pick(rng, STARVED), "[ -c /dev/stdin ]"),
            9..11 => self.push(pick(rng, UNEXPLAINED)),
            _ => self.sound(rng),
        }
    }

    /// A command that is a fault if the test holds where it runs.
    fn fault(&mut self, command: &str, test: &str) {
        self.text += command;
        self.marking += &format!("{{ if {test}; then : >> \"$MARKS/{FAULT_MARK}\"; fi; {command}; }}");
        self.has_fault = true;
    }

    fn sound(&mut self, rng: &mut Rng) {
        let mut command = String::from(pick(rng, SOUND));
        if command.ends_with('\n') {
            command = format!("{{ {command} }}");
        } else if ["grep", "diff", "cat"].iter().any(|name| command.starts_with(name)) && rng.u8(..5) == 0 {
            command.insert_str(0, pick(rng, WRAPPERS));
        }
        self.text += &command;
        self.marking += &format!("{{ {command} || {{ s=$?; : >> \"$MARKS/{ANSWER_MARK}\"; (exit $s); }}; }}");
    }
}

pub fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}
