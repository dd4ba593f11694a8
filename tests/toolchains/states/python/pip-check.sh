source "$states/common"

project() { pip_project; }

through make
passes check '.venv/bin/pip check'
fails broken-check '.venv/bin/pip check' <<<'.venv/bin/pip install --no-deps taxes'
fails wrong-version '.venv/bin/pip check' <<<'.venv/bin/pip install --no-deps taxes money==2.0'
