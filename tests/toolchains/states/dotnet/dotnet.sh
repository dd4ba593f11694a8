source "$states/application"

passes run-logs-errors 'dotnet run' <<<"repeat 1 'System.Console.WriteLine(\"error: no price for tea\");'"
fails run-throws 'dotnet run' <<<"repeat 1 'throw new System.InvalidOperationException(\"no bank\");'"
fails unknown-command 'dotnet compile'
