package dev.tagjoin.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's Java equal to code that is compiled and run. */
class DocSnippetsTest {
  private static final Path PROJECT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java *\\R(.*?)^ *```");
  private static final Pattern SNIPPET =
      Pattern.compile("(?ms)^ *// snippet: \\S+\\R(.*?)^ *// end$");

  private static Stream<Path> pages() throws IOException {
    return Stream.concat(
        Stream.of(PROJECT.resolve("README.md")).filter(Files::exists),
        filesIn(PROJECT.resolve("docs"), ".md").stream());
  }

  @Test
  void everyJavaBlockIsAMarkedSnippet() throws IOException {
    Set<String> snippets = new HashSet<>();
    for (Path source : filesIn(Path.of("src"), ".java")) {
      snippets.addAll(find(SNIPPET, source));
    }
    List<String> blocks = new ArrayList<>();
    for (Path page : pages().toList()) {
      List<String> onPage = find(BLOCK, page);
      assertThat(onPage)
          .as("blocks in %s that equal no code between '// snippet: NAME' and '// end'", page)
          .filteredOn(block -> !snippets.contains(block))
          .isEmpty();
      blocks.addAll(onPage);
    }
    assertThat(blocks).isNotEmpty();
  }

  private static List<String> find(Pattern pattern, Path file) throws IOException {
    return pattern
        .matcher(Files.readString(file))
        .results()
        .map(found -> found.group(1).stripTrailing().stripIndent())
        .toList();
  }

  private static List<Path> filesIn(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }
}
