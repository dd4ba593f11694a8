//! `policy hook`. Whatever goes wrong, it ends soon, with 0, and prints a whole answer or none.

use std::{
    io::{self, Read, Write},
    panic,
    path::PathBuf,
    sync::mpsc,
    thread,
    time::Duration,
};

use policy_engine::EVENT_BYTES;
use policy_hosts::{Agent, Fault, FaultKind, Hook, Served, Trace, dsh::PolicyHome};

use super::Exit;
use crate::agents;

/// Well inside the timeout that `policy setup` gives the agents, and far beyond any call that goes well.
const DEADLINE: Duration = Duration::from_secs(3);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The agent that calls
    #[arg(ignore_case = true, value_parser = agents::with_hooks())]
    agent: &'static Agent,
    /// The folder of rules and ledger [default: $POLICY_HOME]
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Exit {
        let home = self.home.map(PolicyHome).or_else(PolicyHome::for_hook);
        let (Some(hook), Some(home)) = (self.agent.hook, home) else {
            return Exit::Success;
        };
        let trace = Trace::of(self.agent, &home);
        let served = serve_in_time(hook, home, &trace);
        if let Some(answer) = served.answer {
            let _ = writeln!(io::stdout(), "{answer}");
        }
        if let Some(fault) = served.fault {
            trace.note_fault(&fault);
        }
        Exit::Success
    }
}

/// The work has a thread of its own, so that this one outlives its panic and need not wait for its end.
fn serve_in_time(hook: &'static Hook, home: PolicyHome, trace: &Trace) -> Served {
    let (sender, receiver) = mpsc::channel();
    let on_panic = sender.clone();
    panic::set_hook(Box::new(move |panic| {
        // The message may quote a result, so only the place is kept.
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let _ = on_panic.send(faulty(FaultKind::Panic, format!("it panicked at {place}")));
    }));
    let work = move || sender.send(hook.serve(&read_payload(), &home)).is_ok();
    if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
        return faulty(FaultKind::Panic, format!("it could not start a thread: {error}"));
    }
    trace.note_call();

    receiver.recv_timeout(DEADLINE).unwrap_or_else(|_| {
        let cause = format!("it had no answer after {} seconds", DEADLINE.as_secs());
        faulty(FaultKind::Timeout, cause)
    })
}

/// One byte past the limit is enough to refuse it. The rest is drained, so that the agent's write does not fail.
fn read_payload() -> Vec<u8> {
    #[cfg(debug_assertions)]
    assert!(std::env::var_os("POLICY_TEST_PANIC").is_none(), "a test asked for this");

    let mut input = io::stdin().lock();
    let mut payload = Vec::new();
    let _ = (&mut input).take(EVENT_BYTES as u64 + 1).read_to_end(&mut payload);
    let _ = io::copy(&mut input, &mut io::sink());
    payload
}

fn faulty(kind: FaultKind, cause: String) -> Served {
    Served {
        answer: None,
        fault: Some(Fault::now(kind, cause)),
    }
}
