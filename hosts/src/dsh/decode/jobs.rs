//! Follows background jobs, whose command and outcome arrive in different calls.
//!
//! ```text
//! bash {run_in_background}   started background job bash-1                      no event
//! job_output                 half of the output  [status: running]              no event
//! job_output                 the other half  [status: completed, exit code: 1]  the event, with `partial`
//! job_output                 (no new output)  [status: completed, exit code: 1] no event
//! ```

use policy_engine::Event;

use crate::bounded::BoundedMap;

#[derive(Default)]
pub struct Jobs(BoundedMap<Job>);

enum Job {
    /// The event of the call that started it, which lacks only the outcome.
    Running(Box<Event>),
    Judged,
}

impl Jobs {
    pub fn start(&mut self, id: String, started: Event) {
        self.0.insert(id, Job::Running(Box::new(started)));
    }

    /// Each read holds only new output, so after this one the last cannot show that the job was silent.
    pub fn lose_output(&mut self, id: &str) {
        if let Some(Job::Running(started)) = self.0.get_mut(id) {
            started.partial = true;
        }
    }

    /// The event that started a job, the first time that the job is seen to have ended.
    pub fn finish(&mut self, id: String, if_unseen: impl FnOnce() -> Option<Event>) -> Option<Event> {
        let job = self.0.remove(&id);
        self.0.insert(id, Job::Judged);
        match job {
            Some(Job::Running(started)) => Some(*started),
            Some(Job::Judged) => None,
            None => if_unseen(),
        }
    }
}
