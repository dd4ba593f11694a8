source "$states/pom"

passes noisy 'mvn test' <<<noisy_tests
passes noisy-quiet 'mvn -q test' <<<noisy_tests
passes failures-ignored 'mvn -B test -Dmaven.test.failure.ignore=true' <<<wrong_total
idles no-match 'mvn -B test -Dtest=CartTest#typo -DfailIfNoTests=false'
fails assertion 'mvn test' <<<wrong_total
fails no-match-refused 'mvn -q test -Dtest=Typo'
through make
fails exception-quiet 'mvn -q test' <<<"tests '@Test public void pays() { throw new IllegalStateException(\"no bank\"); }'"
