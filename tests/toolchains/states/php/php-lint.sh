project() { echo '<?php function total($prices) { return array_sum($prices); }' >cart.php; }

through make
passes clean 'php -l cart.php'
fails syntax-error 'php -l cart.php' <<<"echo 'function (' >>cart.php"
through
passes deprecated 'php -d error_reporting=-1 -l cart.php' <<<"echo 'function tax(\$a = 1, \$b) {}' >>cart.php"
fails redeclared 'php -l cart.php' <<<"echo 'function total() {}' >>cart.php"
fails missing-file 'php -l orders.php'
