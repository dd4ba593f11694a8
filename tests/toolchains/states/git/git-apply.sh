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
