//! `policy ledger`

mod views;

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use policy_engine::{Change, Filter, Format, Ledger, Policy};

use super::{Status, Wrong};
use crate::{
    layers::{Layers, home},
    terminal::{complain, counted, inert},
};

#[derive(clap::Args)]
pub struct Args {
    /// The ledger's file [default: $DSH_HOME/policy/ledger.db]
    #[arg(long, global = true, value_name = "FILE")]
    ledger: Option<PathBuf>,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// The top signatures
    List {
        #[command(flatten)]
        scope: Scope,
        /// The most to show
        #[arg(long, value_name = "N", default_value_t = 20)]
        limit: u32,
    },
    /// One signature, with its previews and advice
    Show(Named),
    /// A chart of failures by day and by tool
    Trend {
        #[command(flatten)]
        scope: Scope,
        /// How far back
        #[arg(long, value_name = "N", default_value_t = 14, value_parser = clap::value_parser!(u16).range(1..=366))]
        days: u16,
    },
    /// The briefing that a new agent session would get
    Brief {
        /// The workspace
        #[arg(long, value_name = "DIR", default_value = ".", value_parser = workspace)]
        workspace: String,
    },
    /// Stop the reminders for a signature; it is still counted
    Mute(Named),
    /// Resume the reminders for a signature
    Unmute(Named),
    /// Forget a signature
    Delete(Named),
    /// Forget everything
    Clear {
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Write the buckets as a document
    Export {
        #[command(flatten)]
        scope: Scope,
        /// Its form
        #[arg(long, default_value = "json", value_parser = ["json", "csv"])]
        format: String,
    },
}

#[derive(clap::Args)]
struct Scope {
    /// Only this workspace; `.` is the current folder
    #[arg(long, value_name = "DIR", value_parser = workspace)]
    workspace: Option<String>,
    /// Only this tool
    #[arg(long)]
    tool: Option<String>,
}

#[derive(clap::Args)]
struct Named {
    /// The signature, as `list` shows it
    signature: String,
    /// Only in this workspace, instead of in all
    #[arg(long, value_name = "DIR", value_parser = workspace)]
    workspace: Option<String>,
}

/// Hosts name a workspace by its absolute path.
fn workspace(name: &str) -> io::Result<String> {
    match name.starts_with('.') {
        true => Ok(std::path::absolute(name)?
            .components()
            .collect::<PathBuf>()
            .to_string_lossy()
            .into_owned()),
        false => Ok(name.into()),
    }
}

impl From<Scope> for Filter {
    fn from(Scope { workspace, tool }: Scope) -> Self {
        Self {
            workspace,
            tool,
            ..Self::default()
        }
    }
}

impl Named {
    fn found(self, ledger: &mut Ledger) -> Result<Filter> {
        let missing = Wrong(format!(
            "no bucket has the signature `{}`; see `policy ledger list`",
            self.signature
        ));
        let filter = Filter {
            signature: Some(self.signature),
            workspace: self.workspace,
            ..Filter::default()
        };
        if ledger.total(&filter)? == 0 {
            Err(missing.into())
        } else {
            Ok(filter)
        }
    }
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Status> {
        let policy = layers.load()?.policy;
        let path = self.ledger.map_or_else(|| home().map(|home| home.ledger()), Ok)?;
        if !path.exists() {
            complain(format_args!("there is no ledger at {} yet", path.display()));
        }
        let mut ledger = Ledger::at(&path);
        ledger
            .total(&Filter::default())
            .with_context(|| format!("cannot use the ledger {}", path.display()))?;
        self.action.run(&policy, &mut ledger, out)?;
        Ok(Status::Success)
    }
}

impl Action {
    fn run(self, policy: &Policy, ledger: &mut Ledger, out: &mut impl Write) -> Result<()> {
        let mut change = |named: Named, change, done| -> Result<String> {
            let filter = named.found(ledger)?;
            Ok(format!(
                "{done} {}.",
                counted(ledger.change(&filter, change)?, "bucket")
            ))
        };
        let said = match self {
            Self::Mute(named) => change(named, Change::Mute(true), "Muted")?,
            Self::Unmute(named) => change(named, Change::Mute(false), "Unmuted")?,
            Self::Delete(named) => change(named, Change::Delete, "Deleted")?,
            Self::Clear { yes } => {
                if !yes {
                    confirm(ledger.total(&Filter::default())?)?;
                }
                format!("Cleared {}.", counted(ledger.clear()?, "bucket"))
            }
            Self::Brief { workspace } => match ledger.briefing(policy, &workspace, None)? {
                Some(briefing) => briefing,
                None => {
                    complain(format_args!("there is no briefing for {workspace}"));
                    return Ok(());
                }
            },
            Self::List { scope, limit } => {
                let filter = scope.into();
                return Ok(views::list(
                    out,
                    &ledger.buckets(policy, &filter, Some(limit))?,
                    ledger.total(&filter)?,
                )?);
            }
            Self::Show(named) => {
                let filter = named.found(ledger)?;
                return Ok(views::show(out, &ledger.buckets(policy, &filter, None)?)?);
            }
            Self::Trend { scope, days } => return Ok(views::trend(out, &ledger.trend(&scope.into(), days)?)?),
            Self::Export { scope, format } if format == "csv" => {
                return Ok(write!(out, "{}", ledger.export(policy, &scope.into(), Format::Csv)?)?);
            }
            Self::Export { scope, .. } => {
                return Ok(writeln!(
                    out,
                    "{}",
                    ledger.export(policy, &scope.into(), Format::Json)?
                )?);
            }
        };
        Ok(writeln!(out, "{}", inert(&said))?)
    }
}

fn confirm(buckets: u32) -> Result<()> {
    if !io::stdin().is_terminal() {
        bail!("there is no terminal to ask on; pass --yes to clear the ledger");
    }
    write!(
        io::stderr(),
        "Forget {} and all daily counts? [y/N] ",
        counted(buckets as usize, "bucket")
    )?;
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    if !matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
        bail!(Wrong("nothing was cleared".into()));
    }
    Ok(())
}
