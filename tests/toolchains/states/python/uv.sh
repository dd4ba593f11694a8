source "$states/common"

project() { uv_project; }

through make
passes add 'uv add failed_errors'
passes lock 'uv lock --check' <<<'uv lock'
passes run-noisy 'uv run python report.py' <<<"echo 'print(\"error: 2 rows were skipped\")' >report.py"
fails add-conflict 'uv add money==2.0'
fails add-no-version 'uv add money==9'
fails no-package 'uv sync' <<<'sed -i s/taxes/stripe/ pyproject.toml'
fails run-unsolvable 'uv run python -V' <<<'sed -i s/taxes/stripe/ pyproject.toml'
fails stale-lock 'uv sync --locked' <<<'uv lock; sed -i s/taxes/money/ pyproject.toml'
fails no-lock 'uv sync --frozen'
fails build 'uv add ./native' <<<unbuildable
fails missing-program 'uv run alembic upgrade head'
fails missing-script 'uv run tools/migrate.py'
fails missing-tool 'uvx --no-index alembic'
fails no-project 'uv sync' <<<'rm pyproject.toml'
fails bad-config 'uv run python -V' <<<"echo '[tool' >>pyproject.toml"
fails wrong-python 'uv sync' <<<'sed -i s/3.11/3.99/ pyproject.toml'
fails no-group 'uv sync --group docs'
fails pip-no-package 'uv pip install stripe' <<<'uv venv'
fails pip-no-environment 'PATH=/usr/bin:$family/venv/bin uv pip install money'
fails pip-managed 'uv pip install --python /usr/bin/python3 money'
fails bad-option 'uv sync --everything'
fails bad-subcommand 'uv install money'
fails older-conflict 'uv add money==2.0' <<<older
fails older-build 'uv add ./native' <<<'older; unbuildable'
fails older-missing-program 'uv run alembic upgrade head' <<<older
fails not-executable 'uv run ./migrate' <<<'touch migrate'
