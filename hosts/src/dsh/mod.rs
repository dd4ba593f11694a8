//! DeepSeek Harness (DSH).
//!
//! A tool result reaches us by one of two routes, and one decoder reads both:
//!
//! ```text
//! the plugin's listener -> live -+
//!                                +-> Call -> decode -> Event
//! a session log ---------> log --+
//! ```
//!
//! A live call comes with the value that the tool returned. A log holds only the text that was made of it.

mod call;
mod conventions;
mod decode;
mod home;
mod live;
mod log;
mod prompt;
mod requests;
mod row;
mod transcript;

pub use conventions::CONVENTIONS;
pub use home::{Home, PolicyHome};
pub use live::{Decoded, Live, Payload};
pub(crate) use log::Log;
pub use prompt::prompt_section;
pub use requests::answer;
pub use row::read as read_row;
pub use transcript::{annotate, render};

use crate::Agent;

pub(crate) static AGENT: Agent = Agent {
    name: "dsh",
    title: "DSH",
    logs: || Some(Home::from_env()?.sessions()),
    log_starting_with: |line| Ok(Log::for_first_line(line)?.map(|log| Box::new(log) as _)),
    hook: None,
};
