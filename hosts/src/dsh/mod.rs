//! DeepSeek Harness (DSH).

mod conventions;
mod home;
pub(crate) mod log;
mod prompt;
mod requests;
mod row;
mod transcript;

pub use conventions::CONVENTIONS;
pub use home::{Home, PolicyHome};
pub use prompt::prompt_section;
pub use requests::answer;
pub use row::read as read_row;
pub use transcript::{annotate, render};
