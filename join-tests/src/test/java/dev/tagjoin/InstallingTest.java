package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the manual's dependencies to the project that the profile {@code outside} runs. */
class InstallingTest {
  private static final String MANUAL = "../docs/installing.md";
  private static final String PROJECT = "src/it/connector-project/";
  private static final String ROOT = "../pom.xml";

  private static List<String> partsOf(String file, String pattern) throws IOException {
    return Pattern.compile(pattern, Pattern.DOTALL)
        .matcher(Files.readString(Path.of(file)))
        .results()
        .map(part -> part.group(1).replaceAll("\\s", ""))
        .toList();
  }

  @Test
  void theManualPrintsTheDependenciesOfAProjectThatRuns() throws IOException {
    String ours = partsOf(ROOT, "<version>(.*?)<").get(0);
    String hadoop = partsOf(ROOT, "<hadoop.version>(.*?)<").get(0);

    assertThat(partsOf(PROJECT + "pom.xml", "<!-- manual -->(.*?)<!-- end -->"))
        .isNotEmpty()
        .map(
            part ->
                part.replace("${artifact}", "join-parquet")
                    .replace("@project.version@", ours)
                    .replace("@hadoop.version@", hadoop))
        .isEqualTo(partsOf(MANUAL, "```xml(.*?)```"));
  }

  @Test
  void eachArtifactOfTheManualIsTriedAloneInBothOrders() throws IOException {
    List<String> listed = partsOf(MANUAL, "\n\\| `(join-\\w+)`");

    for (String profile : List.of("one", "one-after-hadoop")) {
      assertThat(partsOf(PROJECT + "invoker.properties", "-P" + profile + " -Dartifact=(\\S+)"))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(listed);
    }
  }

  @Test
  void theBomHasEveryConnectorAtTheProjectsVersion() throws IOException {
    String bom = "../join-connectors/join-bom/pom.xml";

    assertThat(partsOf(bom, "<artifactId>(.*?)<"))
        .contains("join-core")
        .containsAll(partsOf("../join-connectors/pom.xml", "<module>(.*?)<"));
    assertThat(partsOf(bom, "<version>(.*?)<")).startsWith(partsOf(ROOT, "<version>(.*?)<").get(0));
  }
}
