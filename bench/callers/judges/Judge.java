// javac's verdicts. Only the JDK is on the class path, and no annotation processor runs.
// Usage: java bench/callers/judges/Judge.java REPO FOLDER…

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.ToolProvider;

public class Judge extends TreePathScanner<Void, Void> {
  private final Path repo;
  private final Trees trees;

  Judge(Path repo, Trees trees) {
    this.repo = repo;
    this.trees = trees;
  }

  public static void main(String[] args) throws Exception {
    var repo = Path.of(args[0]).toRealPath();
    var sources = new ArrayList<Path>();
    for (var folder : List.of(args).subList(1, args.length)) {
      try (var files = Files.walk(repo.resolve(folder))) {
        files.filter(file -> file.toString().endsWith(".java") && !file.endsWith("module-info.java"))
            .forEach(sources::add);
      }
    }
    var compiler = ToolProvider.getSystemJavaCompiler();
    var units = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources);
    // Missing libraries cause errors, after which javac would stop before it binds names.
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
    var task = (JavacTask) compiler.getTask(null, null, diagnostic -> {}, options, null, units);
    var parsed = task.parse();
    task.analyze();
    for (var unit : parsed) new Judge(repo, Trees.instance(task)).scan(unit, null);
  }

  @Override
  public Void visitMethod(MethodTree tree, Void unused) {
    if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method && isNamed(method)) {
      var name = method.getEnclosingElement().getSimpleName() + "." + method.getSimpleName();
      print("\"def\":\"%s\",\"name\":\"%s\"".formatted(keyOf(method), name), tree.getReturnType());
    }
    return super.visitMethod(tree, unused);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
    var callee = tree.getMethodSelect();
    var name = callee instanceof MemberSelectTree member ? member.getIdentifier() : callee.toString();
    var fields = "\"call\":\"%s\"".formatted(name);
    if (trees.getElement(new TreePath(getCurrentPath(), callee)) instanceof ExecutableElement method) {
      var isOpen = method.isDefault() || method.getModifiers().contains(Modifier.ABSTRACT);
      fields += ",\"to\":\"%s\",\"virtual\":%s".formatted(keyOf(method), isOpen);
    }
    print(fields, callee);
    return super.visitMethodInvocation(tree, unused);
  }

  /** A constructor, or a method of an anonymous class, cannot be asked for as `Type.method`. */
  private static boolean isNamed(ExecutableElement method) {
    return method.getKind() == ElementKind.METHOD && !method.getEnclosingElement().getSimpleName().isEmpty();
  }

  private static String keyOf(ExecutableElement method) {
    return method.getEnclosingElement() + "." + method;
  }

  /** The line is the one that `last` ends on. */
  private void print(String fields, Tree last) {
    var unit = getCurrentPath().getCompilationUnit();
    var end = trees.getSourcePositions().getEndPosition(unit, last);
    // What the compiler wrote itself has no position.
    if (end < 0) return;
    var path = repo.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/');
    System.out.printf("{%s,\"path\":\"%s\",\"line\":%s}%n", fields, path, unit.getLineMap().getLineNumber(end));
  }
}
