source "$states/program"

project() {
  program
  printf 'shop: main.c\n\t$(CC) -Wall -o shop main.c\n\ntest: shop\n\t./shop\n' >Makefile
}

rule() { printf '%b\n' "$1" >>Makefile; }

through 'npm run'
passes clean 'make test'
passes up-to-date 'make' <<<make
passes warnings 'make' <<<'warnings 9'
passes ignored-error 'make tidy' <<<"rule 'tidy:\n\t-false\n\t@echo tidied'"
passes ignored-submake 'make tidy' <<<"rule 'tidy:\n\t-\$(MAKE) lint\nlint:\n\tfalse'"
passes dry-run 'make -n lint' <<<"rule 'lint:\n\techo \"error: lint failed\"; false'"
passes overridden-recipe 'make test' <<<"rule 'test:\n\t@echo tested'"
fails compile-error 'make' <<<'errors 1'
fails many 'make -j2' <<<'errors 9'
fails undefined-symbol 'make' <<<undefined_symbol
fails recipe-fails 'make -s lint' <<<"rule 'lint:\n\texit 3'"
fails keep-going 'make -k lint test' <<<"rule 'lint: style\nstyle:\n\tfalse'"
fails submake 'make docs' <<<"rule 'docs:\n\t\$(MAKE) -C manual\n.PHONY: docs'; printf 'all:\n\tfalse\n' | write manual/Makefile"
fails crash 'make test' <<<"sed -i 's/return 0/return *(volatile int *)0/' main.c"
fails missing-program 'make lint' <<<"rule 'lint:\n\tshoplint main.c'"
fails unknown-target 'make docs'
fails missing-source 'make' <<<'rm main.c'
fails missing-separator 'make' <<<"sed -i 's/^\t/    /' Makefile"
fails error-function 'make' <<<"rule '\$(error PREFIX is not set)'"
fails missing-include 'make' <<<"rule 'include config.mk'"
fails no-makefile 'make' <<<'rm Makefile'
fails missing-folder 'make -C build'
fails bad-option 'make --fast'
