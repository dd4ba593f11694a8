//! An event a line in, a verdict a line out. Batches are judged side by side and settled in order.

mod lines;

use std::{
    io::{self, Read, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        mpsc::{Receiver, sync_channel},
    },
    thread,
};

pub use lines::{Batch, Batches, Line};

use crate::{
    judge::{Judgement, judge},
    memory::Ledger,
    policy::load::LivePolicy,
};

const MOST_JUDGES: usize = 4;
/// Enough that a judge seldom needs to grow its stack for a long line.
const JUDGE_STACK: usize = 64 << 20;

/// Judges every line of the input, and says how many were not events. A verdict is written once it is in the ledger.
/// `warn` hears at once if the ledger's file is given up.
pub fn evaluate(
    input: impl Read + Send + 'static,
    live: &Arc<LivePolicy>,
    ledger: &mut Ledger,
    output: &mut impl Write,
    warn: impl Fn(&str),
) -> io::Result<usize> {
    let judges = start_judges(input, live)?;
    let (mut bad_lines, mut text) = (0, Vec::new());
    for judged in judges.iter().cycle().map_while(|judge| judge.recv().ok()) {
        let mut judged = judged?;
        ledger.settle(&mut judged);
        if let Some(problem) = ledger.new_problem() {
            warn(problem);
        }
        text.clear();
        for Judgement { verdict, .. } in &judged {
            bad_lines += usize::from(verdict.error.is_some());
            serde_json::to_writer(&mut text, verdict)?;
            text.push(b'\n');
        }
        output.write_all(&text)?;
        output.flush()?;
    }
    Ok(bad_lines)
}

/// Batches go to the judges in turn, so reading their results in turn keeps the order.
fn start_judges(
    input: impl Read + Send + 'static,
    live: &Arc<LivePolicy>,
) -> io::Result<Vec<Receiver<io::Result<Vec<Judgement>>>>> {
    let (mut inboxes, mut outboxes) = (Vec::new(), Vec::new());
    for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MOST_JUDGES) {
        let ((inbox, batches), (results, outbox)) = (sync_channel::<io::Result<Batch>>(1), sync_channel(2));
        let live = live.clone();
        // A judge that died in silence would look like the end of the input.
        let judged = move |batch| {
            catch_unwind(AssertUnwindSafe(|| judge_all(&batch, &live)))
                .map_err(|_| io::Error::other("the engine panicked"))
        };
        let work = move || {
            batches
                .iter()
                .try_for_each(|batch| results.send(batch.and_then(&judged)))
        };
        thread::Builder::new().stack_size(JUDGE_STACK).spawn(work)?;
        inboxes.push(inbox);
        outboxes.push(outbox);
    }
    let deal = move || {
        Batches::new(input)
            .zip(inboxes.iter().cycle())
            .try_for_each(|(batch, inbox)| inbox.send(batch))
    };
    thread::Builder::new().spawn(deal)?;
    Ok(outboxes)
}

fn judge_all(batch: &Batch, live: &LivePolicy) -> Vec<Judgement> {
    let policy = live.policy();
    let judge_line = |line: Line<'_>| match line.parse() {
        Ok(event) => judge(&policy, event),
        Err(error) => Judgement::of_bad_line(&policy, error),
    };
    batch.lines().map(judge_line).collect()
}
