//! The ledger as a document.

use serde::{Deserialize, Serialize};

use super::{Bucket, Filter, Ledger, Result};
use crate::policy::Policy;

/// The form of an export.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// `{"buckets":[…],"storage":"sqlite"}`.
    Json,
    /// A row for each bucket, which a spreadsheet opens as text.
    Csv,
}

#[derive(Serialize)]
struct Document {
    buckets: Vec<Bucket>,
    storage: &'static str,
}

/// A column's heading and its value.
type Column = (&'static str, fn(&Bucket) -> String);

const COLUMNS: [Column; 18] = [
    ("signature", |bucket| bucket.signature.clone()),
    ("category", |bucket| bucket.category.clone()),
    ("workspace", |bucket| bucket.workspace.clone()),
    ("count", |bucket| bucket.count.to_string()),
    ("recentCount", |bucket| bucket.recent_count.to_string()),
    ("remindersSent", |bucket| bucket.reminders_sent.to_string()),
    ("muted", |bucket| bucket.muted.to_string()),
    ("resolved", |bucket| bucket.resolved.to_string()),
    ("tool", |bucket| bucket.tool.clone()),
    ("kind", |bucket| bucket.kind.name().into()),
    ("firstSeen", |bucket| format!("{:.0}", bucket.first_seen)),
    ("lastSeen", |bucket| format!("{:.0}", bucket.last_seen)),
    ("args", |bucket| bucket.args.clone()),
    ("detail", |bucket| bucket.detail.clone()),
    ("remedy", |bucket| bucket.remedy.clone().unwrap_or_default()),
    ("reach", |bucket| bucket.reach.name().into()),
    ("briefed", |bucket| bucket.briefed.to_string()),
    ("metAfterBriefing", |bucket| bucket.met_after_briefing.to_string()),
];

impl Ledger {
    /// The matching buckets, the most frequent first.
    pub fn export(&mut self, policy: &Policy, filter: &Filter, format: Format) -> Result<String> {
        let buckets = self.buckets(policy, filter, None)?;
        match format {
            Format::Json => Ok(serde_json::to_string(&Document {
                buckets,
                storage: self.storage(),
            })?),
            Format::Csv => Ok(csv(&buckets)?),
        }
    }
}

fn csv(buckets: &[Bucket]) -> std::io::Result<String> {
    // Without a byte-order mark Excel misreads Chinese. With every field quoted, a `;` in one starts no cell.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    writer.write_record(COLUMNS.map(|(heading, _)| heading))?;
    for bucket in buckets {
        writer.write_record(COLUMNS.map(|(_, value)| inert(value(bucket))))?;
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A spreadsheet runs a cell that starts like a formula.
fn inert(cell: String) -> String {
    if cell
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    {
        format!("'{cell}")
    } else {
        cell
    }
}
