project() { printf '<?php\n\n$rate = 2;\n' >cart.php; }

offend() { seq -f '$is%g = TRUE;' "$1" >>cart.php; }

add_long_line() { printf '$name = "%0130d";\n' 0 >>cart.php; }

through make
passes clean 'phpcs --standard=PSR12 .'
fails finding 'phpcs --standard=PSR12 .' <<<'offend 1'
through
passes warnings-allowed 'phpcs --standard=PSR12 --runtime-set ignore_warnings_on_exit 1 .' <<<add_long_line
fails many 'phpcs --standard=PSR12 .' <<<'offend 30'
fails summary 'phpcs --standard=PSR12 --report=summary .' <<<'offend 2'
fails emacs 'phpcs --standard=PSR12 --report=emacs .' <<<'offend 2'
fails missing-standard 'phpcs --standard=Shop .'
fails missing-file 'phpcs lib'
fails bad-option 'phpcs --fix .'
