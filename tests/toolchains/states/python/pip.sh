source "$states/common"

project() { pip_project; }

through make
passes clean '.venv/bin/pip install taxes failed_errors'
passes satisfied '.venv/bin/pip install money' <<<'.venv/bin/pip install money'
passes breaks-another '.venv/bin/pip install money==2.0' <<<'.venv/bin/pip install taxes'
passes not-installed '.venv/bin/pip uninstall -y money'
fails no-package '.venv/bin/python -m pip install stripe'
fails no-version '.venv/bin/pip install -q money==9'
fails conflict '.venv/bin/pip install taxes money==2.0'
fails missing-file '.venv/bin/pip install -r requirements.txt'
fails bad-requirement '.venv/bin/pip install money=1.0'
fails no-project '.venv/bin/pip install -e .'
fails bad-project '.venv/bin/pip install .' <<<"echo '[project' >pyproject.toml"
fails build '.venv/bin/pip install ./native' <<<unbuildable
fails build-requirement '.venv/bin/pip install ./native' <<<"unbuildable; sed -i 's/= \[\]/= [\"cython\"]/' native/pyproject.toml"
fails wrong-python '.venv/bin/pip install future' <<<"wheel future 1.0 'Requires-Python: >=4'"
fails wrong-hash '.venv/bin/pip install -r requirements.txt' <<<"printf 'money==1.0 --hash=sha256:%064d\n' 0 >requirements.txt"
fails managed '/usr/bin/python3 -m pip install money'
fails bad-option '.venv/bin/pip install --save money'
fails bad-subcommand '.venv/bin/pip add money'
