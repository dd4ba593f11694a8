//! Finds the main worktree of a repository, so that all of its worktrees are one workspace. Nothing is run.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use policy_engine::Live;

/// Each of the files that link a worktree to its repository holds one path.
const LINK_BYTES: u64 = 4096;

/// What this machine shows of a workspace in which an agent works now.
pub fn look_at(workspace: &str) -> Live {
    let project = place_in_main_worktree(workspace.as_ref());
    Live {
        project: project.map(|path| path.to_string_lossy().into_owned()),
    }
}

/// `/shop/api` for `/shop-fix/api`, if `/shop-fix` is a linked worktree of `/shop`.
fn place_in_main_worktree(workspace: &Path) -> Option<PathBuf> {
    let root = workspace.ancestors().find(|folder| folder.join(".git").exists())?;
    let dot_git = root.join(".git");
    let own_folder = followed(&dot_git, "gitdir: ")?;
    // Any archive can hold a `.git` file that names another repository. Only that repository can name it back.
    if followed(&own_folder.join("gitdir"), "")? != dunce::canonicalize(&dot_git).ok()? {
        return None;
    }
    let repository = followed(&own_folder.join("commondir"), "")?;
    if own_folder.parent()? != repository.join("worktrees") {
        return None;
    }
    let is_bare = !repository.ends_with(".git");
    let main = if is_bare { &repository } else { repository.parent()? };
    let inside = workspace.strip_prefix(root).ok()?;
    Some(main.components().chain(inside.components()).collect())
}

/// The path that a file holds after a label, which may start from the file's own folder.
fn followed(file: &Path, label: &str) -> Option<PathBuf> {
    if !file.is_file() {
        return None;
    }
    let mut text = String::new();
    File::open(file).ok()?.take(LINK_BYTES).read_to_string(&mut text).ok()?;
    dunce::canonicalize(file.parent()?.join(text.strip_prefix(label)?.trim_end())).ok()
}

#[cfg(test)]
mod tests {
    use std::{fs, process::Command};

    use super::*;

    #[test]
    fn only_a_worktree_that_its_repository_names_is_part_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        let script = "git init -q shop && cd shop && git -c user.name=Ann -c user.email=ann@example.invalid commit -q --allow-empty -m a
            git worktree add -q ../fix && mkdir ../fix/api ../planted && cp ../fix/.git ../planted";
        let mut bash = Command::new("bash");
        assert!(
            bash.args(["-ec", script])
                .current_dir(&root)
                .env("HOME", &root)
                .status()
                .unwrap()
                .success()
        );

        let place_of = |name: &str| place_in_main_worktree(&root.join(name));
        assert_eq!(place_of("fix"), Some(root.join("shop")));
        assert_eq!(place_of("fix/api"), Some(root.join("shop/api")));
        assert_eq!(
            [place_of("shop"), place_of("planted"), place_of("absent")],
            [None, None, None]
        );

        fs::write(root.join("fix/.git"), [0xff; 9]).unwrap();
        assert_eq!(place_of("fix"), None);
    }
}
