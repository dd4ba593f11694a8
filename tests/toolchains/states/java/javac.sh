source "$states/sources"

project() { sources; }

raw_lists() { main "$(repeat "$1" 'java.util.List errors#;')"; }

through make
passes clean 'javac -d out src/main/java/Cart.java'
passes warnings 'javac -Xlint:all -d out src/main/java/Cart.java' <<<'raw_lists 7'
fails unknown-symbol 'javac -d out src/main/java/Cart.java' <<<"main 'int tax = rate;'"
fails many 'javac -d out src/main/java/Cart.java' <<<"main \"\$(repeat 12 'int price# = \"#\";')\""
fails missing-package 'javac -d out src/test/java/CartTest.java'
fails warnings-as-errors 'javac -Xlint:all -Werror -d out src/main/java/Cart.java' <<<'raw_lists 1'
fails missing-file 'javac Till.java'
fails no-files 'javac -d out'
fails bad-release 'javac --release 99 src/main/java/Cart.java'
fails bad-option 'javac --strict src/main/java/Cart.java'
