# yaml-language-server: $schema=../../schema/policy.schema.json
# Git. Its silent answers assume an intact, readable repository.
programs:
  - names: [git]
    launches: true
    folderFlags: [-C]
    valueFlags: [-C, -c, --git-dir, --work-tree, --namespace]
    globalFlags: [-P, -p, --no-pager, --paginate, --no-optional-locks, --no-replace-objects, --literal-pathspecs,
      --glob-pathspecs, --noglob-pathspecs, --icase-pathspecs, --bare]
  - &git
    names: [git status, git branch, git remote, git ls-tree, git describe, git worktree list]
    checkedOn: [gnu, bsd, busybox]
    loud: true
    exact: true
    # In every language a message starts with a short label and a colon.
    message: '(?m)(?:fatal|error|warning|usage):|^(?:[a-zA-Z\x80-\xff][a-zA-Z\x80-\xff-]{1,23}|Schwerwiegend\w* \w+)(?::| :|：)'
  - {<<: *git, names: [git merge-tree], exact: false}
  - {<<: *git, names: [git rev-list], inexactWith: [--bisect-vars], showsFrom: 0}
  - {<<: *git, names: [git for-each-ref], showsFrom: 0}
  # Without a revision it reads a log from stdin.
  - {<<: *git, names: [git shortlog], input: {filesFrom: 1}, showsFrom: 0}
  - {<<: *git, names: [git check-ignore], input: {filesFrom: 1}}
  # With `--format`, a bad signature is a silent 1.
  - {<<: *git, names: [git tag], unknownWith: [-v, --verify], showsFrom: 0}
  # They pass their flags to `git log`.
  - {<<: *git, names: [git reflog show, git stash list], inexactWith: [--exit-code], unknownWith: [--check]}
  # It refuses an ignored path in a message with no label.
  - {<<: *git, names: [git add], changesFiles: true, message: '\S'}
  - {<<: *git, names: [git blame], showsFrom: 0}
  - <<: *git
    names: [git grep]
    showsFrom: 0
    input: {filesFrom: 2, scriptFlags: [-e, -f], recursive: true}
    valueFlags: [-e, -f, -m, -A, -B, -C, --max-count, --max-depth, --threads, --context, --after-context, --before-context]
    unknownWith: &pager [-O, --open-files-in-pager]
  - &history
    <<: *git
    names: [git log, git show]
    inexactWith: [--exit-code, --quiet]
    showsFrom: 0
    unknownWith: [--check]
    valueFlags: [-S, -G, -O, -I, -n, --grep, --author, --since, --until, --output, --ignore-matching-lines]
  # With two paths, one of them outside the work tree, it compares as `diff` does.
  - {<<: *history, names: [git diff], inexactFrom: 2}
  - <<: *git
    names: [git diff-index, git diff-files, git diff-tree]
    errorCodes: [128, 129]
    showsFrom: 0
    unknownWith: [--check]
    valueFlags: [-S, -G, -O, -I]
  - {<<: *git, names: [git ls-files, git ls-remote, git check-ref-format], errorCodes: [128, 129]}
  - {<<: *git, names: [git merge-base], errorCodes: [128, 129], exact: false}
  - {<<: *git, names: [git rev-parse, git show-ref], errorCodes: [128, 129], unknownWith: [-q, --quiet]}
  - {<<: *git, names: [git symbolic-ref], unknownWith: [-q, --quiet]}
  - {<<: *git, names: [git cat-file], showsFrom: 0, unknownWith: [-e]}
  - <<: *git
    names: [git config]
    exact: false
    valueFlags: [-f, --file, --blob, --type, --default]
    unknownWith: [-f, --file, --blob, --get, --get-all, --get-regexp, --get-urlmatch, --unset, --unset-all]

