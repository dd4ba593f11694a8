source "$states/common"

project() {
  repository
  remote
  git switch -qc feature
  commit list.txt two 'error: mend the failed export'
  git switch -q main
}

clash() { commit list.txt three; }
stashed() { echo two >list.txt; git stash -q; }

through make
passes fast-forward 'git merge feature'
passes merge 'git merge --no-edit feature' <<<'commit errors.txt failed'
passes rebase 'git rebase feature' <<<'commit errors.txt failed'
passes rebase-continued 'git rebase --continue' <<<'clash; git rebase feature || git add list.txt'
passes cherry-pick 'git cherry-pick feature'
passes pull 'git pull' <<<'theirs errors.txt failed'
passes abort 'git merge --abort' <<<'clash; git merge feature || true'
fails conflict 'git merge feature' <<<clash
fails deleted 'git merge feature' <<<'git rm -q list.txt; git commit -qm Remove'
fails local-changes 'git merge feature' <<<'echo three >list.txt'
fails not-fast-forward 'git merge --ff-only feature' <<<clash
fails unknown-branch 'git merge next'
fails unfinished 'git merge feature' <<<'clash; git merge feature || true'
fails nothing-to-abort 'git merge --abort'
fails hook 'git merge --no-ff feature' <<<'hook pre-merge-commit false'
fails rebase-conflict 'git rebase feature' <<<clash
fails rebase-unmerged 'git rebase --continue' <<<'clash; git rebase feature || true'
fails rebase-unstaged 'git rebase feature' <<<'echo three >list.txt'
fails rebase-under-way 'git rebase feature' <<<'clash; git rebase feature || true'
fails cherry-pick-conflict 'git cherry-pick feature' <<<clash
fails cherry-pick-empty 'git cherry-pick feature' <<<'commit list.txt two'
fails revert-conflict 'git revert HEAD~' <<<'clash; commit list.txt four'
fails pull-diverged 'git pull' <<<'theirs list.txt two; clash'
fails pull-conflict 'git pull --rebase' <<<'theirs list.txt two; clash'
fails pull-no-upstream 'git pull' <<<'git switch -q feature'
fails stash-local-changes 'git stash apply' <<<'stashed; echo three >list.txt'
fails no-stash 'git stash pop'
passes autostash-conflict 'git merge --autostash feature' <<<'echo three >list.txt'
fails untracked-in-the-way 'git merge feature' <<<'git switch -q feature; commit new.txt one; git switch -q main; echo two >new.txt'
