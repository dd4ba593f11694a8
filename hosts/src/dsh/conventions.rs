//! The parts of DSH's configuration that users copy into policy files.

use policy_engine::{Conventions, HostKey, Lookalike};
use serde_json::Value;

const PATH_TYPES: &str = "`rules` is a list of paths; `builtin` and `ledger` are one path each";

/// What DSH adds to the reading of policy files. The `policy` command reads them in the same way.
pub const CONVENTIONS: Conventions = Conventions {
    heading: Some("config"),
    host_keys: &[
        HostKey {
            name: "builtin",
            if_misplaced: "set it in the plugin's row, or pass `--builtin`",
            if_wrong_type: PATH_TYPES,
        },
        HostKey {
            name: "rules",
            if_misplaced: "rules for your programs go under `extraRules`; paths go in the plugin's row or `--rules`",
            if_wrong_type: PATH_TYPES,
        },
        HostKey {
            name: "ledger",
            if_misplaced: "set it in the plugin's row, or pass `--ledger`",
            if_wrong_type: PATH_TYPES,
        },
    ],
    lookalikes: &[Lookalike {
        matches: is_from_patch_file,
        message: "this is a row of `cordis.patch.yml`, not a rules file",
        help: "keep only what stands under `config:`",
    }],
};

fn is_from_patch_file(file: &Value) -> bool {
    match file {
        Value::Array(entries) => entries.iter().any(is_row),
        _ => is_row(file),
    }
}

fn is_row(value: &Value) -> bool {
    let has = |key| value.get(key).is_some();
    // With a `command` it is a rule that has lost its list.
    has("insert") || (has("id") && !has("command"))
}
