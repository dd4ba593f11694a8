//! What each subcommand of `policy ledger` does.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, bail};
use policy_engine::{Change, Filter, Format, Ledger, Policy};
use policy_hosts::look_at;

use super::{ExportFormat, views};
use crate::{
    commands::Wrong,
    terminal::{complain, counted, inert},
};

pub fn list(policy: &Policy, ledger: &mut Ledger, filter: &Filter, limit: u32, out: &mut impl Write) -> Result<()> {
    let buckets = ledger.buckets(policy, filter, Some(limit))?;
    let total = ledger.total(policy, filter)?;
    if total == 0 && ledger.total(policy, &Filter::default())? > 0 {
        return Ok(writeln!(out, "No recorded failure matches.")?);
    }
    Ok(views::list(out, &buckets, total)?)
}

pub fn show(policy: &Policy, ledger: &mut Ledger, filter: &Filter, out: &mut impl Write) -> Result<()> {
    ensure_found(policy, ledger, filter)?;
    let buckets = ledger.buckets(policy, filter, None)?;
    Ok(views::show(out, &buckets)?)
}

pub fn trend(policy: &Policy, ledger: &mut Ledger, filter: &Filter, days: u16, out: &mut impl Write) -> Result<()> {
    let trend = ledger.trend(policy, filter, days)?;
    Ok(views::trend(out, &trend)?)
}

pub fn brief(policy: &Policy, ledger: &mut Ledger, workspace: &str, out: &mut impl Write) -> Result<()> {
    let project = look_at(workspace).project;
    match ledger.briefing(policy, project.as_deref().unwrap_or(workspace), Some(workspace))? {
        Some(briefing) => writeln!(out, "{}", inert(&briefing))?,
        None => complain(format_args!("there is no briefing for {workspace}")),
    }
    Ok(())
}

pub fn change(
    policy: &Policy,
    ledger: &mut Ledger,
    filter: &Filter,
    change: Change,
    out: &mut impl Write,
) -> Result<()> {
    ensure_found(policy, ledger, filter)?;
    let verb = match change {
        Change::Mute(true) => "Muted",
        Change::Mute(false) => "Unmuted",
        Change::Delete => "Deleted",
    };
    let changed = ledger.change(policy, filter, change)?;
    writeln!(out, "{verb} {}.", counted(changed, "bucket"))?;
    Ok(())
}

pub fn drop_remedy(policy: &Policy, ledger: &mut Ledger, filter: &Filter, out: &mut impl Write) -> Result<()> {
    ensure_found(policy, ledger, filter)?;
    let dropped = ledger.drop_remedies(policy, filter)?;
    if dropped == 0 {
        bail!(Wrong("that signature has no remedy".into()));
    }
    writeln!(out, "Dropped the remedy of {}.", counted(dropped, "bucket"))?;
    Ok(())
}

pub fn ask_and_clear(policy: &Policy, ledger: &mut Ledger, out: &mut impl Write) -> Result<()> {
    if !io::stdin().is_terminal() {
        bail!("there is no terminal to ask on; pass --yes to clear the ledger");
    }
    let total = ledger.total(policy, &Filter::default())?;
    let buckets = counted(total as usize, "bucket");
    write!(io::stderr(), "Forget {buckets} and all daily counts? [y/N] ")?;

    let mut reply = String::new();
    io::stdin().read_line(&mut reply)?;
    if !matches!(reply.trim().to_lowercase().as_str(), "y" | "yes") {
        bail!(Wrong("nothing was cleared".into()));
    }
    clear(policy, ledger, out)
}

pub fn clear(policy: &Policy, ledger: &mut Ledger, out: &mut impl Write) -> Result<()> {
    let cleared = ledger.clear(policy)?;
    writeln!(out, "Cleared {}.", counted(cleared, "bucket"))?;
    Ok(())
}

pub fn export(
    policy: &Policy,
    ledger: &mut Ledger,
    filter: &Filter,
    format: ExportFormat,
    out: &mut impl Write,
) -> Result<()> {
    match format {
        ExportFormat::Json => writeln!(out, "{}", ledger.export(policy, filter, Format::Json)?)?,
        // Its last row has a line end already.
        ExportFormat::Csv => write!(out, "{}", ledger.export(policy, filter, Format::Csv)?)?,
    }
    Ok(())
}

fn ensure_found(policy: &Policy, ledger: &mut Ledger, filter: &Filter) -> Result<()> {
    if ledger.total(policy, filter)? > 0 {
        return Ok(());
    }
    let signature = filter.signature.as_deref().unwrap_or_default();
    let message = format!("no bucket has the signature `{signature}`; see `policy ledger list`");
    bail!(Wrong(message))
}
