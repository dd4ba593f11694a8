//! Turns the reasoning on an event into its verdict, and into what memory may learn from it.

use super::{Diagnosis, Reasoning, case::Case, notes, subject::Naming};
use crate::{
    observation::{Call, Lesson, Observation, Occasion, VALUE_DIGESTS, digest},
    secrets::Masked,
    shell::Proof,
    verdict::{Outcome, Verdict},
};

impl<'p> Case<'_, 'p> {
    pub fn observe(&self, reasoning: &Reasoning<'p>) -> Observation {
        let call = match reasoning {
            Reasoning::Failed(diagnosis, _) => self.call(diagnosis.failed_part.clone()),
            // Most calls succeed, and nothing shows or compares the text of one that did.
            Reasoning::Succeeded | Reasoning::Opened => Call {
                tool: self.tool_name(),
                ..Call::default()
            },
            _ => self.call(self.masked_shape()),
        };
        let lesson = match reasoning {
            Reasoning::Opened => Lesson::SessionOpened,
            Reasoning::Failed(diagnosis, _) => Lesson::Failed(Box::new(diagnosis.cause.clone())),
            Reasoning::Unsettled(_) => Lesson::Unsettled {
                program: self.likeliest_program(&call.text),
                suspicion: self.suspected_failure().map(|diagnosis| Box::new(diagnosis.cause)),
            },
            Reasoning::Succeeded | Reasoning::Answered(_) | Reasoning::Ignored(_) => Lesson::Nothing,
        };
        Observation {
            verdict: self.verdict(reasoning),
            occasion: self.occasion(),
            evidence: self.evidence(reasoning),
            call,
            lesson,
        }
    }

    fn occasion(&self) -> Occasion {
        let event = self.event;
        Occasion {
            session: event.session.clone(),
            workspace: event.project().into(),
            at: event.at,
            batch: event.batch.as_deref().map(digest),
            live_folder: event.live.as_ref().map(|_| event.workspace.clone()),
        }
    }

    fn likeliest_program(&self, shape: &str) -> String {
        let naming = Naming {
            case: self,
            call: shape,
            output: &Masked::new(b"", Vec::new()),
            line: 0..0,
            author: self.plan().and_then(|plan| plan.author_of(b"")),
        };
        naming.program()
    }

    pub fn verdict(&self, reasoning: &Reasoning<'p>) -> Verdict {
        let mut verdict = match reasoning {
            Reasoning::Opened | Reasoning::Succeeded => Verdict::of(Outcome::Ok),
            Reasoning::Ignored(_) => Verdict::of(Outcome::Ignored),
            Reasoning::Unsettled(_) => Verdict::of(Outcome::Unknown),
            Reasoning::Answered(proof) => benign(proof, self.event.exit_code.unwrap_or_default()),
            Reasoning::Failed(diagnosis, _) => failure(diagnosis),
        };
        if matches!(reasoning, Reasoning::Failed(..) | Reasoning::Unsettled(_)) && self.policy.settings.enabled {
            verdict.note = verdict.note.or_else(|| self.note_on_hidden_status());
        }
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
