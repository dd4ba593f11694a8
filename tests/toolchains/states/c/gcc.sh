source "$states/program"

project() { program; }

through make
passes clean 'gcc -Wall -o shop main.c'
passes warnings 'gcc -Wall -Wextra -o shop main.c' <<<'warnings 9'
passes linker-warning 'cc -o shop main.c' <<<"repeat 1 'char *name(void) { return tmpnam(0); }'"
passes clang-warnings 'clang -Wall -c main.c' <<<"warnings 2; repeat 1 '#warning error: this is deprecated'"
fails undeclared 'gcc -o shop main.c' <<<'errors 1'
fails many 'gcc -c main.c' <<<'errors 9'
fails error-before-warnings 'gcc -Wall -c main.c' <<<'errors 1; warnings 3'
fails syntax 'cc -c main.c' <<<"sed -i 's/sold\");/sold\")/' main.c"
fails warnings-as-errors 'gcc -Wall -Werror -c main.c' <<<'warnings 2'
fails missing-header 'gcc -c main.c' <<<"repeat 1 '#include \"money.h\"'"
fails undefined-symbol 'gcc -o shop main.c' <<<undefined_symbol
fails missing-library 'gcc -o shop main.c -lmoney'
fails missing-file 'gcc -o shop till.c'
fails missing-folder 'gcc -o out/shop main.c'
fails no-files 'gcc -Wall'
fails bad-option 'gcc --strict main.c'
fails bad-standard 'g++ -std=c++99 main.c'
fails assembler 'gcc -c main.c' <<<"repeat 1 '__asm__(\"sell\");'"
fails template 'g++ -c main.cpp' <<<"echo 'template <class T> int price(T item) { return item.price; } int tea = price(1);' >main.cpp"
fails overloads 'g++ -c main.cpp' <<<"echo 'void sell(int, int); void sell(char *); void tea() { sell(); }' >main.cpp"
fails clang-errors 'clang -c main.c' <<<'errors 3'
fails clang-undefined-symbol 'clang -o shop main.c' <<<undefined_symbol
fails clang-missing-file 'clang till.c'
fails clang-bad-option 'clang --strict main.c'
