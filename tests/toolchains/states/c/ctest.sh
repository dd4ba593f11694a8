project() {
  printf 'cmake_minimum_required(VERSION 3.20)\nproject(shop NONE)\nenable_testing()\nadd_test(adds true)\n' >CMakeLists.txt
  cmake -B build
}

tests() {
  printf '%s\n' "$@" >>CMakeLists.txt
  cmake -B build
}

noisy_tests() {
  tests 'add_test(logs_errors sh -c "echo error: payment FAILED; echo cart.c:3:1: error: expected")' \
    'add_test(fails_on_bad_input false)' 'set_tests_properties(fails_on_bad_input PROPERTIES WILL_FAIL ON)' \
    'add_test(database false)' 'set_tests_properties(database PROPERTIES SKIP_RETURN_CODE 1)' \
    'add_test(slow false)' 'set_tests_properties(slow PROPERTIES DISABLED ON)'
}

# Behind make, a cut can hide the flag that lets it pass.
passes flaky 'ctest --test-dir build --repeat until-pass:2' <<<"tests 'add_test(flaky sh -c \"! mkdir seen\")'"
through make
passes clean 'ctest --test-dir build'
passes noisy 'ctest --test-dir build' <<<noisy_tests
passes noisy-verbose 'ctest --test-dir build -V' <<<noisy_tests
passes list 'ctest --test-dir build -N'
idles no-match 'ctest --test-dir build -R typo'
idles wrong-folder 'ctest --output-on-failure'
fails one 'ctest --test-dir build --output-on-failure' <<<"tests 'add_test(taxes sh -c \"echo got 7; false\")'"
fails many 'cd build && ctest' <<<"tests 'foreach(n RANGE 15)' 'add_test(price_\${n} false)' 'endforeach()'"
fails crash 'ctest --test-dir build' <<<"tests 'add_test(dies sh -c \"kill -SEGV \$\$\")'"
fails timeout 'ctest --test-dir build --timeout 1' <<<"tests 'add_test(hangs sleep 9)'"
fails not-built 'ctest --test-dir build' <<<"tests 'add_test(sells till)'"
fails no-match-refused 'ctest --test-dir build -R typo --no-tests=error'
fails missing-folder 'ctest --test-dir out'
fails bad-option 'ctest --fast'
fails target-not-built 'ctest --test-dir build' <<<"tests 'add_test(taxes bin/taxes)'"
