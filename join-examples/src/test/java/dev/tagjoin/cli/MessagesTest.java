package dev.tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds what users read against messages.txt. Run with -Dsnapshot=write to accept a change. */
class MessagesTest {
  private static final File SNAPSHOT = new File("src/test/resources/messages.txt");
  private static final String PROMPT = "$ tagjoin ";

  @Test
  void messagesAndExitCodesAreAsRecorded(@TempDir File folder) throws IOException {
    SampleFiles.writeTo(folder);
    String recorded = Files.readString(SNAPSHOT.toPath());

    String seen =
        recorded
            .lines()
            .filter(line -> line.startsWith(PROMPT))
            .map(
                line -> {
                  Call call = Call.of(line.substring(PROMPT.length()), folder);
                  return line + "\n" + call.err() + "[exit " + call.exitCode() + "]\n";
                })
            .collect(Collectors.joining("\n"));

    if ("write".equals(System.getProperty("snapshot"))) {
      Files.writeString(SNAPSHOT.toPath(), seen);
    }
    assertThat(seen).isNotEmpty().isEqualTo(recorded);
  }
}
