// The verdicts of Kotlin's compiler, for a JVM build. Only the JDK and the jars beside the compiler are on the class
// path. A folder whose name lacks "jvm" counts as common code, and an `expect` is one function with its `actual`.
// Usage: java -cp KOTLIN/lib/kotlin-compiler.jar bench/callers/judges/KotlinJudge.java KOTLIN REPO FOLDER…

import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.File;
import java.nio.file.Path;
import java.util.*;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;
import org.jetbrains.kotlin.types.error.ErrorUtils;

public class KotlinJudge {
  public static void main(String[] args) throws Exception {
    var repo = Path.of(args[1]).toRealPath();
    var environment = environmentOf(args[0], repo, List.of(args).subList(2, args.length));
    var context = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
        environment.getProject(), environment.getSourceFiles(), new NoScopeRecordCliBindingTrace(environment.getProject()),
        environment.getConfiguration(), environment::createPackagePartProvider).getBindingContext();
    for (var file : environment.getSourceFiles()) {
      var path = repo.relativize(Path.of(file.getVirtualFilePath())).toString();
      for (var function : PsiTreeUtil.findChildrenOfType(file, KtNamedFunction.class)) {
        var declared = context.get(BindingContext.FUNCTION, function);
        if (declared == null || function.getFqName() == null) continue;
        print("\"def\":\"%s\",\"name\":\"%s\"".formatted(keyOf(declared), nameOf(function)), path, function.getNameIdentifier());
      }
      for (var call : PsiTreeUtil.findChildrenOfType(file, KtCallExpression.class)) {
        if (!(call.getCalleeExpression() instanceof KtNameReferenceExpression callee)) continue;
        var fields = "\"call\":\"%s\"".formatted(callee.getReferencedName());
        var resolved = CallUtilKt.getResolvedCall(call, context);
        if (resolved != null && resolved.getStatus().isSuccess() && !ErrorUtils.isError(resolved.getResultingDescriptor())
            && resolved.getResultingDescriptor() instanceof FunctionDescriptor target
            && target.getName().asString().equals(callee.getReferencedName())) {
          fields += ",\"to\":\"%s\",\"virtual\":%s".formatted(keyOf(target), target.getModality() == Modality.ABSTRACT);
        }
        print(fields, path, callee);
      }
    }
    System.exit(0);
  }

  private static KotlinCoreEnvironment environmentOf(String kotlin, Path repo, List<String> folders) {
    var settings = new CompilerConfiguration();
    settings.put(CommonConfigurationKeys.MODULE_NAME, "judged");
    settings.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    settings.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    // The older front end is the one that says what each call is bound to.
    settings.put(CommonConfigurationKeys.LANGUAGE_VERSION_SETTINGS, new LanguageVersionSettingsImpl(
        LanguageVersion.KOTLIN_1_9, ApiVersion.LATEST_STABLE, Map.of(AnalysisFlags.getSkipMetadataVersionCheck(), true),
        Map.of(LanguageFeature.MultiPlatformProjects, LanguageFeature.State.ENABLED)));
    for (var jar : List.of("kotlin-stdlib", "kotlin-test")) {
      JvmContentRootsKt.addJvmClasspathRoot(settings, new File(kotlin, "lib/" + jar + ".jar"));
    }
    for (var folder : folders) {
      ContentRootsKt.addKotlinSourceRoot(settings, repo.resolve(folder).toString(), !folder.contains("jvm"), null);
    }
    return KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), settings, EnvironmentConfigFiles.JVM_CONFIG_FILES);
  }

  /** A member is asked for by its class, and an extension by the type that it extends. */
  private static String nameOf(KtNamedFunction function) {
    var owner = PsiTreeUtil.getParentOfType(function, KtClassOrObject.class);
    if (owner instanceof KtObjectDeclaration object && object.isCompanion() && object.getNameIdentifier() == null) {
      owner = PsiTreeUtil.getParentOfType(owner, KtClassOrObject.class);
    }
    var receiver = function.getReceiverTypeReference();
    var holder = owner != null ? owner.getName() : receiver == null ? "" : receiver.getText().replaceAll("(?s)<.*|\\?|.*\\.", "");
    return (holder.matches("\\w+") ? holder + "." : "") + function.getName();
  }

  private static String keyOf(FunctionDescriptor function) {
    var declared = DescriptorUtils.unwrapFakeOverride(function.getOriginal()).getOriginal();
    var types = new ArrayList<String>();
    if (declared.getExtensionReceiverParameter() != null) types.add("this " + declared.getExtensionReceiverParameter().getType());
    for (var parameter : declared.getValueParameters()) types.add(parameter.getType().toString());
    var file = DescriptorToSourceUtils.getContainingFile(declared);
    var home = file != null && DescriptorVisibilities.isPrivate(declared.getVisibility()) ? file.getName() : "";
    return (home + DescriptorUtils.getFqName(declared) + types).replaceAll("[\"\\\\\\n]", "");
  }

  private static void print(String fields, String path, PsiElement name) {
    var line = name.getContainingFile().getViewProvider().getDocument().getLineNumber(name.getTextOffset()) + 1;
    System.out.printf("{%s,\"path\":\"%s\",\"line\":%s}%n", fields, path, line);
  }
}
