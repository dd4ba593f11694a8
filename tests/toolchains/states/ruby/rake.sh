project() {
  write Rakefile <<'FILE'
task(:build) { sh 'echo 0 errors' }
task(:tolerate) { sh('exit 1') { |ok| warn 'the optional step failed' unless ok } }
task(:compile) { sh 'exit 2' }
task(:migrate) { raise 'no database' }
FILE
}

through make
passes clean 'rake build'
fails command 'rake compile'
through
passes noisy 'rake --trace tolerate'
fails raises 'rake migrate'
fails traced 'rake --trace migrate'
fails missing-task 'rake lint'
fails no-rakefile 'rake' <<<'rm Rakefile'
fails syntax-error 'rake build' <<<"echo 'def (' >>Rakefile"
fails bad-option 'rake --fast'
