source "$states/common"

project() { uv_project; }

through make
passes sync 'uv sync'
passes pip-install 'uv pip install money' <<<'uv venv'
passes warning 'VIRTUAL_ENV=other uv sync' <<<"echo 'dev-dependencies = []' >>pyproject.toml"
fails remove-unknown 'uv remove stripe'
fails pip-missing-file 'uv pip install -r requirements.txt' <<<'uv venv'
fails unclosed-table 'uv sync' <<<"echo '[project' >pyproject.toml"
