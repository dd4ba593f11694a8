//! Reminders and briefings. They reach the model with the user's authority, so they hold the policy's own text, and
//! of a tool's text only names that are too plain to be an instruction.

use std::sync::LazyLock;

use jiff::Timestamp;

use super::Bucket;
use crate::{
    policy::format::{Kind, Locale, Settings},
    text::quotable,
};

fn is_chinese(settings: &Settings) -> bool {
    static SYSTEM_IS_CHINESE: LazyLock<bool> =
        LazyLock::new(|| sys_locale::get_locale().is_some_and(|name| name.starts_with("zh")));
    settings.reminder_locale == Locale::Zh || (settings.reminder_locale == Locale::Auto && *SYSTEM_IS_CHINESE)
}

pub fn reminder(bucket: &Bucket, repeats: u32, settings: &Settings) -> String {
    let (chinese, what) = (is_chinese(settings), name(bucket));
    let times = if repeats == 1 {
        "once".into()
    } else {
        format!("{repeats} times")
    };
    let fact = match (chinese, bucket.kind) {
        (false, Kind::Blocker) => format!(
            "This failure has occurred {times} in this workspace: {what}. Retrying it unchanged is unlikely to help. "
        ),
        (false, Kind::Finding) => format!(
            "The same result has come back {times} in this session: {what}. The changes so far have not affected it. "
        ),
        (true, Kind::Blocker) => format!("此失败在本工作区已出现 {repeats} 次：{what}。原样重试多半无效。"),
        (true, Kind::Finding) => format!("同一结果在本会话中已出现 {repeats} 次：{what}。目前的改动没有影响到它。"),
    };
    format!("[dsh-policy] {fact}{}", advice(bucket, chinese))
        .trim_end()
        .into()
}

/// Each bucket comes with the number of sessions that met it.
pub fn briefing(standing: &[(usize, Bucket)], now: Timestamp, settings: &Settings) -> String {
    let chinese = is_chinese(settings);
    let heading = match chinese {
        false => {
            "[dsh-policy] Earlier sessions in this workspace kept meeting these blockers. They may have been fixed since."
        }
        true => "[dsh-policy] 本工作区之前的会话多次遇到以下阻碍，它们可能已被修复。",
    };
    let line = |(sessions, bucket): &(usize, Bucket)| {
        let (what, advice) = (name(bucket), advice(bucket, chinese));
        let (amount, en, zh) = match now.duration_since(bucket.last_seen).as_mins().max(1) {
            minutes @ ..60 => (minutes, "minute", "分钟"),
            minutes @ ..2880 => (minutes / 60, "hour", "小时"),
            minutes => (minutes / 1440, "day", "天"),
        };
        let plural = if amount == 1 { "" } else { "s" };
        match chinese {
            false => format!("\n- {what} ({sessions} sessions, last seen {amount} {en}{plural} ago). {advice}"),
            true => format!("\n- {what}（{sessions} 个会话，最近一次在 {amount} {zh}前）。{advice}"),
        }
    };
    standing
        .iter()
        .map(line)
        .fold(heading.into(), |text, line| text + line.trim_end())
}

fn name(bucket: &Bucket) -> String {
    // What follows a colon in a category is the event's own status or signal.
    let category = match bucket.category.split_once(':') {
        Some((own, added)) if quotable(added).is_none() => own,
        _ => &bucket.category,
    };
    let subject = bucket
        .subject
        .as_deref()
        .and_then(quotable)
        .map(|subject| format!(" `{subject}`"));
    let tool = quotable(&bucket.tool).map(|tool| format!("{tool}:"));
    [tool.as_deref(), Some(category), subject.as_deref()]
        .into_iter()
        .flatten()
        .collect()
}

fn advice(bucket: &Bucket, chinese: bool) -> &str {
    let (wanted, other) = if chinese {
        (&bucket.advice.zh, &bucket.advice.en)
    } else {
        (&bucket.advice.en, &bucket.advice.zh)
    };
    if wanted.is_empty() { other } else { wanted }.trim()
}
