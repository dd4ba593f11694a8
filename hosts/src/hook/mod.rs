//! What the five agents with hooks share: one payload in, one answer out.
//!
//! ```text
//! Payload -> the agent's `events` -> judge, memory -> a text -> the agent's `answer`
//! ```

mod payload;
mod state;
mod tail;
mod trace;

use std::{env, path::PathBuf, time::Duration};

pub(crate) use payload::Payload;
use policy_engine::{Event, Ledger, Observation, judge};
use serde_json::{Value, json};
pub(crate) use state::State;
pub(crate) use tail::search_end_of;
pub use trace::{Fault, FaultKind, Trace};

use crate::{
    call::{Drift, MARK},
    dsh::PolicyHome,
    local_userland, look_at,
    setup::Wiring,
};

/// Long enough for the commits of many parallel calls, and short enough to bear with every call.
const LOCK_WAIT: Duration = Duration::from_millis(500);

/// How one agent is served.
#[derive(Debug)]
pub struct Hook {
    /// The folder of its settings.
    pub(crate) folder: fn() -> Option<PathBuf>,
    pub(crate) wiring: Wiring,
    /// What `policy setup` cannot do.
    pub left_to_user: Option<&'static str>,
    pub(crate) events: fn(&Payload, &PolicyHome) -> Result<Vec<Event>, Drift>,
    /// The answer that brings a text to the model.
    pub(crate) answer: fn(&Payload, &str) -> Value,
    /// The model gets the text apart from the result, so a note must say which call it is about.
    pub(crate) names_call: bool,
}

/// What came of a payload.
#[derive(Debug, Default)]
pub struct Served {
    /// For stdout, if there is anything to tell the model.
    pub answer: Option<Value>,
    /// For `policy doctor`.
    pub fault: Option<Fault>,
}

impl Hook {
    /// Judges one payload by the user's policy and ledger.
    pub fn serve(&self, payload: &[u8], home: &PolicyHome) -> Served {
        let decoded = Payload::parse(payload).and_then(|payload| Ok(((self.events)(&payload, home)?, payload)));
        match decoded {
            Ok((events, _)) if events.is_empty() => Served::default(),
            Ok((events, payload)) => self.serve_events(events, &payload, home),
            Err(drift) => Served {
                answer: None,
                fault: Some(Fault::now(FaultKind::Payload, drift)),
            },
        }
    }

    fn serve_events(&self, events: Vec<Event>, payload: &Payload, home: &PolicyHome) -> Served {
        let policy = home.locations().in_force().policy;
        let judge_here = |mut event: Event| {
            event.userland = local_userland();
            event.live = Some(look_at(&event.workspace));
            judge(&policy, &event)
        };
        let mut observations: Vec<_> = events.into_iter().map(judge_here).collect();
        let mut ledger = Ledger::at(home.ledger()).waiting_at_most(LOCK_WAIT);
        ledger.settle(&policy, &mut observations);

        let texts: Vec<_> = observations
            .iter()
            .flat_map(|observation| self.texts_of(observation))
            .collect();
        Served {
            answer: (!texts.is_empty()).then(|| (self.answer)(payload, &texts.join("\n"))),
            fault: ledger
                .problem()
                .map(|problem| Fault::now(FaultKind::Ledger, problem.into())),
        }
    }

    fn texts_of(&self, observation: &Observation) -> Vec<String> {
        let verdict = &observation.verdict;
        let call = observation.call_in_brief();
        let note = verdict.note.as_ref().map(|note| {
            if self.names_call && !call.is_empty() {
                format!("{MARK} `{call}`: {note}")
            } else {
                format!("{MARK} {note}")
            }
        });
        let messages = [&verdict.hint, &verdict.reminder, &verdict.briefing];
        note.into_iter()
            .chain(messages.into_iter().flatten().cloned())
            .collect()
    }
}

/// In the sandbox of Gemini CLI or Qwen Code, the whole client runs with this variable, and its hooks too.
pub(crate) fn confined_with_client(event: Event) -> Event {
    let confined = env::var_os("SANDBOX").is_some();
    Event { confined, ..event }
}

/// The answer that all five take. Codex drops one with any other key.
pub(crate) fn added_context(payload: &Payload, text: &str) -> Value {
    json!({"hookSpecificOutput": {"hookEventName": payload.hook_event_name, "additionalContext": text}})
}
