source "$states/application"

# The SDK has the runner, which words the results, but no test framework. This adapter runs the methods of `Tests`.
tests() {
  sed -i 's|<OutputType>Exe</OutputType>|<IsTestProject>true</IsTestProject><AssemblyName>Shop.TestAdapter</AssemblyName>|' Shop.csproj
  add_to_project '<ItemGroup><Reference Include="$(MSBuildToolsPath)/Microsoft.VisualStudio.TestPlatform.ObjectModel.dll"/></ItemGroup>'
  add_to_project '<ItemGroup><Reference Include="$(MSBuildToolsPath)/testhost.dll"/></ItemGroup>'
  add_to_project '<PropertyGroup><GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles></PropertyGroup>'
  echo "public static class Tests { $1 }" >Program.cs
  write Adapter.cs <<'CS'
using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

[FileExtension(".dll"), DefaultExecutorUri("executor://shop"), ExtensionUri("executor://shop")]
public class Adapter : ITestDiscoverer, ITestExecutor {
    public void DiscoverTests(IEnumerable<string> sources, IDiscoveryContext context, IMessageLogger log, ITestCaseDiscoverySink sink) {}
    public void RunTests(IEnumerable<TestCase> tests, IRunContext context, IFrameworkHandle run) {}
    public void Cancel() {}

    public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle run) {
        var filter = context.GetTestCaseFilter(["FullyQualifiedName"], _ => null);
        foreach (var method in typeof(Tests).GetMethods().Where(method => method.IsStatic)) {
            var test = new TestCase("Tests." + method.Name, new Uri("executor://shop"), sources.First());
            if (filter?.MatchTestCase(test, _ => test.FullyQualifiedName) == false) continue;
            var result = new TestResult(test) { Outcome = TestOutcome.Passed, Duration = TimeSpan.FromMilliseconds(2) };
            try { method.Invoke(null, null); }
            catch (Exception error) { (result.Outcome, result.ErrorMessage) = (TestOutcome.Failed, error.InnerException.Message); }
            run.RecordResult(result);
        }
    }
}
CS
}

adds() { tests 'public static void Adds() { System.Console.WriteLine("error: payment FAILED"); }'; }
throws() { tests 'public static void Adds() {} public static void Pays() { throw new System.Exception("no bank"); }'; }

passes clean 'dotnet test' <<<adds
passes noisy 'dotnet test --logger "console;verbosity=detailed"' <<<adds
idles no-match 'dotnet test --filter Typo' <<<adds
fails exception 'dotnet test' <<<throws
fails exception-verbose 'dotnet test --logger "console;verbosity=normal"' <<<throws
fails host-dies 'dotnet test' <<<"tests 'public static void Dies() { System.Environment.Exit(3); }'"
fails compile-error 'dotnet test' <<<"tests 'int price = rate;'"
