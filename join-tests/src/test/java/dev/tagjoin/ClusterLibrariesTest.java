package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A cluster's own libraries win the class path, so the library calls only what the Guava and the
 * Jackson of Hadoop 3.3.6 have. The build copies their jars, which the compiler never sees.
 */
class ClusterLibrariesTest {
  @ParameterizedTest
  @CsvSource({"com.google.common, guava.jar", "com.fasterxml.jackson.core, jackson-core.jar"})
  void everyCallExistsInTheOldVersion(String packages, String jar) throws IOException {
    List<JavaAccess<?>> calls =
        ArchitectureTest.library()
            .flatMap(type -> type.getAccessesFromSelf().stream())
            .filter(call -> call.getTargetOwner().getName().startsWith(packages))
            .toList();
    URL[] old = {Path.of("target/cluster-libraries", jar).toUri().toURL()};

    try (URLClassLoader loader = new URLClassLoader(old, ClassLoader.getPlatformClassLoader())) {
      assertThat(calls).isNotEmpty();
      assertThat(calls.stream().filter(call -> !exists(call.getTarget(), loader)))
          .extracting(JavaAccess::getDescription)
          .isEmpty();
    }
  }

  private static boolean exists(AccessTarget target, ClassLoader loader) {
    Class<?> owner;
    try {
      owner = loader.loadClass(target.getOwner().getName());
    } catch (ClassNotFoundException absent) {
      return false;
    }
    if (!(target instanceof AccessTarget.CodeUnitAccessTarget code)) {
      return Arrays.stream(owner.getFields())
          .anyMatch(field -> field.getName().equals(target.getName()));
    }
    Stream<? extends Executable> namesakes =
        code.getName().equals("<init>")
            ? Arrays.stream(owner.getDeclaredConstructors())
            : Arrays.stream(owner.getMethods())
                .filter(method -> method.getName().equals(code.getName()))
                .filter(
                    method ->
                        method.getReturnType().getName().equals(code.getRawReturnType().getName()));
    List<String> parameters = code.getRawParameterTypes().stream().map(JavaClass::getName).toList();
    return namesakes
        .map(each -> Arrays.stream(each.getParameterTypes()).map(Class::getName).toList())
        .anyMatch(parameters::equals);
  }
}
