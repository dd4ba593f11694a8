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
    "grep \"$x\" empty.txt", "hits=$(grep zzz a.txt)",
];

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
];

#[rustfmt::skip]
const REDIRECTIONS: &[&str] = &[
    "2>/dev/null", ">/dev/null", "2>&1", ">/dev/null 2>&1", "2>&1 >/dev/null", "&>/dev/null", "2>&-", ">&2", "> out",
    "2> out", "3>&2 2>/dev/null 2>&3", "3>&1 1>&2 2>&3",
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

/// A line, and its twin that also leaves a mark whenever a fault runs.
#[derive(Default)]
pub struct Line {
    pub text: String,
    pub marking: String,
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

    pub fn has_fault(&self) -> bool {
        self.text != self.marking
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.marking.push_str(text);
    }

    fn shape(&mut self, rng: &mut Rng, depth: u8) {
        for c in pick(rng, SHAPES).chars() {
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
            }
            5..9 => {
                let fault = pick(rng, FAULTS);
                self.text += fault;
                self.marking += &format!("{{ : >> \"$MARK\"; {fault}; }}");
            }
            _ => {
                let command = pick(rng, SOUND);
                if command.ends_with('\n') {
                    return self.push(&format!("{{ {command} }}"));
                }
                if ["grep", "diff", "cat"].iter().any(|name| command.starts_with(name)) && rng.u8(..5) == 0 {
                    self.push(pick(rng, WRAPPERS));
                }
                self.push(command);
            }
        }
    }
}

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}
