//! What the settings page and the `/policy` command ask for.

use policy_engine::{Change, Filter, Format, Ledger, LedgerError, Reload, one_line};
use serde::Deserialize;
use serde_json::json;

use crate::look_at;

const PAGE_BUCKETS: u32 = 50;
const PAGE_DAYS: u16 = 14;
const SHOWN_PROBLEMS: usize = 100;
const SUMMARY_BUCKETS: u32 = 10;
const SUMMARY_PROBLEMS: usize = 10;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    Overview(View),
    Export {
        format: Format,
    },
    Mute {
        signature: String,
        workspace: String,
        muted: bool,
    },
    Delete {
        signature: String,
        workspace: String,
    },
    Clear,
    Summary {
        workspace: Option<String>,
    },
}

/// The part of the ledger that the page is showing.
#[derive(Deserialize)]
struct View {
    workspace: Option<String>,
    tool: Option<String>,
    text: Option<String>,
    limit: Option<u32>,
    days: Option<u16>,
}

/// Answers one request, given as JSON.
pub fn answer(request: &str, status: &Reload, ledger: &mut Ledger) -> Result<String, String> {
    let request: Request = serde_json::from_str(request).map_err(|error| format!("bad request: {error}"))?;
    let policy = &status.policy;
    match request {
        Request::Overview(view) => read(overview(status, ledger, &view)),
        Request::Summary { workspace } => read(summary(status, ledger, workspace)),
        Request::Export { format } => read(ledger.export(policy, &Filter::default(), format)),
        Request::Mute {
            signature,
            workspace,
            muted,
        } => changed(ledger.change(policy, &one_bucket(signature, workspace), Change::Mute(muted))),
        Request::Delete { signature, workspace } => {
            changed(ledger.change(policy, &one_bucket(signature, workspace), Change::Delete))
        }
        Request::Clear => changed(ledger.clear(policy)),
    }
}

fn read(answer: Result<String, LedgerError>) -> Result<String, String> {
    answer.map_err(|error| format!("cannot read the ledger: {error}"))
}

fn changed(buckets: Result<usize, LedgerError>) -> Result<String, String> {
    match buckets {
        Ok(buckets) => Ok(json!({ "changed": buckets }).to_string()),
        Err(error) => Err(format!("cannot change the ledger: {error}")),
    }
}

fn one_bucket(signature: String, workspace: String) -> Filter {
    Filter {
        signature: Some(signature),
        workspace: Some(workspace),
        ..Filter::default()
    }
}

fn overview(status: &Reload, ledger: &mut Ledger, view: &View) -> Result<String, LedgerError> {
    let policy = &status.policy;
    let filter = Filter {
        workspace: view.workspace.clone(),
        tool: view.tool.clone(),
        text: view.text.clone(),
        ..Filter::default()
    };
    let limit = view.limit.unwrap_or(PAGE_BUCKETS);
    let days = view.days.unwrap_or(PAGE_DAYS);
    let problems: Vec<_> = status.problems.iter().take(SHOWN_PROBLEMS).collect();
    let [workspaces, tools] = ledger.facets(policy)?;
    let overview = json!({
        "buckets": ledger.buckets(policy, &filter, Some(limit))?,
        "total": ledger.total(policy, &filter)?,
        "workspaces": workspaces,
        "tools": tools,
        "trend": ledger.trend(policy, &filter, days)?,
        "storage": ledger.storage(),
        "path": ledger.path().map(|path| path.to_string_lossy()),
        "storageProblem": ledger.problem(),
        "policy": {
            "digest": policy.digest(),
            "loadedAt": policy.loaded_at(),
            "files": policy.files(),
            "counts": policy.counts(),
            "recording": policy.settings().enabled && policy.settings().record,
            "rejected": status.is_rejected(),
            "inForce": status.in_force,
            "problems": problems,
        },
    });
    Ok(overview.to_string())
}

/// The reply to `/policy`.
fn summary(status: &Reload, ledger: &mut Ledger, workspace: Option<String>) -> Result<String, LedgerError> {
    let mut lines = policy_lines(status);
    lines.extend(ledger_lines(status, ledger, workspace)?);
    let lines: Vec<_> = lines.iter().map(|line| one_line(line)).collect();
    Ok(lines.join("\n"))
}

fn policy_lines(status: &Reload) -> Vec<String> {
    let policy = &status.policy;
    let digest = policy.digest();
    let counts = policy.counts();
    let builtin = counts.benign_exits + counts.failures;
    let own = counts.extra_rules + counts.user_failures;

    let mut lines = vec![format!("Policy {digest}: {builtin} built-in rules and {own} of yours.")];
    for file in policy.files() {
        lines.push(format!("- {file}"));
    }
    if !policy.settings().enabled {
        lines.push("It is switched off.".into());
    }
    if let Some(stand_in) = status.stand_in() {
        lines.push(format!("What is written is invalid, so {stand_in}:"));
    }
    for problem in status.problems.iter().take(SUMMARY_PROBLEMS) {
        lines.push(format!("- {problem}"));
    }
    lines
}

fn ledger_lines(status: &Reload, ledger: &mut Ledger, workspace: Option<String>) -> Result<Vec<String>, LedgerError> {
    let filter = Filter {
        workspace: workspace.map(|folder| look_at(&folder).project.unwrap_or(folder)),
        ..Filter::default()
    };
    let buckets = ledger.buckets(&status.policy, &filter, Some(SUMMARY_BUCKETS))?;

    let mut storage = match ledger.path() {
        Some(path) => format!("Ledger: {}", path.display()),
        None => "Ledger: in memory".into(),
    };
    if !status.policy.settings().record {
        storage.push_str(", not recording");
    }
    if buckets.is_empty() {
        return Ok(vec![storage, "No failures are recorded.".into()]);
    }

    let mut lines = vec![storage, "Top failures:".into()];
    for bucket in buckets {
        let muted = if bucket.muted { ", muted" } else { "" };
        lines.push(format!(
            "- {} ({} in all, {} recent{muted})",
            bucket.signature, bucket.count, bucket.recent_count
        ));
    }
    Ok(lines)
}
