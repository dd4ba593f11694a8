source "$states/program"

project() {
  program
  printf 'cmake_minimum_required(VERSION 3.20)\nproject(shop C)\nadd_executable(shop main.c)\n' >CMakeLists.txt
}

lists() { printf '%s\n' "$@" >>CMakeLists.txt; }

through make
passes configure 'cmake -S . -B build'
passes noisy 'cmake -B build' <<'SETUP'
lists 'include(CheckCSourceCompiles)' 'check_c_source_compiles("error" HAS_ERROR)' 'find_package(Money)' 'message(WARNING "error: no tax table")'
SETUP
passes build-warnings 'cmake --build build' <<<'warnings 9; cmake -B build -DCMAKE_C_FLAGS=-Wall'
passes build-ninja 'cmake --build build' <<<'cmake -B build -G Ninja'
fails syntax 'cmake -B build' <<<"lists 'add_library(tax'"
fails unknown-command 'cmake -B build' <<<"lists 'add_program(till)'"
fails missing-package 'cmake -B build' <<<"lists 'find_package(Money REQUIRED)'"
fails missing-source 'cmake -B build' <<<'rm main.c'
fails no-lists 'cmake -B build' <<<'rm CMakeLists.txt'
fails unknown-preset 'cmake --preset release'
fails unknown-generator 'cmake -B build -G Fast'
fails bad-option 'cmake --fast .'
fails build-error 'cmake --build build' <<<'errors 9; cmake -B build'
fails build-error-ninja 'cmake --build build' <<<'undefined_symbol; cmake -B build -G Ninja'
fails build-unknown-target 'cmake --build build --target till' <<<'cmake -B build'
fails build-missing-folder 'cmake --build build'
fails build-not-configured 'cmake --build .'
fails build-bad-option 'cmake --build . --fast'
fails install-not-built 'cmake --install build --prefix out' <<<"lists 'install(TARGETS shop)'; cmake -B build"
