source "$states/common"

project() { shop; }

through make
fails warnings-as-errors 'pyright --warnings shop' <<<"modules 1 '1 == 2\n'"
passes clean 'pyright --warnings shop'
