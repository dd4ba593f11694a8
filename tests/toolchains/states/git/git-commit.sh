source "$states/common"

project() {
  repository
  echo two >>list.txt
  git add list.txt
}

with_husky() {
  husky
  echo "$2" >".husky/$1"
}

with_framework() {
  echo "repos: [{repo: local, hooks: [{id: lint, name: lint, entry: '$1', language: system}]}]" >.pre-commit-config.yaml
  git add .
  pre-commit install
}

through make
passes clean 'git commit -m "Add two"'
passes noisy-message 'git commit -m "error: mend the failed export, nothing to commit later"'
passes noisy-hook 'git commit -m "Add two"' <<<"hook pre-commit 'echo error: the spelling check failed, going on'"
passes quiet-noisy-hook 'git commit -qm "Add two"' <<<"hook pre-commit 'echo error: the spelling check failed, going on'"
passes late-hook-fails 'git commit -m "Add two"' <<<"with_husky post-commit false"
passes framework 'git commit -m "Add two"' <<<'with_framework true'
fails hook 'git commit -m "Add two"' <<<"hook pre-commit 'echo \"pre-commit: list.txt is not sorted; commit aborted\"; exit 1'"
fails hook-own-words 'git commit -m wip' <<<"hook commit-msg 'echo The message must start with feat or fix; exit 1'"
fails husky 'git commit -m "Add two"' <<<"with_husky pre-commit 'echo list.txt is not sorted; exit 1'"
fails husky-missing-program 'git commit -m "Add two"' <<<'with_husky commit-msg commitlint'
fails framework-refuses 'git commit -m "Add two"' <<<'with_framework false'
fails framework-no-config 'git commit -m "Add two"' <<<'pre-commit install'
fails no-identity 'git commit -m "Add two"' <<<'rm ~/.gitconfig; git config user.useConfigOnly true'
fails nothing 'git commit -m "Add two"' <<<'git reset -q --hard'
fails unstaged 'git commit -m "Add two"' <<<'git reset -q'
fails untracked 'git commit -m "Add two"' <<<'git reset -q --hard; touch new.txt'
fails empty-message 'git commit -m ""'
fails unknown-path 'git commit -m "Add two" other.txt'
fails locked 'git commit -m "Add two"' <<<'touch .git/index.lock'
fails signing 'git commit -S -m "Add two"' <<<'git config gpg.program false'
fails unmerged 'git commit -m Merge' <<<'git stash -q; commit list.txt three; git stash pop || true'
fails bad-option 'git commit --title "Add two"'
passes subject-like-a-refusal 'git commit -F ../message' <<<"echo 'Say why the commit was rejected' >../message"
