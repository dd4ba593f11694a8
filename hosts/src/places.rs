//! Folders that the environment names.

use std::{
    env,
    path::{Path, PathBuf},
};

/// The folder that a variable names, or else one under the user's home.
pub fn named_or_in_home(variable: &str, default: &str) -> Option<PathBuf> {
    path_in_variable(variable).or_else(|| Some(env::home_dir()?.join(default)))
}

/// An empty variable is as good as unset.
pub fn path_in_variable(name: &str) -> Option<PathBuf> {
    let value = env::var_os(name)?;
    if value.is_empty() {
        return None;
    }
    Some(with_tilde_expanded(Path::new(&value)))
}

pub fn with_tilde_expanded(path: &Path) -> PathBuf {
    if let Ok(rest) = path.strip_prefix("~")
        && let Some(home) = env::home_dir()
    {
        return home.join(rest);
    }
    path.into()
}
