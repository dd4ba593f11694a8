source "$states/common"

project() { shop; }

through make
passes clean 'black --check shop'
fails many 'python -m black --check shop' <<<"modules 32 'a=1\n'"
fails check-diff 'black --check --diff shop' <<<"modules 6 'a=1\n'"
