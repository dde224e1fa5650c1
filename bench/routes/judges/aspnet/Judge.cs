// Compiles the C# below the current folder, runs it, and prints its endpoints: dotnet Judge.dll [--controllers]
// With --controllers it needs no package: it keeps only the controllers, with ASP.NET's attributes and empty actions.

using System.Reflection;
using Microsoft.AspNetCore.Mvc.Controllers;
using Microsoft.AspNetCore.Routing.Patterns;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

[assembly: HostingStartup(typeof(Lister))]

const string Usings = "global using System; global using Microsoft.AspNetCore.Builder; global using Microsoft.AspNetCore.Http;"
    + "global using Microsoft.AspNetCore.Routing; global using Microsoft.Extensions.DependencyInjection;";
const string Host = "var b = WebApplication.CreateBuilder(args); b.Services.AddControllers();"
    + "var app = b.Build(); app.MapControllers(); app.Run();";

var libraries = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")).Split(Path.PathSeparator)
    .Where(path => !path.StartsWith(AppContext.BaseDirectory)).Select(path => MetadataReference.CreateFromFile(path)).ToList();
CSharpCompilation Compile(IEnumerable<string> sources) => CSharpCompilation.Create(
    "Judged", sources.Append(Usings).Select(text => CSharpSyntaxTree.ParseText(text, new CSharpParseOptions(LanguageVersion.Preview))), libraries);

var compilation = Compile(Directory.EnumerateFiles(".", "*.cs", SearchOption.AllDirectories).Select(File.ReadAllText));
if (args.Contains("--controllers"))
{
    var types = compilation.GetSymbolsWithName(_ => true, SymbolFilter.Type).OfType<INamedTypeSymbol>();
    compilation = Compile(types.Where(IsController).Select(Outline).Append(Host));
}
var file = Path.GetFullPath("Judged.dll");
var result = compilation.Emit(file);
if (!result.Success) throw new Exception(string.Join("\n", result.Diagnostics.Where(each => each.DefaultSeverity == DiagnosticSeverity.Error)));
string[] options = ["--applicationName=Judged", "--urls=http://0.0.0.0:0"];
Environment.SetEnvironmentVariable("ASPNETCORE_HOSTINGSTARTUPASSEMBLIES", "Judge");
Assembly.LoadFrom(file).EntryPoint.Invoke(null, [options]);

static bool IsController(INamedTypeSymbol type) => type.BaseType is { } parent && (parent.Name == "ControllerBase" || IsController(parent));

static string Attributes(ISymbol symbol) => string.Concat(symbol.GetAttributes()
    .Where(each => each.AttributeConstructor != null && System.Text.RegularExpressions.Regex.IsMatch(
        each.AttributeClass.ToString(), @"^Microsoft\.AspNetCore\.Mvc\.(Http|Route|Area|AcceptVerbs|ActionName|NonAction|NonController)"))
    .Select(each => $"[{each}]".Replace("({\"", "(new[] {\"")));

static string Outline(INamedTypeSymbol type)
{
    // Overloads stay apart by the number of their parameters.
    var actions = type.GetMembers().OfType<IMethodSymbol>()
        .Where(each => each is { MethodKind: MethodKind.Ordinary, DeclaredAccessibility: Accessibility.Public, IsStatic: false, IsOverride: false })
        .GroupBy(each => each.Name).SelectMany(overloads => overloads.Select((each, i) =>
            $"{Attributes(each)} public void {each.Name}({string.Join(",", Enumerable.Range(0, i).Select(n => $"int p{n}"))}) {{}}"));
    var space = type.ContainingNamespace.IsGlobalNamespace ? "" : $"namespace {type.ContainingNamespace};";
    return $"{space} {Attributes(type)} public {(type.IsAbstract ? "abstract" : "")} class {type.Name} : global::{type.BaseType.ToString().Split('<')[0]} {{ {string.Concat(actions)} }}";
}

public class Lister : IHostingStartup, IStartupFilter
{
    public void Configure(IWebHostBuilder builder) => builder.ConfigureServices(services => services.AddSingleton<IStartupFilter>(this));

    public Action<IApplicationBuilder> Configure(Action<IApplicationBuilder> next) => app =>
    {
        next(app);
        foreach (var endpoint in app.ApplicationServices.GetRequiredService<EndpointDataSource>().Endpoints.OfType<RouteEndpoint>())
        {
            if (endpoint.Metadata.GetMetadata<ISuppressMatchingMetadata>() != null) continue;
            var name = (endpoint.Metadata.GetMetadata<ControllerActionDescriptor>()?.MethodInfo ?? endpoint.Metadata.GetMetadata<MethodInfo>()).Name;
            var path = endpoint.RoutePattern.RawText;
            // A conventional route is one pattern, with the values that each action requires.
            foreach (var (key, value) in endpoint.RoutePattern.RequiredValues)
            {
                path = System.Text.RegularExpressions.Regex.Replace(path, $@"\{{{key}\b[^}}]*\}}", $"{value}");
            }
            foreach (var method in endpoint.Metadata.GetMetadata<IHttpMethodMetadata>()?.HttpMethods ?? ["ANY"])
            {
                Console.WriteLine($"ROUTE\t{method}\t/{path.TrimStart('/')}\t{(name.Contains('<') ? "" : name)}");
            }
        }
        Environment.Exit(0);
    };
}
