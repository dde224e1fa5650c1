// Starts a Spring Boot application with lazy beans, and prints its routes: java -cp CLASSES Spring.java MAIN_CLASS

import jakarta.servlet.ServletContext;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

public class Spring {
  public static void main(String[] arguments) throws Exception {
    System.setProperty("spring.devtools.restart.enabled", "false");
    System.setProperty("spring.docker.compose.enabled", "false");
    var context = SpringApplication.run(
        Class.forName(arguments[0]), "--spring.main.lazy-initialization=true", "--server.port=0");
    var prefix = context.getBean(ServletContext.class).getContextPath();
    var mapping = context.getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class);
    mapping.getHandlerMethods().forEach((route, handler) -> {
      var home = handler.getBeanType().getProtectionDomain().getCodeSource().getLocation().toString();
      var name = home.contains(".jar") ? "(library)" : handler.getMethod().getName();
      var methods = route.getMethodsCondition().getMethods();
      for (var path : route.getPatternValues()) {
        for (var method : methods.isEmpty() ? List.of("ANY") : methods) {
          System.out.println(String.join("\t", "ROUTE", method.toString(), prefix + path, name));
        }
      }
    });
    System.exit(0);
  }
}
