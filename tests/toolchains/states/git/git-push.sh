source "$states/common"

project() {
  repository
  remote
  commit list.txt two
}

through make
passes clean 'git push'
passes up-to-date 'git push' <<<'git push -q'
passes noisy 'git push -u origin HEAD' <<<"git switch -qc failed-errors; hook post-receive 'echo error: the mail failed; exit 1' ../remote.git"
passes forced 'git push --force' <<<'theirs list.txt three'
fails fetch-first 'git push' <<<'theirs list.txt three'
fails behind 'git push origin main' <<<'theirs list.txt three; git fetch -q'
fails stale-lease 'git push --force-with-lease' <<<'theirs list.txt three'
fails tag-exists 'git push origin v1' <<<'git tag v1 HEAD~; git push -q origin v1; git tag -f v1'
fails declined 'git push' <<<"hook pre-receive 'echo main is protected; exit 1' ../remote.git"
fails local-hook 'git push' <<<"hook pre-push 'echo run the tests first; exit 1'"
fails no-upstream 'git push' <<<'git switch -qc next'
fails other-name 'git push' <<<'git switch -qc next --track origin/main'
fails detached 'git push' <<<'git switch -q --detach'
fails no-remote 'git push' <<<'git remote remove origin'
fails unknown-remote 'git push upstream main'
fails unknown-branch 'git push origin master'
fails unreachable 'git push http://127.0.0.1:9/shop.git main'
