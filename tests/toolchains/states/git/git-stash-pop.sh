source "$states/common"

project() { repository; }

clash() { commit list.txt three; }
stashed() { echo two >list.txt; git stash -q; }

through make
passes stash-pop 'git stash pop' <<<stashed
fails stash-conflict 'git stash pop' <<<'stashed; clash'
fails local-changes 'git stash pop' <<<'stashed; echo three >list.txt'
