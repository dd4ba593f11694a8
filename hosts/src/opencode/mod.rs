//! OpenCode. It has plugins and no hooks, so `policy setup` gives it `plugin.js`, which calls `policy hook opencode`.
//! Its model never sees a status.

mod decode;
mod live;
mod log;

pub use log::{is_database, read_session, sessions_in};

use crate::{
    Agent,
    hook::{Hook, added_context},
    places::named_or_in_home,
    setup::Wiring,
};

pub static AGENT: Agent = Agent {
    name: "opencode",
    title: "OpenCode",
    logs: || Some(named_or_in_home("XDG_DATA_HOME", ".local/share")?.join("opencode")),
    // Its log is a database.
    log_starting_with: |_| Ok(None),
    hook: Some(&Hook {
        folder: || Some(named_or_in_home("XDG_CONFIG_HOME", ".config")?.join("opencode")),
        wiring: Wiring::Script {
            file: "plugins/dsh-policy.js",
            template: include_str!("plugin.js"),
        },
        left_to_user: None,
        events: live::events,
        answer: added_context,
        names_call: false,
    }),
};
