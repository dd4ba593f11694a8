source "$states/common"

# Every package is a local wheel, and the only source is a closed port.
project() {
  wheels
  python -m venv --without-pip .venv
  cat >pyproject.toml <<'TOML'
[tool.poetry]
name = "shop"
version = "1.0"
package-mode = false

[[tool.poetry.source]]
name = "local"
url = "http://127.0.0.1:9/simple"

[tool.poetry.dependencies]
python = "^3.11"
money = {path = "wheels/money-2.0-py3-none-any.whl"}
TOML
}

through make
passes install 'poetry install'
passes add 'poetry add wheels/failed_errors-1.0-py3-none-any.whl'
passes check-warnings 'poetry check'
fails conflict 'poetry add wheels/taxes-1.0-py3-none-any.whl'
fails unreachable 'poetry add stripe'
fails stale-lock 'poetry install' <<<'poetry lock; sed -i s/money-2/money-1/ pyproject.toml'
fails check-stale-lock 'poetry check --lock' <<<'poetry lock; sed -i s/money-2/money-1/ pyproject.toml'
fails no-root 'poetry install' <<<'sed -i /package-mode/d pyproject.toml'
fails build 'poetry install' <<<"unbuildable; echo 'native = {path = \"native\"}' >>pyproject.toml"
fails no-project 'poetry lock' <<<'rm pyproject.toml'
fails bad-toml 'poetry install' <<<"echo '[tool' >>pyproject.toml"
fails bad-config 'poetry install' <<<"sed -i 's/= false/= 3/' pyproject.toml"
fails wrong-python 'poetry install' <<<'rm -r .venv; sed -i s/3.11/3.99/ pyproject.toml'
fails no-group 'poetry install --with docs'
fails remove-unknown 'poetry remove stripe'
fails missing-program 'poetry run alembic upgrade head'
fails bad-option 'poetry install --no-dev'
fails bad-subcommand 'poetry freeze'
fails missing-path 'poetry install' <<<'rm -r wheels'
fails missing-wheel 'poetry install' <<<'poetry lock; rm -r wheels'
