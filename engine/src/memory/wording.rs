//! Reminders and briefings. They reach the model with the user's authority, so they hold the policy's own text, and
//! of a tool's text only names that are too plain to be an instruction.

use std::sync::LazyLock;

use jiff::Timestamp;

use super::{Bucket, briefing::Standing};
use crate::{
    policy::format::{Kind, Locale, Settings},
    text::quotable,
};

const HOUR: i64 = 60;
const DAY: i64 = 24 * HOUR;

#[derive(Clone, Copy)]
enum Language {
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
}

pub fn reminder(bucket: &Bucket, repeats: u32, settings: &Settings) -> String {
    let text = match Language::of(settings) {
        Language::English => english_reminder(bucket, repeats),
        Language::Chinese => chinese_reminder(bucket, repeats),
    };
    format!("[dsh-policy] {}", text.trim_end())
}

fn english_reminder(bucket: &Bucket, repeats: u32) -> String {
    let what = name(bucket);
    let advice = bucket.advice.english();
    let times = if repeats == 1 {
        "once".into()
    } else {
        format!("{repeats} times")
    };
    match bucket.kind {
        Kind::Blocker => format!(
            "This failure has occurred {times} in this workspace: {what}. \
             Retrying it unchanged is unlikely to help. {advice}"
        ),
        Kind::Finding => format!(
            "The same result has come back {times} in this session: {what}. \
             The changes so far have not affected it. {advice}"
        ),
    }
}

fn chinese_reminder(bucket: &Bucket, repeats: u32) -> String {
    let what = name(bucket);
    let advice = bucket.advice.chinese();
    match bucket.kind {
        Kind::Blocker => format!("此失败在本工作区已出现 {repeats} 次：{what}。原样重试多半无效。{advice}"),
        Kind::Finding => format!("同一结果在本会话中已出现 {repeats} 次：{what}。目前的改动没有影响到它。{advice}"),
    }
}

pub fn briefing(standing: &[Standing], now: Timestamp, settings: &Settings) -> String {
    let language = Language::of(settings);
    let mut text = String::from(match language {
        Language::English => {
            "[dsh-policy] Earlier sessions in this workspace kept meeting these blockers. They may have been fixed since."
        }
        Language::Chinese => "[dsh-policy] 本工作区之前的会话多次遇到以下阻碍，它们可能已被修复。",
    });
    for Standing { bucket, sessions } in standing {
        let what = name(bucket);
        let age = age(now.duration_since(bucket.last_seen).as_mins(), language);
        let line = match language {
            Language::English => format!(
                "{what} ({sessions} sessions, last seen {age} ago). {}",
                bucket.advice.english()
            ),
            Language::Chinese => format!(
                "{what}（{sessions} 个会话，最近一次在 {age}前）。{}",
                bucket.advice.chinese()
            ),
        };
        text.push_str("\n- ");
        text.push_str(line.trim_end());
    }
    text
}

fn age(minutes: i64, language: Language) -> String {
    let (amount, english_unit, chinese_unit) = if minutes < HOUR {
        (minutes.max(1), "minute", "分钟")
    } else if minutes < 2 * DAY {
        (minutes / HOUR, "hour", "小时")
    } else {
        (minutes / DAY, "day", "天")
    };
    match language {
        Language::English if amount == 1 => format!("1 {english_unit}"),
        Language::English => format!("{amount} {english_unit}s"),
        Language::Chinese => format!("{amount} {chinese_unit}"),
    }
}

/// The parts of a signature that may be quoted.
fn name(bucket: &Bucket) -> String {
    // What follows a colon in a category is the event's own status or signal.
    let category = match bucket.category.split_once(':') {
        Some((own, added)) if quotable(added).is_none() => own,
        _ => &bucket.category,
    };
    let mut name = match quotable(&bucket.tool) {
        Some(tool) => format!("{tool}:{category}"),
        None => category.into(),
    };
    if let Some(subject) = bucket.subject.as_deref().and_then(quotable) {
        name.push_str(&format!(" `{subject}`"));
    }
    name
}
