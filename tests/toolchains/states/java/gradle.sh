source "$states/sources"

project() {
  sources
  echo "rootProject.name = 'shop'" >settings.gradle
  write build.gradle <<'GRADLE'
plugins { id 'java' }
dependencies { testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }
GRADLE
}

passes noisy 'gradle --offline build' <<<"noisy_tests; echo 'test.testLogging { showStandardStreams = true; events \"passed\", \"skipped\" }' >>build.gradle"
passes failures-ignored 'gradle --offline test' <<<"wrong_total; echo 'test.ignoreFailures = true' >>build.gradle"
passes no-tests 'gradle --offline test' <<<'rm -r src/test'
fails assertion 'gradle --offline test' <<<wrong_total
fails no-match 'gradle --offline -q test --tests Typo'
fails compile-error 'gradle --offline build' <<<"main 'int tax = rate;'"
fails unknown-dependency 'gradle --offline build' <<<"echo 'dependencies { implementation \"com.example:money:1.0\" }' >>build.gradle"
fails bad-script 'gradle --offline build' <<<"echo 'shop {' >>build.gradle"
fails no-build 'gradle --offline build' <<<'rm ./*.gradle'
fails bad-option 'gradle --strict build'
through make
fails unknown-task 'gradle --offline lint'
