//! Takes out of an old bucket what today's ledger would not have stored.

use super::{call_of, signature};
use crate::{judge::Case, memory::Bucket, policy::Policy, text::preview};

pub fn masked(policy: &Policy, old: &Bucket) -> Bucket {
    // Masking alone would leave `deploy --key tulip` as it is. Only the call's shape is known to be harmless.
    let call = call_of(old, policy);
    let case = Case::new(policy, &call);
    let shape = case.masked_shape();
    // The subject is masked by itself, since the category before it could pass for the label of a secret.
    let subject = old.subject.as_deref();
    let subject = subject.map(|subject| policy.redact(&without_script(subject, &old.args, &shape)));
    let detail = case.mask_as_output(&old.detail, subject.as_deref().unwrap_or_default());
    Bucket {
        signature: signature(&old.tool, &old.category, subject.as_deref()),
        subject,
        args: preview(policy.redact(&shape).as_bytes(), policy.settings.max_args_chars),
        detail,
        ..old.clone()
    }
}

/// Format 1 could take an inline script for the name of a file, as in `python3 login('tulip'): refused`.
fn without_script(subject: &str, call: &str, shape: &str) -> String {
    let Some((program, message)) = subject.split_once(": ") else {
        return subject.into();
    };
    let Some((interpreter, script)) = program.split_once(' ') else {
        return subject.into();
    };
    let is_code = script.contains(['(', '\'', '"']);
    if is_code && call.contains(script) && !shape.contains(script) {
        return format!("{interpreter}: {message}");
    }
    subject.into()
}
