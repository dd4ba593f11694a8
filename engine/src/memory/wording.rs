//! Hints, reminders and briefings. They reach the model with the user's authority, so they hold only the policy's own
//! text, a title, and a remedy.

use std::sync::LazyLock;

use super::{
    Bucket,
    briefing::Standing,
    guard::Repeat,
    reach::Reach,
    remedy::{Form, Remedy},
    titles::title,
};
use crate::policy::{
    Policy,
    format::{Advice, Locale, Settings},
};

const SIGNATURE: &str = "[dsh-policy]";

#[derive(Clone, Copy)]
pub enum Language {
    English,
    Chinese,
}

static SYSTEM_LANGUAGE: LazyLock<Language> = LazyLock::new(|| match sys_locale::get_locale() {
    Some(name) if name.starts_with("zh") => Language::Chinese,
    _ => Language::English,
});

impl Language {
    fn of(settings: &Settings) -> Self {
        match settings.reminder_locale {
            Locale::Auto => *SYSTEM_LANGUAGE,
            Locale::En => Self::English,
            Locale::Zh => Self::Chinese,
        }
    }

    pub fn choose<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }

    pub fn of_text(self, text: &Advice) -> &str {
        self.choose(text.english(), text.chinese())
    }

    /// Leaves out the sentences that are empty.
    fn join(self, sentences: &[&str]) -> String {
        let filled: Vec<&str> = sentences.iter().copied().filter(|text| !text.is_empty()).collect();
        filled.join(self.choose(" ", ""))
    }
}

pub fn reminder(policy: &Policy, bucket: &Bucket, repeat: Repeat, remedy: Option<&Remedy>) -> String {
    let language = Language::of(&policy.settings);
    let what = title(policy, bucket, Reach::Workspace, language);
    let fact = match language {
        Language::English => english_repeat(&what, repeat),
        Language::Chinese => chinese_repeat(&what, repeat),
    };
    let worked = remedy.map(|remedy| earlier(remedy, language)).unwrap_or_default();
    // A remedy says more than the built-in advice, and the user's own is always given.
    let is_users = policy.builtin.lore.of(&bucket.category).is_none();
    let advice = if remedy.is_none() || is_users {
        language.of_text(&bucket.advice)
    } else {
        ""
    };
    format!("{SIGNATURE} {}", language.join(&[&fact, &worked, advice]))
}

fn english_repeat(what: &str, repeat: Repeat) -> String {
    const RETRYING: &str = "Retrying it unchanged is unlikely to help.";
    let times = |count| {
        if count == 1 {
            "once".into()
        } else {
            format!("{count} times")
        }
    };
    match repeat {
        Repeat::InWorkspace(count) => format!(
            "This failure has occurred {} in this workspace: {what}. {RETRYING}",
            times(count)
        ),
        Repeat::InSession(count) => format!(
            "This failure has occurred {} in this session: {what}. {RETRYING}",
            times(count)
        ),
        Repeat::DespiteChanges(count) => format!(
            "The same result has come back {} in this session: {what}. The changes so far have not affected it.",
            times(count)
        ),
    }
}

fn chinese_repeat(what: &str, repeat: Repeat) -> String {
    match repeat {
        Repeat::InWorkspace(count) => format!("此失败在本工作区已出现 {count} 次：{what}。原样重试多半无效。"),
        Repeat::InSession(count) => format!("此失败在本会话中已出现 {count} 次：{what}。原样重试多半无效。"),
        Repeat::DespiteChanges(count) => {
            format!("同一结果在本会话中已出现 {count} 次：{what}。目前的改动没有影响到它。")
        }
    }
}

/// For a session's first sight of a failure, if there is a remedy or advice of the user's own.
pub fn hint(policy: &Policy, bucket: &Bucket, remedy: Option<&Remedy>, is_users: bool) -> Option<String> {
    let language = Language::of(&policy.settings);
    let advice = if is_users { language.of_text(&bucket.advice) } else { "" };
    let worked = remedy.map(|remedy| earlier(remedy, language)).unwrap_or_default();
    if advice.is_empty() && worked.is_empty() {
        return None;
    }
    let what = capitalised(&title(policy, bucket, Reach::Workspace, language)) + language.choose(".", "。");
    Some(format!("{SIGNATURE} {}", language.join(&[&what, &worked, advice])))
}

pub fn heading(settings: &Settings) -> &'static str {
    Language::of(settings).choose("[dsh-policy] From earlier sessions:", "[dsh-policy] 来自之前的会话：")
}

pub fn briefing_line(
    policy: &Policy,
    Standing {
        bucket, reach, remedy, ..
    }: &Standing,
) -> String {
    let language = Language::of(&policy.settings);
    let what = title(policy, bucket, *reach, language);
    // It was mended, and has come back before.
    let mut line = if bucket.resolved {
        language.choose(
            format!("In new sessions, {what}"),
            format!("{what}（新会话中会再次出现）"),
        )
    } else {
        capitalised(&what)
    };
    if let Some(remedy) = remedy {
        line.push_str(language.choose("; ", "；此前"));
        line.push_str(&worked(remedy, language));
    }
    line.push_str(language.choose(".", "。"));

    // Of a thing that is missing, the built-in advice says nothing that its title does not.
    let lore = policy.builtin.lore.of(&bucket.category);
    let needs_advice = lore.is_none_or(|lore| lore.lacks.is_none() && remedy.is_none());
    let advice = if needs_advice {
        language.of_text(&bucket.advice)
    } else {
        ""
    };
    language.join(&[&line, advice])
}

fn earlier(remedy: &Remedy, language: Language) -> String {
    let worked = worked(remedy, language);
    language.choose(format!("Earlier, {worked}."), format!("此前{worked}。"))
}

fn worked(remedy: &Remedy, language: Language) -> String {
    let words = &remedy.words;
    let folder = words.strip_prefix("cd ").unwrap_or(words);
    match remedy.form {
        Form::Instead => language.choose(format!("`{words}` worked instead"), format!("改用 `{words}` 成功了")),
        Form::Cure => language.choose(format!("`{words}` mended it"), format!("运行 `{words}` 后已解决")),
        Form::Setup => language.choose(
            format!("it worked after `{words}`"),
            format!("先执行 `{words}` 后成功了"),
        ),
        Form::Prefix => language.choose(
            format!("it worked with `{words}` in front of the command"),
            format!("在命令前加上 `{words}` 后成功了"),
        ),
        Form::Folder => language.choose(
            format!("it worked in `{folder}`"),
            format!("在 `{folder}` 中运行成功了"),
        ),
    }
}

fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(chars)
        .collect()
}
