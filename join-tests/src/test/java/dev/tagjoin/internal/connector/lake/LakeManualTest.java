package dev.tagjoin.internal.connector.lake;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LakeManualTest {
  private static List<String> partsOf(String file, String pattern) throws IOException {
    return Pattern.compile(pattern, Pattern.DOTALL)
        .matcher(Files.readString(Path.of(file)))
        .results()
        .map(part -> part.group(1).replaceAll("\\s", ""))
        .toList();
  }

  /** The profile {@code outside} builds that project, and runs it on both kinds of table. */
  @Test
  void theManualListsTheDependenciesOfAProjectThatRuns() throws IOException {
    assertThat(partsOf("../docs/lakes.md", "```xml(.*?)```"))
        .isNotEmpty()
        .isEqualTo(partsOf("src/it/lake-project/pom.xml", "<!-- manual -->(.*?)<!-- end -->"));
  }
}
