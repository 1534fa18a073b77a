package dev.tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  /** It reads the sources, since a class file does not show where an inlined constant came from. */
  @Test
  void theCommandLineUsesNothingThatAUsersProgramCannot() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(
              file -> assertThat(file).content(UTF_8).doesNotContain("dev.tagjoin.internal"));
    }
  }
}