benignExits:
  - command: git grep
    exitCodes: [1]
    reason: no matching lines in tracked files
    reasons:
      - {flags: [-m, --max-count], reason: no line was selected}
      - {flags: [-L, --files-without-match], reason: no file is without a match}
      - {flags: [-v, --invert-match], reason: 'no line is left: every line, if there was any, matched the pattern to leave out'}
      - {flags: [--not], reason: no line was selected}
      - {flags: [--all-match], reason: no file matches all of the patterns}
      - {flags: [--untracked, --no-index], reason: no matching lines}
    # It then has the status of the pager.
    unlessFlags: *pager
    source: git-grep(1)
    examples: {match: [git grep -n FIXME, git -C src --no-pager grep x], noMatch: [git checkout grep, git grep x 2>/dev/null]}
  - &differences
    command: git diff
    exitCodes: [1]
    reason: differences exist
    flags: [--exit-code, --quiet, --no-index]
    unlessFlags: [--check]
    source: git-diff(1)
    examples:
      match: [git diff --exit-code, git -c core.pager=cat diff --quiet HEAD, git diff --no-index a b]
      noMatch: [git diff, git diff -- --quiet, git diff -S --quiet, git diff --check --exit-code]
  - &plumbing
    <<: *differences
    command: git diff-index
    # It does not read a file whose timestamp differs from the one in the index.
    reason: differences exist, or a file was only touched
    reasons: [{flags: [--cached], reason: differences exist}]
    flags: [--exit-code, --quiet]
    source: git-diff-index(1)
    examples: {match: [git diff-index --quiet HEAD --], noMatch: [git diff-index HEAD]}
  - {<<: *plumbing, command: git diff-files, source: git-diff-files(1), examples: {match: [git diff-files --quiet], noMatch: [git diff-files]}}
  - {<<: *plumbing, command: git diff-tree, reason: differences exist, source: git-diff-tree(1), examples: {match: [git diff-tree --quiet a b], noMatch: [git diff-tree a b]}}
  - command: git merge-base
    exitCodes: [1]
    reason: not an ancestor
    flags: [--is-ancestor]
    source: git-merge-base(1)
    examples: {match: [git merge-base --is-ancestor a b], noMatch: [git merge-base a b]}
  - command: git merge-tree
    exitCodes: [1]
    reason: the merge would conflict
    flags: [--write-tree]
    source: git-merge-tree(1)
    examples: {match: [git merge-tree --write-tree a b], noMatch: [git merge-tree --write-tree a b 2>/dev/null]}
  - command: git check-ignore
    exitCodes: [1]
    reason: no path is ignored, and a tracked file never is
    reasons: [{flags: [--no-index], reason: no path is ignored}]
    source: git-check-ignore(1)
    examples: {match: [git check-ignore -v src/main.py]}
  - &key-not-set
    command: git config
    exitCodes: [1]
    reason: the key is not set
    reasons:
      - {flags: [--global, --local, --system], minOperands: 2, reason: no value of the key matches in that scope}
      - {flags: [--global, --local, --system], reason: the key is not set in that scope}
      - {minOperands: 2, reason: no value of the key matches}
      - {flags: [--get-regexp], reason: no key matches}
    flags: [--get, --get-all, --get-regexp]
    # A missing `--file` is a silent 1 too.
    onlyFlags: [--global, --local, --system, --bool, --int, --path, --type, -z, --null, --name-only, --show-origin, --show-scope]
    minOperands: 1
    source: git-config(1)
    examples: {match: [git config --get user.email], noMatch: [git config --get -f nope.cfg core.name]}
  - {<<: *key-not-set, id: git-config.bare, flags: [], maxOperands: 1, examples: {match: [git config user.name], noMatch: [git config user.name Ann, git config --unset a.b]}}
  - command: git show-ref
    exitCodes: [1]
    reason: no such ref
    reasons:
      - {flags: [--verify], minOperands: 2, reason: at least one of the names is not the full name of a ref}
      - {flags: [--verify], reason: no ref has that full name}
      - {flags: [--tags, --heads, --branches], reason: no such ref of that kind}
    # It leaves HEAD out unless it is asked not to.
    unlessOperand: '^HEAD$'
    source: git-show-ref(1)
    examples: {match: [git show-ref --verify --quiet refs/heads/next]}
  - command: git rev-parse
    exitCodes: [1]
    reason: no such object
    flags: [--verify]
    andFlags: [-q, --quiet]
    minOperands: 1
    maxOperands: 1
    # A range is a silent 1 although its commits exist, and a reflog that is too short is a silent 128.
    unlessOperand: '\.\.|\^[@!-]|@\{\d'
    source: git-rev-parse(1)
    examples: {match: [git rev-parse -q --verify MERGE_HEAD], noMatch: [git rev-parse -q --verify a b, git rev-parse -q --verify]}
  - command: git ls-files
    exitCodes: [1]
    reason: the path is not tracked
    reasons: [{minOperands: 2, reason: at least one of the paths is not tracked}]
    flags: [--error-unmatch]
    # Flags such as `-m` and `-o` ask another question.
    onlyFlags: [-c, -s, -z, --cached, --stage, --full-name]
    stderr: "^(?:error: pathspec '.*' did not match any file\\(s\\) known to git\\.?|Did you forget to 'git add'\\?)$"
    source: git-ls-files(1)
    examples: {match: [git ls-files --error-unmatch notes.txt], noMatch: [git ls-files notes.txt]}
  - command: git cat-file
    exitCodes: [1]
    reason: no such object
    flags: [-e]
    source: git-cat-file(1)
    examples: {match: [git cat-file -e 4b825dc642cb6eb9a060e54bf8d69288fbee4905], noMatch: [git cat-file -p HEAD]}
  - command: git symbolic-ref
    exitCodes: [1]
    reason: not a symbolic ref, as when HEAD is detached
    flags: [-q, --quiet]
    onlyFlags: [--short]
    minOperands: 1
    maxOperands: 1
    source: git-symbolic-ref(1)
    examples: {match: [git symbolic-ref -q --short HEAD], noMatch: [git symbolic-ref -q -d HEAD]}
  - command: git check-ref-format
    exitCodes: [1]
    reason: the name is not acceptable as the full name of a ref
    reasons: [{flags: [--allow-onelevel], reason: the name is not acceptable}]
    source: git-check-ref-format(1)
    examples: {match: [git check-ref-format refs/heads/a..b]}
  - command: git ls-remote
    exitCodes: [2]
    reason: no matching ref
    flags: [--exit-code]
    source: git-ls-remote(1)
    examples: {match: [git ls-remote --exit-code origin next], noMatch: [git ls-remote origin next]}
