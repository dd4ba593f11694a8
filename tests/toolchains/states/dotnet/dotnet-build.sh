source "$states/application"

passes warnings 'dotnet build' <<<"repeat 3 'int error@;'"
fails many 'dotnet build' <<<"repeat 4 'int price@ = rate;'"
fails run-compile-error 'dotnet run' <<<"repeat 1 'int price = ;'"
fails unknown-package 'dotnet restore' <<<"add_to_project '<ItemGroup><PackageReference Include=\"Money\" Version=\"1.0.0\"/></ItemGroup>'"
fails bad-project 'dotnet build' <<<"add_to_project '<ItemGroup>'"
fails newer-framework 'dotnet build' <<<'sed -i s/net10/net99/ Shop.csproj'
fails no-project 'dotnet build' <<<'rm Shop.csproj'
fails run-no-project 'dotnet run' <<<'rm Shop.csproj'
fails bad-option 'dotnet build --strict'
through make
passes clean 'dotnet build'
fails warnings-as-errors 'dotnet build -v q -warnaserror' <<<"repeat 1 'int unused;'"
