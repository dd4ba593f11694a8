source "$states/common"

project() { shop; }

through make 'uv run'
passes clean 'flake8 --count shop'
passes verbose 'flake8 -v -j 1 shop'
passes exit-zero 'flake8 --exit-zero --statistics shop' <<<"modules 2 'import os\n'"
fails one 'flake8 shop' <<<"modules 1 'import os\n'"
fails many 'python -m flake8 shop' <<<"modules 32 'a=1\n'"
fails warning 'flake8 --show-source shop' <<<"modules 1 'a = 1 \n'"
fails statistics 'flake8 --count --statistics shop' <<<"modules 1 'import os\na=( b,1 )\n'"
fails pylint-format 'flake8 --format pylint shop' <<<"modules 1 'import os\n'"
fails syntax 'flake8 shop' <<<break_syntax
fails missing-path 'flake8 src'
fails bad-config 'flake8 shop' <<<"printf '[flake8]\nmax-line-length = long\n' >.flake8"
fails missing-config 'flake8 --config lint.ini shop'
fails bad-option 'flake8 --fix shop'
