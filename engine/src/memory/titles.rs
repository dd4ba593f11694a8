//! What failed, in words: "`rg` is not on PATH". Of a tool's text it quotes only names too plain to be an instruction.

use super::{Bucket, reach::Reach, wording::Language};
use crate::{
    policy::{Policy, template},
    text::quotable,
};

pub fn title(policy: &Policy, bucket: &Bucket, reach: Reach, language: Language) -> String {
    let Some(lore) = policy.builtin.lore.of(&bucket.category) else {
        return of_users_category(bucket, language);
    };
    let on_machine = lore.title_on_machine.iter().filter(|_| reach == Reach::Machine);
    let mut templates = on_machine.chain(&lore.titles).map(|text| language.of_text(text));
    let can_be_filled = |text: &&str| template::names(text).all(|name| value(bucket, name, language).is_some());
    let Some(text) = templates.find(can_be_filled) else {
        return of_users_category(bucket, language);
    };
    let title = template::fill(text, |name| value(bucket, name, language).unwrap_or_default());
    // Chinese has spaces only around a quoted name.
    title.replace(" 该调用", "该调用").replace("该调用 ", "该调用")
}

/// The category is the policy's own text, apart from any status or signal after it.
fn of_users_category(bucket: &Bucket, language: Language) -> String {
    let program = value(bucket, "program", language).unwrap_or_default();
    let category = bucket.category.split(':').next().unwrap_or_default();
    let subject = value(bucket, "subject", language).map(|subject| format!(" {subject}"));
    let subject = subject.unwrap_or_default();
    match language {
        Language::English => format!("{program} fails with {category}{subject}"),
        Language::Chinese => format!("{program} 失败，原因是 {category}{subject}"),
    }
}

/// What `${name}` stands for. `None` if there is no such thing that may be quoted.
fn value(bucket: &Bucket, name: &str, language: Language) -> Option<String> {
    let names = &bucket.learnt.names;
    let quoted = |text: &str| (!text.is_empty()).then(|| format!("`{text}`"));
    let the_call = || language.choose("the call", "该调用").into();
    match name {
        "program" => Some(quoted(&names.program).unwrap_or_else(the_call)),
        "tool" => Some(
            names
                .program
                .split(' ')
                .next()
                .and_then(quoted)
                .unwrap_or_else(the_call),
        ),
        "subject" => quoted(quotable(bucket.subject.as_deref()?)?),
        "name" => quoted(&names.name),
        "status" => Some(quotable(bucket.category.split_once(':')?.1)?.into()),
        _ => None,
    }
}
