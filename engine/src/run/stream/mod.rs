//! An event a line in, a verdict a line out. Batches are judged side by side and settled in order.
//!
//! One thread reads batches and deals them to the judges in turn. The caller's thread collects from the judges in the
//! same turn, which keeps the order, and it alone touches the ledger.

mod lines;

use std::{
    io::{self, Read, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel},
    },
    thread,
    time::Duration,
};

pub use lines::{Batch, Batches, Line};

use crate::{
    judge::judge,
    memory::Ledger,
    observation::Observation,
    policy::{Policy, load::LivePolicy},
    verdict::Verdict,
};

const MOST_JUDGES: usize = 4;
/// Enough that a judge seldom needs to grow its stack for a long line.
const JUDGE_STACK: usize = 64 << 20;
/// How often a ledger that has lost its file is looked after while no input comes.
const IDLE: Duration = Duration::from_secs(1);

/// A batch, and the one policy that judged it.
struct Judged {
    policy: Arc<Policy>,
    observations: Vec<Observation>,
}

/// Judges every line of the input, and says how many were not events. A verdict is written once it is in the ledger.
/// `warn` hears at once if the ledger's file cannot be used.
pub fn evaluate(
    input: impl Read + Send + 'static,
    live: &Arc<LivePolicy>,
    ledger: &mut Ledger,
    output: &mut impl Write,
    warn: impl Fn(&str),
) -> io::Result<usize> {
    let judges = start_judges(input, live)?;
    let mut bad_lines = 0;
    for judge in judges.iter().cycle() {
        let Some(judged) = next_from(judge, live, ledger) else {
            break;
        };
        let Judged {
            policy,
            mut observations,
        } = judged?;
        ledger.settle(&policy, &mut observations);
        if let Some(problem) = ledger.new_problem() {
            warn(problem);
        }
        bad_lines += observations.iter().filter(|seen| seen.verdict.error.is_some()).count();
        write_verdicts(output, &observations)?;
    }
    ledger.catch_up(&live.policy());
    Ok(bad_lines)
}

/// Waits for a judge's next batch, or for the end of the input.
fn next_from(
    judge: &Receiver<io::Result<Judged>>,
    live: &LivePolicy,
    ledger: &mut Ledger,
) -> Option<io::Result<Judged>> {
    loop {
        match judge.recv_timeout(IDLE) {
            Ok(judged) => return Some(judged),
            Err(RecvTimeoutError::Timeout) => ledger.catch_up_if_due(&live.policy()),
            Err(RecvTimeoutError::Disconnected) => return None,
        }
    }
}

fn write_verdicts(output: &mut impl Write, observations: &[Observation]) -> io::Result<()> {
    let mut text = Vec::new();
    for observation in observations {
        serde_json::to_writer(&mut text, &observation.verdict)?;
        text.push(b'\n');
    }
    output.write_all(&text)?;
    output.flush()
}

/// Gives each judge's results.
fn start_judges(
    input: impl Read + Send + 'static,
    live: &Arc<LivePolicy>,
) -> io::Result<Vec<Receiver<io::Result<Judged>>>> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut inboxes = Vec::new();
    let mut outboxes = Vec::new();
    for _ in 0..cores.min(MOST_JUDGES) {
        let (inbox, batches) = sync_channel(1);
        let (results, outbox) = sync_channel(2);
        let live = live.clone();
        thread::Builder::new()
            .stack_size(JUDGE_STACK)
            .spawn(move || keep_judging(&batches, &live, &results))?;
        inboxes.push(inbox);
        outboxes.push(outbox);
    }
    thread::Builder::new().spawn(move || deal(input, &inboxes))?;
    Ok(outboxes)
}

fn deal(input: impl Read, inboxes: &[SyncSender<io::Result<Batch>>]) {
    for (batch, inbox) in Batches::new(input).zip(inboxes.iter().cycle()) {
        if inbox.send(batch).is_err() {
            return;
        }
    }
}

fn keep_judging(batches: &Receiver<io::Result<Batch>>, live: &LivePolicy, results: &SyncSender<io::Result<Judged>>) {
    for batch in batches {
        // A judge that died in silence would look like the end of the input.
        let judged = batch.and_then(|batch| {
            let attempt = catch_unwind(AssertUnwindSafe(|| judge_all(&batch, live.policy())));
            attempt.map_err(|_| io::Error::other("the engine panicked"))
        });
        if results.send(judged).is_err() {
            return;
        }
    }
}

fn judge_all(batch: &Batch, policy: Arc<Policy>) -> Judged {
    let observe = |line: Line<'_>| match line.parse() {
        Ok(event) => judge(&policy, &event),
        Err(error) => Observation {
            verdict: Verdict {
                error: Some(error),
                ..Verdict::default()
            },
            ..Observation::default()
        },
    };
    let observations = batch.lines().map(observe).collect();
    Judged { policy, observations }
}
