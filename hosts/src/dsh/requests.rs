//! What the settings page and the `/policy` command ask for.

use std::fmt::Write;

use policy_engine::{Change, Filter, Format, Ledger, LedgerError, Reload, one_line};
use serde::Deserialize;
use serde_json::json;

const PAGE_BUCKETS: u32 = 50;
const PAGE_DAYS: u16 = 14;
const SHOWN_PROBLEMS: usize = 100;
const SUMMARY_LINES: u32 = 10;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    Overview {
        workspace: Option<String>,
        tool: Option<String>,
        text: Option<String>,
        limit: Option<u32>,
        days: Option<u16>,
    },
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

/// Answers one request, given as JSON.
pub fn answer(request: &str, status: &Reload, ledger: &mut Ledger) -> Result<String, String> {
    let request: Request = serde_json::from_str(request).map_err(|error| format!("bad request: {error}"))?;
    match request {
        // An edit that fails must say so, and not seem to succeed in memory.
        Request::Mute { .. } | Request::Delete { .. } | Request::Clear => {
            carry_out(&request, status, ledger).map_err(|error| format!("cannot change the ledger: {error}"))
        }
        _ => ledger
            .or_in_memory(|ledger| carry_out(&request, status, ledger))
            .ok_or_else(|| "cannot read the ledger".into()),
    }
}

fn carry_out(request: &Request, status: &Reload, ledger: &mut Ledger) -> Result<String, LedgerError> {
    let one = |signature: &String, workspace: &String| Filter {
        signature: Some(signature.clone()),
        workspace: Some(workspace.clone()),
        ..Filter::default()
    };
    let changed = match request {
        Request::Overview {
            workspace,
            tool,
            text,
            limit,
            days,
        } => {
            let filter = Filter {
                workspace: workspace.clone(),
                tool: tool.clone(),
                text: text.clone(),
                signature: None,
            };
            return overview(
                status,
                ledger,
                &filter,
                limit.unwrap_or(PAGE_BUCKETS),
                days.unwrap_or(PAGE_DAYS),
            );
        }
        Request::Summary { workspace } => {
            return summary(
                status,
                ledger,
                &Filter {
                    workspace: workspace.clone(),
                    ..Filter::default()
                },
            );
        }
        Request::Export { format } => return ledger.export(&status.policy, &Filter::default(), *format),
        Request::Mute {
            signature,
            workspace,
            muted,
        } => ledger.change(&one(signature, workspace), Change::Mute(*muted))?,
        Request::Delete { signature, workspace } => ledger.change(&one(signature, workspace), Change::Delete)?,
        Request::Clear => ledger.clear()?,
    };
    Ok(json!({ "changed": changed }).to_string())
}

fn overview(
    status: &Reload,
    ledger: &mut Ledger,
    filter: &Filter,
    limit: u32,
    days: u16,
) -> Result<String, LedgerError> {
    let Reload {
        policy,
        rejected,
        problems,
    } = status;
    let [workspaces, tools] = ledger.facets()?;
    let overview = json!({
        "buckets": ledger.buckets(policy, filter, Some(limit))?,
        "total": ledger.total(filter)?,
        "workspaces": workspaces,
        "tools": tools,
        "trend": ledger.trend(filter, days)?,
        "storage": ledger.storage(),
        "path": ledger.path().map(|path| path.to_string_lossy()),
        "storageProblem": ledger.problem(),
        "policy": {
            "digest": policy.digest(),
            "loadedAt": policy.loaded_at(),
            "files": policy.files(),
            "counts": policy.counts(),
            "recording": policy.settings().enabled && policy.settings().record,
            "rejected": rejected,
            "problems": problems.iter().take(SHOWN_PROBLEMS).collect::<Vec<_>>(),
        },
    });
    Ok(overview.to_string())
}

fn summary(status: &Reload, ledger: &mut Ledger, filter: &Filter) -> Result<String, LedgerError> {
    let Reload {
        policy,
        rejected,
        problems,
    } = status;
    let buckets = ledger.buckets(policy, filter, Some(SUMMARY_LINES))?;
    let counts = policy.counts();
    let (builtin, own) = (
        counts.benign_exits + counts.failures,
        counts.extra_rules + counts.user_failures,
    );
    let mut lines = vec![format!(
        "Policy {}: {builtin} built-in rules and {own} of yours.",
        policy.digest()
    )];
    lines.extend(policy.files().iter().map(|file| format!("- {file}")));
    lines.extend((!policy.settings().enabled).then(|| "It is switched off.".into()));
    lines.extend(rejected.then(|| "The files are invalid, and are not in force:".into()));
    lines.extend(
        problems
            .iter()
            .take(SUMMARY_LINES as usize)
            .map(|problem| format!("- {problem}")),
    );
    let mut storage = ledger
        .path()
        .map_or("Ledger: in memory".into(), |path| format!("Ledger: {}", path.display()));
    if !policy.settings().record {
        let _ = write!(storage, ", not recording");
    }
    lines.push(storage);
    lines.push(
        if buckets.is_empty() {
            "No failures are recorded."
        } else {
            "Top failures:"
        }
        .into(),
    );
    for bucket in buckets {
        let muted = if bucket.muted { ", muted" } else { "" };
        lines.push(format!(
            "- {} ({} in all, {} recent{muted})",
            bucket.signature, bucket.count, bucket.recent_count
        ));
    }
    Ok(lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n"))
}
