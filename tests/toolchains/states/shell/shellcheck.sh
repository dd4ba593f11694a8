project() { printf '#!/bin/sh\necho "error: $1 failed"\n' >deploy.sh; }

add() { printf '%s\n' "$@" >>deploy.sh; }

through make 'npm run'
passes clean 'shellcheck deploy.sh'
passes below-severity 'shellcheck -S error -f json deploy.sh' <<<"add 'rm \$1'"
fails one 'shellcheck deploy.sh' <<<"add 'rm \$1'"
fails many 'shellcheck deploy.sh' <<<"for n in 1 2 3; do add 'cd \$1' 'a=\`ls\`' 'source lib.sh'; done"
fails no-links 'shellcheck -W 0 deploy.sh' <<<"add 'rm \$1'"
fails gcc 'shellcheck -f gcc deploy.sh' <<<"add 'rm \$1'"
fails json 'shellcheck -f json1 deploy.sh' <<<"add 'rm \$1'"
fails checkstyle 'shellcheck -f checkstyle deploy.sh' <<<"add 'rm \$1'"
fails syntax 'shellcheck deploy.sh' <<<"add 'if true; then'"
fails missing-path 'shellcheck release.sh'
fails folder 'shellcheck .'
fails no-target 'shellcheck'
fails bad-value 'shellcheck -s zsh deploy.sh'
fails bad-format 'shellcheck -f sarif deploy.sh'
fails bad-option 'shellcheck --fix deploy.sh'
