project() { printf "source 'http://127.0.0.1:9'\ngem 'rake'\n" >Gemfile; }

add_gem() { echo "gem $1" >>Gemfile; }

through make
passes installed 'bundle install --local'
fails missing-gem 'bundle install --local' <<<"add_gem \"'left_pad'\""
through
passes satisfied 'bundle check'
fails not-installed 'bundle exec rake' <<<"add_gem \"'left_pad'\""
fails no-gemfile 'bundle install' <<<'rm Gemfile'
fails bad-gemfile 'bundle install --local' <<<"add_gem '('"
fails wrong-ruby 'bundle install --local' <<<"echo \"ruby '2.0.0'\" >>Gemfile"
fails no-source 'bundle install' <<<"add_gem \"'left_pad'\""
fails frozen 'bundle install --local' <<<"bundle install --local; bundle config set frozen true; add_gem \"'minitest'\""
fails missing-version 'bundle install --local' <<<"add_gem \"'rspec'\"; add_gem \"'rspec-core', '< 1'\""
fails missing-program 'bundle exec rails'
fails unknown-command 'bundle instal-all'
fails bad-option 'bundle install --save'
