# yaml-language-server: $schema=../../schema/policy.schema.json
# How git's commands say that they failed or passed. Closing hints are `plain`, so that the line that names the cause wins where it is seen.
tools:
  # With `--3way` it can print other errors, fall back, and succeed.
  - id: git-apply
    commands: [git apply, git am]
    category: patch-failed
    failed: ['^Rejected hunk #\d+\.$', '^Patch failed at \d{4} .*']
    findings:
      - '^error: (?:patch failed: (?<subject>[^:\n]+)|corrupt patch|No valid patches|patch fragment without header)'
      - '^error: (?<subject>[^:\n]+): patch does not apply$'
      - "^Applied patch to '(?<subject>[^'\\n]+)' with conflicts\\.$"
    plain:
      file-not-found: ["^error: (?:can't open patch ')?(?<subject>[^:'\\n]+)'?: No such file or directory"]
      bad-option: &unknown-option ['^error: unknown (?:option|switch) `(?<flag>[\w-]+)']
      patch-failed:
        - '^error: (?<subject>[^:\n]+): (?:already exists in (?:working directory|index)|does not (?:exist in|match) index)$'
        - '^error: \d+ lines? adds? (?<subject>whitespace errors)'
    examples: {failed: ['error: list.txt: patch does not apply', 'error: corrupt patch at line 9']}

  - id: git-commit
    commands: [git commit]
    category: error
    runsOthers: true
    # Git words each failure of its own, and passes on a hook's words unmarked.
    otherwise: hook-refused
    lookalikes: [git status, git stash, git merge, git cherry-pick, git revert]
    failed: ['^fatal: failed to write commit object$']
    causes:
      # A hook that runs afterwards cannot refuse.
      hook-refused: ['^husky - (?<subject>pre-[a-z-]+|(?:prepare-)?commit-msg) (?:script failed|hook exited with code) ']
      git-no-identity: ['^(?:Author|Committer) identity unknown$', '^Omit --global to set the identity only in this repository\.$']
    plain:
      bad-option: *unknown-option
      nothing-to-commit: ['^(?:nothing to commit|nothing added to commit|no changes added to commit)\b']
      bad-usage: ['^Aborting commit due to empty commit message\.$']
      # A hook's own words, but not in the `[main 46a24c8] Subject` of a commit that was made.
      hook-refused:
        - '(?i)^(?:\[[\w-]+\] )?(?:[^\s\[].*)?\bcommit (?:was |is )?(?:aborted|rejected|refused|blocked)\b.*'
        - '(?i)^(?:\[[\w-]+\] )?(?:[^\s\[].*)?\b(?:aborting|rejecting|refusing)(?: the| to)? commit\b.*'
      git-unfinished-work: ['^fatal: Exiting because of an unresolved conflict\.$']
      error: ['^are terminated then try again\. If it still fails, a git process$', '^remove the file manually to continue\.$']
    passed: ['^\[(?:detached HEAD|\S+)(?: \(root-commit\))? [0-9a-f]{7,}\] ']
    passIsFinal: true
    examples: {failed: ['husky - pre-commit script failed (code 1)', 'Author identity unknown'], passed: ['[main 46a24c8] Add two']}

  - id: git-merge
    commands: [git merge, git rebase, git cherry-pick, git revert, git pull, git stash pop, git stash apply]
    category: merge-conflict
    failed:
      - '^Automatic merge failed; fix conflicts and then commit the result\.$'
      - '^(?:error: could|Could) not (?:apply|revert) [0-9a-f]{7,}\.\.\. '
      - '^hint: Disable this message with "git config (?:set )?advice\.mergeConflict false"'
      - '^hint: (?:run|To abort and get back to the state before .*, run) "git (?:rebase|cherry-pick|revert) --abort"'
    findings: ['^CONFLICT \([^)\n]+\): (?:Merge conflict in )?(?<subject>\S+)']
    causes:
      git-unfinished-work: ['^You must edit all merge conflicts and then\nmark them as resolved using git add']
    plain:
      bad-option: *unknown-option
      git-unfinished-work:
        - '^error: .*(?:would be overwritten by \w+|[Yy]ou have unstaged changes|index contains uncommitted changes|because you have unmerged files)'
        - '^Please (?:commit your changes or stash|move or remove) them before you '
        - '^fatal: It seems that there is already a rebase-\w+ directory'
        - '^and run me again\.  I am stopping in case you still have something'
        - '^\S+: needs merge$'
      git-no-upstream: ['^There is no tracking information for the current branch', '^If you wish to set tracking information for this branch you can do so with:']
      hook-refused: ["^Not committing merge; use 'git commit' to complete the merge\\."]
      nothing-to-commit: ['^The previous cherry-pick is now empty', '^  \(use "git cherry-pick --abort" to cancel the cherry-pick operation\)\n+nothing to commit']
      error: ['^No stash entries found\.', '^error: (?:\S+ is not a valid reference|could not restore untracked files from stash|no cherry-pick or revert in progress)']
    passed: ["^Merge made by the '\\w+' strategy\\.$", '^Successfully rebased and updated ']
    passIsFinal: true
    examples:
      failed: ['CONFLICT (content): Merge conflict in list.txt', 'Could not apply 6d0ab60... Write three']
      passed: ["Merge made by the 'ort' strategy."]
  - id: git-stash-pop
    commands: [git stash pop]
    category: error
    failed: ['^The stash entry is kept in case you need it again\.$']
    passed: ['^Dropped \S*stash@\{\d+\} \([0-9a-f]+\)$']
    examples: {failed: ['The stash entry is kept in case you need it again.'], passed: ['Dropped refs/stash@{0} (172150978639642eba679e3dbc311efd020478ce)']}

  - id: git-push
    commands: [git push]
    category: error
    runsOthers: true
    failed: ['^error: failed to push some refs to .*']
    causes:
      git-no-upstream:
        - '^fatal: (?:The current branch \S+ has no upstream branch|The upstream branch of your current branch does not match|No configured push destination)'
        - "^upstream, see 'push\\.autoSetupRemote' in 'git help config'"
    plain:
      bad-option: *unknown-option
      git-push-rejected: ['^hint: Updates were rejected because ', "^hint: See the 'Note about fast-forwards' in 'git push --help'"]
      git-no-upstream:
        - '^To choose either option permanently, see push\.default'
        - "^won't match the local branch, see option 'simple' of branch\\.autoSetupMerge"
        - '^and then push using the remote name$'
        - '^    git push <name>$'
      error: ['^fatal: You are not currently on a branch\.', '^Please make sure you have the correct access rights$', '^    git push \S+ HEAD:<name-of-remote-branch>$']
    # The last line of its report. With a ref that is rejected, `failed` follows.
    passed: ['^ +(?:[0-9a-f]{7,}\.\.[0-9a-f]{7,}|\* \[new (?:branch|tag)\]) +\S+ -> \S+\n\z']
    passIsFinal: true
    examples:
      failed: ["error: failed to push some refs to '../remote.git'", 'fatal: The current branch next has no upstream branch.']
      passed: ["To ../remote.git\n   42b50fe..a9a2134  main -> main\n"]
