source "$states/application"

passes clean 'dotnet format whitespace --folder --verify-no-changes'
passes fixed 'dotnet format whitespace --folder -v d' <<<"repeat 1 'int  price=1;'"
fails unformatted 'dotnet format --verify-no-changes' <<<"repeat 1 'int  price=1;'"
fails no-project 'dotnet format' <<<'rm Shop.csproj'
