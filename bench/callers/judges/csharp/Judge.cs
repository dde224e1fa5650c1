// Roslyn's verdicts. The folders are compiled as one program, against the runtime's libraries alone.
// Usage: dotnet run --project bench/callers/judges/csharp --artifacts-path SCRATCH -- REPO "SYMBOL;…" FOLDER…

using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var repo = Path.GetFullPath(args[0]);
var symbols = args[1].Split(';', StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries);
var options = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: symbols);
var trees = args[2..]
    .SelectMany(folder => Directory.GetFiles(Path.Combine(repo, folder), "*.cs", SearchOption.AllDirectories))
    .Order()
    .Select(file => CSharpSyntaxTree.ParseText(
        File.ReadAllText(file), options, Path.GetRelativePath(repo, file).Replace('\\', '/')))
    .ToList();
var runtime = Path.GetDirectoryName(typeof(object).Assembly.Location);
var libraries = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")).Split(Path.PathSeparator)
    .Where(file => Path.GetDirectoryName(file) == runtime)
    .Select(file => MetadataReference.CreateFromFile(file));
var program = CSharpCompilation.Create("judged", trees, libraries, new(OutputKind.DynamicallyLinkedLibrary));

foreach (var tree in trees)
{
    var model = program.GetSemanticModel(tree);
    var path = tree.FilePath;
    foreach (var node in tree.GetRoot().DescendantNodes())
    {
        if (node is MethodDeclarationSyntax method)
        {
            var symbol = model.GetDeclaredSymbol(method);
            var name = $"{symbol.ContainingType.Name}.{method.Identifier.ValueText}";
            Print(new { def = KeyOf(symbol), name, path, line = LineOf(method.Identifier) });
        }
        else if (node is InvocationExpressionSyntax invocation && NameIn(invocation.Expression) is { } called)
        {
            var target = model.GetSymbolInfo(invocation).Symbol;
            var isOnBase = invocation.Expression is MemberAccessExpressionSyntax { Expression: BaseExpressionSyntax };
            var isOpen = target is { IsSealed: false } && (target.IsVirtual || target.IsAbstract || target.IsOverride);
            Print(new
            {
                call = called.Identifier.ValueText,
                path,
                line = LineOf(called.Identifier),
                to = target is IMethodSymbol bound ? KeyOf(bound) : null,
                @virtual = isOpen && !isOnBase,
            });
        }
    }
}

static SimpleNameSyntax NameIn(ExpressionSyntax callee) => callee switch
{
    MemberAccessExpressionSyntax access => access.Name,
    MemberBindingExpressionSyntax binding => binding.Name,
    _ => callee as SimpleNameSyntax,
};

// An extension method and a generic one are called in another form than they are declared in.
static string KeyOf(IMethodSymbol method) =>
    (method.ReducedFrom ?? method).OriginalDefinition.Locations.FirstOrDefault(place => place.IsInSource) is { } at
        ? $"{at.SourceTree.FilePath}:{at.SourceSpan.Start}"
        : "outside";

static int LineOf(SyntaxToken token) => token.GetLocation().GetLineSpan().StartLinePosition.Line + 1;

static void Print(object verdict) => Console.WriteLine(JsonSerializer.Serialize(verdict, new JsonSerializerOptions
{
    DefaultIgnoreCondition = System.Text.Json.Serialization.JsonIgnoreCondition.WhenWritingNull,
}));
