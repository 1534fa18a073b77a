package dev.tagjoin.internal.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FolderOwnersTest {
  /** Prints the name of a run whose process is not to be seen. */
  static final class OtherRun {
    private OtherRun() {}

    public static void main(String[] arguments) {
      System.out.print(FolderOwners.newName().replaceFirst("-\\d+-\\d+$", "-999999999-1"));
    }
  }

  private static String nameOfRun(String... wrapper) throws Exception {
    List<String> command = new ArrayList<>(List.of(wrapper));
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:-UsePerfData",
            "-cp",
            System.getProperty("java.class.path"),
            OtherRun.class.getName()));
    String name =
        new String(new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8);
    assertThat(name).startsWith("tagjoin-");
    return name;
  }

  @Test
  void aRunOfThisMachineWithoutAProcessIsAnOrphan() throws Exception {
    assertThat(FolderOwners.isOrphan(nameOfRun())).isTrue();
    assertThat(FolderOwners.isOrphan(FolderOwners.newName())).isFalse();
  }

  @Test
  void aRunInAContainerWithTheSameHostNameMayStillLive() throws Exception {
    assumeTrue(new ProcessBuilder("sh", "-c", "unshare -rpf true").start().waitFor() == 0);

    assertThat(FolderOwners.isOrphan(nameOfRun("unshare", "-rpf"))).isFalse();
  }
}
