package dev.tagjoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class SlimJarIT {
  @Test
  void holdsNoClassThatAClusterCouldAlsoHave() throws IOException {
    try (ZipFile jar = new ZipFile(Built.SLIM_JAR.toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("dev/tagjoin/cli/Main.class", "dev/tagjoin/shaded/picocli/CommandLine.class")
          .filteredOn(name -> !name.startsWith("dev/tagjoin/") || name.contains("Logback"))
          .isEmpty();
    }
  }
}
