//! `policy doctor`

use std::{io::Write, time::Duration};

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use policy_engine::{Filter, Ledger};
use policy_hosts::{Fault, FaultKind, HookCommand, Setup, Standing, Trace, dsh::PolicyHome};

use super::Exit;
use crate::{agents, layers::policy_home, terminal::inert};

/// A hook's fault is shown for this long.
const FAULT_LASTS: SignedDuration = SignedDuration::from_hours(24);
const LOCK_WAIT: Duration = Duration::from_secs(1);
const LEDGER_FIX: &str = "end the process that locks it, make it writable, or move it away to start anew";
const SET_UP: &str = "set up";

/// How one thing is doing.
struct Checkup {
    name: &'static str,
    state: String,
    ailments: Vec<Ailment>,
}

struct Ailment {
    fault: String,
    fix: String,
}

pub fn run(out: &mut impl Write) -> Result<Exit> {
    let home = policy_home()?;
    let mut checkups = Vec::from(check_home(&home));
    let setups = agents::by_name().into_iter().filter_map(Setup::of);
    checkups.extend(setups.map(|setup| check_agent(&setup, &home)));

    for checkup in &checkups {
        writeln!(out, "{}: {}", checkup.name, inert(&checkup.state))?;
        for Ailment { fault, fix } in &checkup.ailments {
            writeln!(out, "  Fault: {}\n  Fix: {}", inert(fault), inert(fix))?;
        }
    }
    Ok(Exit::wrong_if(
        checkups.iter().any(|checkup| !checkup.ailments.is_empty()),
    ))
}

impl Checkup {
    fn of(name: &'static str, state: impl Into<String>) -> Self {
        Self {
            name,
            state: state.into(),
            ailments: Vec::new(),
        }
    }

    fn with(mut self, fault: impl Into<String>, fix: impl Into<String>) -> Self {
        let (fault, fix) = (fault.into(), fix.into());
        self.ailments.push(Ailment { fault, fix });
        self
    }
}

fn check_home(home: &PolicyHome) -> [Checkup; 2] {
    let reload = home.locations().in_force();
    let mut policy = Checkup::of("Policy", home.rules().to_string_lossy());
    if let Some(stand_in) = reload.stand_in() {
        let first_error = reload.problems.iter().find(|problem| problem.is_error());
        let cause = first_error.map(|problem| format!(" ({problem})")).unwrap_or_default();
        policy = policy.with(
            format!("the policy is invalid{cause}, so {stand_in}"),
            "mend what `policy check` shows",
        );
    }

    let mut ledger = Checkup::of("Ledger", home.ledger().to_string_lossy());
    let mut file = Ledger::only_at(home.ledger()).waiting_at_most(LOCK_WAIT);
    if let Err(error) = file.total(&reload.policy, &Filter::default()) {
        ledger = ledger.with(format!("the ledger cannot be used: {error}"), LEDGER_FIX);
    }
    [policy, ledger]
}

fn check_agent(setup: &Setup, home: &PolicyHome) -> Checkup {
    let title = setup.agent.title;
    let file = setup.file.display();
    let run_setup = format!("run `policy setup {}`", setup.agent.name);
    let standing = setup.standing();
    let own_home = match &standing {
        Ok(Standing::Ready(command)) => command.home(),
        _ => None,
    };
    let trace = Trace::of(setup.agent, own_home.as_ref().unwrap_or(home));

    let mut checkup = match standing {
        Ok(Standing::Absent) if setup.is_installed() || trace.last_call().is_some() => {
            Checkup::of(title, format!("not set up; {run_setup}"))
        }
        Ok(Standing::Absent) => Checkup::of(title, "not installed"),
        Ok(Standing::Outdated) => Checkup::of(title, "partly set up")
            .with(format!("the hooks in {file} are incomplete or out of date"), run_setup),
        Ok(Standing::SwitchedOff(why)) => {
            Checkup::of(title, "set up, but switched off").with(format!("{file} {why}"), "remove that from the file")
        }
        Ok(Standing::Ready(command)) => check_command(setup, &command, &run_setup),
        Err(cause) => Checkup::of(title, "unknown").with(format!("cannot read {file}: {cause}"), "mend that file"),
    };
    match (trace.last_call(), setup.hook.left_to_user) {
        (Some(at), _) => checkup.state.push_str(&format!("; last called {}", ago(at))),
        (None, _) if checkup.state != SET_UP => {}
        (None, Some(step)) => checkup.state.push_str(&format!("; never called: {step}")),
        (None, None) => checkup.state.push_str("; never called: start a new session"),
    }
    match trace
        .last_fault()
        .filter(|fault| fault.at.duration_until(Timestamp::now()) < FAULT_LASTS)
    {
        Some(fault) => with_fault(checkup, &fault),
        None => checkup,
    }
}

fn check_command(setup: &Setup, command: &HookCommand, run_setup: &str) -> Checkup {
    let checkup = Checkup::of(setup.agent.title, SET_UP);
    match command.missing_part() {
        Some(program) => checkup.with(format!("its hooks call {program}, which is missing"), run_setup),
        None => checkup,
    }
}

fn with_fault(checkup: Checkup, fault: &Fault) -> Checkup {
    let (what, fix) = match fault.kind {
        FaultKind::Payload => (
            "a payload was not understood, so the agent's payloads may have changed shape",
            "update dsh-policy; if it is the latest, report this with the agent's version",
        ),
        FaultKind::Ledger => ("a call was not recorded", LEDGER_FIX),
        FaultKind::Panic => ("the hook crashed", "report this with the place that it names"),
        FaultKind::Timeout => (
            "the hook gave up",
            "keep POLICY_HOME on a local disk, and see how long `policy check` takes",
        ),
    };
    checkup.with(format!("{}, {what}: {}", ago(fault.at), fault.cause), fix)
}

fn ago(at: Timestamp) -> String {
    let seconds = at.duration_until(Timestamp::now()).as_secs().max(0);
    match seconds {
        ..120 => format!("{seconds} s ago"),
        120..7200 => format!("{} min ago", seconds / 60),
        7200..172_800 => format!("{} h ago", seconds / 3600),
        _ => format!("{} days ago", seconds / 86_400),
    }
}
