//! `policy ledger`

mod actions;
mod import;
mod views;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::Timestamp;
use policy_engine::{Change, Filter, Kind, Ledger, Policy, State};
use policy_hosts::look_at;

use super::Exit;
use crate::{
    history::Sources,
    layers::{Layers, policy_home},
    terminal::complain,
    when,
};

#[derive(clap::Args)]
pub struct Args {
    /// The ledger's file [default: $POLICY_HOME/ledger.db]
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
        only: BucketArgs,
        /// The most to show
        #[arg(long, value_name = "N", default_value_t = 20)]
        limit: u32,
    },
    /// One signature, with its remedy, previews and advice
    Show(SignatureArgs),
    /// A chart of failures by day and by tool
    Trend {
        #[command(flatten)]
        only: FilterArgs,
        /// How far back
        #[arg(long, value_name = "N", default_value_t = 14, value_parser = clap::value_parser!(u16).range(1..=366))]
        days: u16,
    },
    /// The briefing that a new agent session would get
    Brief {
        /// The workspace
        #[arg(long, value_name = "DIR", default_value = ".", value_parser = folder_name)]
        workspace: String,
    },
    /// Learn from past sessions, each once
    Import(Sources),
    /// Stop the reminders for a signature; it is still counted
    Mute(SignatureArgs),
    /// Resume the reminders for a signature
    Unmute(SignatureArgs),
    /// Drop a signature's remedy, so that it is neither offered nor learnt again
    DropRemedy(SignatureArgs),
    /// Forget a signature
    Delete(SignatureArgs),
    /// Forget everything
    Clear {
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Write the buckets as a document
    Export {
        #[command(flatten)]
        only: BucketArgs,
        /// Its form
        #[arg(long, default_value = "json", value_enum)]
        format: ExportFormat,
    },
}

#[derive(clap::Args)]
struct FilterArgs {
    /// Only this workspace; `.` is the current folder
    #[arg(long, value_name = "DIR", value_parser = workspace_name)]
    workspace: Option<String>,
    /// Only this tool
    #[arg(long)]
    tool: Option<String>,
}

#[derive(clap::Args)]
struct BucketArgs {
    #[command(flatten)]
    of: FilterArgs,
    /// Only those in this state
    #[arg(long, ignore_case = true, value_parser = one_of([State::Open, State::Resolved, State::Muted], State::name))]
    state: Option<State>,
    /// Only those of this kind
    #[arg(long, ignore_case = true, value_parser = one_of([Kind::Blocker, Kind::Finding], Kind::name))]
    kind: Option<Kind>,
    /// Only those last met since then: a day (2027-01-31), a time, or an age (36h, 7d)
    #[arg(long, value_name = "WHEN", value_parser = when::start_of)]
    since: Option<Timestamp>,
    /// Only those last met by then; a day counts to its end
    #[arg(long, value_name = "WHEN", value_parser = when::end_of)]
    until: Option<Timestamp>,
}

#[derive(clap::Args)]
struct SignatureArgs {
    /// The signature, as `list` shows it
    signature: String,
    /// Only in this workspace, instead of in all
    #[arg(long, value_name = "DIR", value_parser = workspace_name)]
    workspace: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ExportFormat {
    Json,
    Csv,
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(name)).try_map(move |given| {
        let found = values
            .into_iter()
            .find(|&value| name(value).eq_ignore_ascii_case(&given));
        found.ok_or("no such value")
    })
}

/// From inside a linked worktree, `.` is the repository's main worktree, under which the ledger has it.
fn workspace_name(given: &str) -> io::Result<String> {
    let folder = folder_name(given)?;
    if !given.starts_with('.') {
        return Ok(folder);
    }
    Ok(look_at(&folder).project.unwrap_or(folder))
}

/// Hosts name a workspace by its absolute path.
fn folder_name(given: &str) -> io::Result<String> {
    if !given.starts_with('.') {
        return Ok(given.into());
    }
    let absolute = std::path::absolute(given)?;
    // This drops a trailing slash.
    let tidy: PathBuf = absolute.components().collect();
    Ok(tidy.to_string_lossy().into_owned())
}

impl From<FilterArgs> for Filter {
    fn from(args: FilterArgs) -> Self {
        Self {
            workspace: args.workspace,
            tool: args.tool,
            ..Self::default()
        }
    }
}

impl From<BucketArgs> for Filter {
    fn from(args: BucketArgs) -> Self {
        Self {
            state: args.state,
            kind: args.kind,
            since: args.since,
            before: args.until,
            ..args.of.into()
        }
    }
}

impl From<SignatureArgs> for Filter {
    fn from(args: SignatureArgs) -> Self {
        Self {
            signature: Some(args.signature),
            workspace: args.workspace,
            ..Self::default()
        }
    }
}

impl Args {
    pub fn run(self, layers: &Layers, out: &mut impl Write) -> Result<Exit> {
        let policy = layers.load()?.policy;
        let path = match self.ledger {
            Some(named) => named,
            None => policy_home()?.ledger(),
        };
        if !path.exists() && !matches!(self.action, Action::Import(_)) {
            complain(format_args!("there is no ledger at {} yet", path.display()));
        }
        let mut ledger = open(&policy, &path)?;
        self.action.run(&policy, &mut ledger, out)
    }
}

fn open(policy: &Policy, path: &Path) -> Result<Ledger> {
    let mut ledger = Ledger::only_at(path);
    // The file is opened on first use. Using it here gives an error that names it.
    let first_use = ledger.total(policy, &Filter::default());
    first_use.with_context(|| format!("cannot use the ledger {}", path.display()))?;
    Ok(ledger)
}

impl Action {
    fn run(self, policy: &Policy, ledger: &mut Ledger, out: &mut impl Write) -> Result<Exit> {
        let done = match self {
            Self::Import(sources) => return import::run(policy, ledger, &sources, out),
            Self::List { only, limit } => actions::list(policy, ledger, &only.into(), limit, out),
            Self::Show(named) => actions::show(policy, ledger, &named.into(), out),
            Self::Trend { only, days } => actions::trend(policy, ledger, &only.into(), days, out),
            Self::Brief { workspace } => actions::brief(policy, ledger, &workspace, out),
            Self::Mute(named) => actions::change(policy, ledger, &named.into(), Change::Mute(true), out),
            Self::Unmute(named) => actions::change(policy, ledger, &named.into(), Change::Mute(false), out),
            Self::DropRemedy(named) => actions::drop_remedy(policy, ledger, &named.into(), out),
            Self::Delete(named) => actions::change(policy, ledger, &named.into(), Change::Delete, out),
            Self::Clear { yes: true } => actions::clear(policy, ledger, out),
            Self::Clear { yes: false } => actions::ask_and_clear(policy, ledger, out),
            Self::Export { only, format } => actions::export(policy, ledger, &only.into(), format, out),
        };
        done.map(|()| Exit::Success)
    }
}
