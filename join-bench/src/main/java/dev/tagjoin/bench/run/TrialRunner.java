package dev.tagjoin.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tagjoin.bench.data.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs a trial once and judges its output. */
final class TrialRunner {
  private static final int WRONG_CALL = 2;

  private final Settings settings;
  private final Commands commands;

  TrialRunner(Settings settings) {
    this.settings = settings;
    commands = new Commands(settings);
  }

  Run run(Trial trial) throws IOException, InterruptedException {
    Path log = logOf(trial);
    Files.createDirectories(log.getParent());
    try (Scratch scratch = Scratch.create()) {
      ProcessBuilder command = commands.of(trial, scratch);
      Files.writeString(log, String.join(" ", command.command()) + "\n");
      TimedProcess process = TimedProcess.run(command, log, settings.timeLimitSeconds);
      Outcome outcome = judge(trial, process, scratch);
      JsonNode report =
          outcome == Outcome.VERIFIED && Files.exists(scratch.report())
              ? new ObjectMapper().readTree(scratch.report().toFile())
              : MissingNode.getInstance();
      return new Run(outcome, process.seconds(), process.peakResidentBytes(), report);
    }
  }

  Path logOf(Trial trial) {
    return settings
        .output()
        .resolve("logs")
        .resolve(trial.toString().replaceAll("[^\\w.]+", "-") + ".log");
  }

  private Outcome judge(Trial trial, TimedProcess process, Scratch scratch) throws IOException {
    if (process.timedOut()) {
      return Outcome.TIMED_OUT;
    }
    if (process.exitCode() == 0) {
      boolean exact =
          Files.isDirectory(scratch.output())
              && Digest.ofFolder(scratch.output()).equals(trial.data().contents().joined());
      return exact ? Outcome.VERIFIED : Outcome.WRONG_ROWS;
    }
    // The JVM reports an exhausted heap on standard output, which may be the report.
    if (mentionsFullHeap(logOf(trial)) || mentionsFullHeap(scratch.report())) {
      return Outcome.OUT_OF_MEMORY;
    }
    return trial.runner() == Runner.BROADCAST && process.exitCode() == WRONG_CALL
        ? Outcome.REFUSED
        : Outcome.FAILED;
  }

  private static boolean mentionsFullHeap(Path file) throws IOException {
    return Files.exists(file)
        && new String(Files.readAllBytes(file), UTF_8).contains("java.lang.OutOfMemoryError");
  }
}
