//! What hooks leave for `policy doctor`, since they can complain to nobody. A trace that cannot be written is skipped.

use std::{fs, path::PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Agent, dsh::PolicyHome, files::write_whole};

/// Something that kept a hook from doing all of its work.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fault {
    /// When.
    pub at: Timestamp,
    /// What kind of thing.
    pub kind: FaultKind,
    /// The cause. It holds no text of a call or a result.
    pub cause: String,
}

/// Each kind has its own fix.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is what went wrong")]
pub enum FaultKind {
    Payload,
    Ledger,
    Panic,
    Timeout,
}

/// The files of one agent.
#[derive(Debug, Clone)]
pub struct Trace {
    called: PathBuf,
    fault: PathBuf,
}

impl Fault {
    /// A fault at this moment.
    pub fn now(kind: FaultKind, cause: String) -> Self {
        let at = Timestamp::now();
        Self { at, kind, cause }
    }
}

impl Trace {
    /// The trace of an agent's hook.
    pub fn of(agent: &Agent, home: &PolicyHome) -> Self {
        let file = |extension| home.hooks().join(agent.name).with_extension(extension);
        Self {
            called: file("called"),
            fault: file("fault"),
        }
    }

    /// The file is empty, and its date is that of the call.
    pub fn note_call(&self) {
        if fs::write(&self.called, "").is_err() {
            let _ = write_whole(&self.called, b"");
        }
    }

    /// It takes the place of any earlier one.
    pub fn note_fault(&self, fault: &Fault) {
        if let Ok(json) = serde_json::to_vec(fault) {
            let _ = write_whole(&self.fault, &json);
        }
    }

    /// When the hook last ran.
    pub fn last_call(&self) -> Option<Timestamp> {
        fs::metadata(&self.called).ok()?.modified().ok()?.try_into().ok()
    }

    /// The latest fault, however old.
    pub fn last_fault(&self) -> Option<Fault> {
        serde_json::from_slice(&fs::read(&self.fault).ok()?).ok()
    }
}
