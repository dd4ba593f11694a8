//! Turns the reasoning on an event into its verdict, and into what memory may learn from it.

use super::{Diagnosis, Reasoning, case::Case, notes, subject::Naming};
use crate::{
    observation::{Call, Lesson, Observation, Occasion, VALUE_DIGESTS, digest},
    secrets::Masked,
    shell::{Proof, Role},
    verdict::{Outcome, Verdict},
};

const MOST_WORDS_OF_WRAPPER: usize = 16;

impl<'p> Case<'_, 'p> {
    pub fn observe(&self, reasoning: &Reasoning<'p>) -> Observation {
        let event = self.event;
        let call = self.call(match reasoning {
            Reasoning::Failed(diagnosis, _) => diagnosis.failed_part.clone(),
            // Most calls succeed, and nothing shows the text of one that did.
            Reasoning::Succeeded => String::new(),
            _ => self.masked_shape(),
        });
        let lesson = match reasoning {
            Reasoning::Opened => Lesson::SessionOpened,
            Reasoning::Succeeded => Lesson::Worked {
                mentions: self.mentions(),
            },
            Reasoning::Failed(diagnosis, _) => Lesson::Failed(Box::new(diagnosis.cause.clone())),
            Reasoning::Unsettled(_) => Lesson::Unsettled {
                program: Naming {
                    case: self,
                    call: &call.text,
                    output: &Masked::new(b"", Vec::new()),
                    line: 0..0,
                    author: self.plan().and_then(|plan| plan.author_of(b"")),
                }
                .program(),
            },
            Reasoning::Answered(_) | Reasoning::Ignored(_) => Lesson::Nothing,
        };
        let occasion = Occasion {
            session: event.session.clone(),
            workspace: event.workspace.clone(),
            at: event.at,
        };
        Observation {
            verdict: self.verdict(reasoning),
            occasion,
            call,
            lesson,
        }
    }

    pub fn verdict(&self, reasoning: &Reasoning<'p>) -> Verdict {
        let mut verdict = match reasoning {
            Reasoning::Opened | Reasoning::Succeeded => Verdict::of(Outcome::Ok),
            Reasoning::Ignored(_) => Verdict::of(Outcome::Ignored),
            Reasoning::Unsettled(_) => Verdict::of(Outcome::Unknown),
            Reasoning::Answered(proof) => benign(proof, self.event.exit_code.unwrap_or_default()),
            Reasoning::Failed(diagnosis, _) => failure(diagnosis),
        };
        verdict.id.clone_from(&self.event.id);
        verdict.policy = Some(self.policy.digest());
        if !self.policy.settings.annotate {
            verdict.note = None;
        }
        verdict
    }

    /// `text` is the call's shape, or a part of it.
    fn call(&self, text: String) -> Call {
        let tool = self.tool_name();
        let folder = self.event.whereabouts().resolve("", "");
        let values = digest(self.raw_call().trim()) % VALUE_DIGESTS;
        let digest = digest(&format!("{tool} {folder} {} {values}", self.shape().text));
        Call { tool, text, digest }
    }

    /// The digests of what the words of a command, or the text arguments of another tool, may name.
    fn mentions(&self) -> Vec<u64> {
        let mut mentions = Vec::new();
        let mut mention = |folder: &str, word: &str| {
            let is_prose_or_code = word.contains(char::is_whitespace);
            if !is_prose_or_code {
                mentions.push(digest(without_version(word)));
                mentions.push(digest(&self.event.whereabouts().resolve(folder, word)));
            }
        };
        if let Some(plan) = self.plan() {
            for step in &plan.steps {
                // A wrapper's words end with its command's, which has a step of its own.
                let most = if step.role == Role::Wrapper {
                    MOST_WORDS_OF_WRAPPER
                } else {
                    usize::MAX
                };
                step.words
                    .iter()
                    .take(most)
                    .for_each(|word| mention(&step.folder, word));
            }
        } else if let Some(serde_json::Value::Object(arguments)) = self.event.parsed_arguments() {
            let texts = arguments.values().filter_map(serde_json::Value::as_str);
            texts.for_each(|text| mention("", text));
        }
        mentions
    }
}

fn benign(proof: &Proof<'_>, status: i64) -> Verdict {
    let answer = proof.candidates.last().map(|candidate| candidate.answer);
    Verdict {
        rule: answer.map(|answer| answer.rule.command.clone()),
        rule_id: answer.map(|answer| answer.rule.id()),
        note: Some(notes::benign(proof, status)),
        ..Verdict::of(Outcome::Benign)
    }
}

fn failure(diagnosis: &Diagnosis) -> Verdict {
    let cause = &diagnosis.cause;
    Verdict {
        rule: Some(diagnosis.rule.clone()),
        rule_id: Some(diagnosis.rule_id.clone()),
        category: Some(cause.category.clone()),
        signature: Some(cause.signature.clone()),
        kind: Some(cause.kind),
        hidden: diagnosis.behind.is_some(),
        note: diagnosis
            .behind
            .as_ref()
            .map(|behind| notes::hidden(behind, &cause.category)),
        ..Verdict::of(Outcome::Failure)
    }
}

/// `left-pad` in `left-pad@1` and `left-pad==1`. A scope's `@` comes first, and is part of the name.
fn without_version(word: &str) -> &str {
    let mut signs = word.match_indices(['@', '=', '<', '>', '[', '~']);
    match signs.find(|(at, _)| *at > 0) {
        Some((at, _)) => word.split_at(at).0,
        None => word,
    }
}
