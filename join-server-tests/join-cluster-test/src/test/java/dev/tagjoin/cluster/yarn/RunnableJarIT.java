package dev.tagjoin.cluster.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.cluster.Built;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class RunnableJarIT {
  /** Java 18 and later fail on the first host name if the resolver's provider is missing. */
  @Test
  void aLaterJavaFindsEveryServiceProvider() throws IOException {
    try (JarFile jar =
        new JarFile(
            Built.RUNNABLE_JAR.toFile(), false, ZipFile.OPEN_READ, Runtime.Version.parse("25"))) {
      assertThat(providersIn(jar))
          .contains("org.apache.hadoop.fs.LocalFileSystem")
          .filteredOn(name -> jar.getEntry(name.replace('.', '/') + ".class") == null)
          .isEmpty();
    }
  }

  private static List<String> providersIn(JarFile jar) throws IOException {
    List<String> providers = new ArrayList<>();
    for (JarEntry entry : Collections.list(jar.entries())) {
      if (entry.getName().matches("META-INF/services/[^/]+")) {
        new String(jar.getInputStream(entry).readAllBytes(), UTF_8)
            .lines()
            .map(line -> line.replaceFirst("#.*", "").strip())
            .filter(name -> !name.isEmpty())
            .forEach(providers::add);
      }
    }
    return providers;
  }
}
