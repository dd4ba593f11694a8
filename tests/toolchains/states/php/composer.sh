project() {
  write composer.json <<'FILE'
{
  "name": "acme/shop", "description": "A shop", "license": "MIT",
  "repositories": [{"type": "path", "url": "tax"}, {"packagist": false}],
  "require": {"acme/tax": "^1.0"},
  "scripts": {"build": "echo 0 errors", "test": "exit 3"}
}
FILE
  write tax/composer.json <<<'{"name": "acme/tax", "version": "1.0.0"}'
}

change() { jq "$1" composer.json >changed.json && mv changed.json composer.json; }

through make
passes installed 'composer install'
fails conflict 'composer install' <<<"change '.require[\"acme/tax\"] = \"^2.0\"'"
through
passes script 'composer build'
passes valid-with-warnings 'composer validate' <<<"change 'del(.license)'"
fails failed-script 'composer test'
fails missing-script 'composer run-script lint'
fails unknown-command 'composer lint'
fails missing-package 'composer require acme/pad'
fails missing-extension 'composer update' <<<"change '.require[\"ext-shop\"] = \"*\"'"
fails stale-lockfile 'composer install' <<<"composer install; change '.require[\"acme/pad\"] = \"^1.0\"'"
fails no-project 'composer install' <<<'rm composer.json'
fails bad-manifest 'composer install' <<<"echo '{' >composer.json"
fails invalid 'composer validate' <<<"change 'del(.description)'"
fails bad-option 'composer install --fast'
