source "$states/pom"

passes skipped-tests 'mvn -B test -DskipTests'
fails compile-error 'mvn -B compile' <<<"main 'int tax = rate;'"
fails unknown-dependency 'mvn -B compile' <<<"sed -i 's/>junit</>money</g' pom.xml"
fails bad-pom 'mvn -B compile' <<<"sed -i '/<.build>/d' pom.xml"
fails no-pom 'mvn -B compile' <<<'rm pom.xml'
fails bad-option 'mvn --strict test'
through make
fails unknown-phase 'mvn -B build'
