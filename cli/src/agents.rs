//! Agents as arguments.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use policy_hosts::{AGENTS, Agent};

/// Takes the name of any agent.
pub fn any() -> impl TypedValueParser<Value = &'static Agent> {
    among(AGENTS.into_iter())
}

/// Takes the name of an agent that has hooks.
pub fn with_hooks() -> impl TypedValueParser<Value = &'static Agent> {
    among(AGENTS.into_iter().filter(|agent| agent.hook.is_some()))
}

/// Every agent, as people would list them.
pub fn by_name() -> [&'static Agent; 6] {
    let mut agents = AGENTS;
    agents.sort_by_key(|agent| agent.name);
    agents
}

fn among(agents: impl Iterator<Item = &'static Agent>) -> impl TypedValueParser<Value = &'static Agent> {
    let mut names: Vec<_> = agents.map(|agent| agent.name).collect();
    names.sort_unstable();
    PossibleValuesParser::new(names).try_map(|name| Agent::named(&name).ok_or("no such agent"))
}
