# shellcheck shell=bash
# Fills the current folder with what the table's lines look at. No line changes what a file holds.
set -e

mkdir src void
printf 'alpha\nbeta\n' >a.txt
printf 'delta\nalpha\n' >b.txt
printf 'x\nbeta\n' >c.txt
: >empty.txt
echo gamma >src/c.txt
echo '{"off": false}' >a.json
echo 'BEGIN { exit 1 }' >fail.awk
echo '*.log' >.gitignore
echo alpha >tracked.log
printf 'Remove-Item nope\necho on\n' >goes-on.ps1
echo "Set-Location: Cannot find path 'old' because it does not exist." >record.txt
gzip -k a.txt
seq 9999 | xz >numbers.xz
tar cf old.tar a.txt

git init -q -b main
git config user.name Ann
git config user.email ann@example.invalid
git add -f .
git commit -qm one
git checkout -qb side
echo side >a.txt
git commit -qam side
git checkout -q main
echo omega >>a.txt
git commit -qam two
echo stashed >>a.txt
git stash -q

echo fresh >untracked.txt
