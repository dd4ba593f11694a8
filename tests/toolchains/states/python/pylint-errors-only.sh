source "$states/common"

project() { shop; }

through make
fails errors-only 'pylint -E shop' <<<"modules 1 'print(price)\n'"
passes convention 'pylint -E shop' <<<"modules 1 'A = 1\n'"
