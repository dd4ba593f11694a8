project() {
  git init -q -b main
  printf 'one\ntwo\nthree\n' >list.txt
  git add list.txt
  sed -i s/two/2/ list.txt
  git diff >fix.patch
  git checkout -q list.txt
}

through make
passes clean 'git apply fix.patch'
fails does-not-apply 'git apply fix.patch' <<'SETUP'
sed -i s/two/deux/ list.txt
SETUP
passes whitespace 'git apply -v fix.patch' <<<"sed -i 's/^+2/+2  /' fix.patch"
passes three-way 'git apply --3way fix.patch'
fails verbose 'git apply --check -v fix.patch' <<<'sed -i s/two/deux/ list.txt'
fails rejects 'git apply --reject fix.patch' <<<'sed -i s/two/deux/ list.txt'
fails three-way-conflict 'git apply --3way fix.patch' <<<'sed -i s/two/deux/ list.txt; git add list.txt'
fails corrupt 'git apply fix.patch' <<<"sed -i '\$d' fix.patch"
fails no-header 'git apply fix.patch' <<<'sed -i 1,4d fix.patch'
fails empty 'git apply fix.patch' <<<'echo text >fix.patch'
fails missing-patch 'git apply other.patch'
fails missing-file 'git apply fix.patch' <<<'rm list.txt'
fails exists 'git apply new.patch' <<<'git diff --cached >new.patch'
fails whitespace-error 'git apply --whitespace=error fix.patch' <<<"sed -i 's/^+2/+2  /' fix.patch"
fails bad-option 'git apply --fuzz=3 fix.patch'
passes three-way-fallback 'git apply --3way fix.patch' <<<"sed -i 's/^index [0-9a-f]*/index 1234567/' fix.patch"
fails mailbox 'git am fix.mbox' <<'SETUP'
git config user.name Ada
git config user.email ada@example.com
git commit -qm Start
git format-patch -1 --stdout >fix.mbox
SETUP
