package dev.tagjoin.internal.hadoop.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompilerOptionsTest {
  private final JobConf job = new JobConf();

  @Test
  void theyAreTheLaunchersOwn() throws Exception {
    assertThat(Files.readAllLines(Path.of("../config/jvm.options")))
        .containsAll(CompilerOptions.ALL);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mapreduce.map.env", "mapreduce.reduce.env", "yarn.app.mapreduce.am.env"})
  void theyStandBesideTheUsersVariables(String setting) {
    job.set(setting, "TZ=UTC");

    CompilerOptions.suggest(job);

    Map<String, String> variables = new HashMap<>();
    MRApps.setEnvFromInputProperty(variables, setting, "", job);
    assertThat(variables)
        .isEqualTo(Map.of("TZ", "UTC", "JDK_JAVA_OPTIONS", String.join(" ", CompilerOptions.ALL)));
  }

  @Test
  void theyLeaveRoomForTheOptionsOfTheNodes() {
    CompilerOptions.suggest(job);

    assertThat(job.getValByRegex("mapreduce.*java.opts")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "tagjoin.compiler.options, false",
    "mapreduce.admin.user.env, JDK_JAVA_OPTIONS=-Xss2m",
    "mapreduce.reduce.env.JDK_JAVA_OPTIONS, -Xss2m"
  })
  void aJobCanDoWithoutThem(String setting, String value) {
    job.set(setting, value);

    CompilerOptions.suggest(job);

    assertThat(job.getPropsWithPrefix("").values()).noneMatch(any -> any.contains("-XX:Tier"));
  }
}
