source "$states/program"

project() {
  program
  printf 'rule cc\n  command = cc -Wall -o $out $in\nbuild shop: cc main.c\n' >build.ninja
}

through make
passes clean ninja
passes up-to-date ninja <<<ninja
passes warnings 'ninja -v' <<<'warnings 9'
fails compile-error ninja <<<'errors 1'
fails many 'ninja -k 0' <<<'errors 9'
fails long-output 'ninja count' <<<"printf 'rule count\n  command = seq 40; false\nbuild count: count\n' >>build.ninja"
fails unknown-target 'ninja till'
fails missing-source ninja <<<'rm main.c'
fails syntax ninja <<<"echo 'build till: link' >>build.ninja"
fails no-file ninja <<<'rm build.ninja'
fails missing-folder 'ninja -C build'
fails bad-option 'ninja --fast'
