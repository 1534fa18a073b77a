package dev.tagjoin.examples;

import com.google.common.io.Resources;
import dev.tagjoin.Sink;
import dev.tagjoin.cli.CommandProvider;
import dev.tagjoin.cli.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tagjoin employees}. */
@Command(
    name = "employees",
    description =
        "Runs the example: each employee (id,name,locationId) with the name of their location (id,name).")
final class EmployeesCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(
      paramLabel = "INPUT",
      description = "Files or folders that hold both kinds of line (bundled data).")
  private List<Path> inputs = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "Write here, and not to standard output.")
  private @Nullable Path output;

  @Option(
      names = "--sequence-file",
      description = "Write a SequenceFile, read it back and print it.")
  private boolean sequenceFile;

  @Option(names = "--verbose", description = "Print Hadoop's log and stack traces.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  /** Adds the command to the command line. */
  public static final class Provider implements CommandProvider {
    @Override
    public Object create(Console console) {
      return new EmployeesCommand(console);
    }
  }

  private EmployeesCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    Configuration conf = console.conf();
    try (FileSystem fs = FileSystem.newInstance(conf)) {
      // A cluster's tasks cannot read this machine's temporary folder.
      Path base =
          fs.getUri().getScheme().equals("file")
              ? new Path(null, null, System.getProperty("java.io.tmpdir"))
              : fs.getHomeDirectory();
      Path temporary =
          new Path(
              base,
              "tagjoin-employees-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
      fs.deleteOnExit(temporary);
      try {
        run(
            new EmployeeJoin(inputs.isEmpty() ? List.of(bundledData(temporary, fs)) : inputs),
            temporary);
      } finally {
        fs.delete(temporary, true);
      }
    }
    return 0;
  }

  private void run(EmployeeJoin join, Path temporary) throws IOException {
    if (!sequenceFile) {
      join.toLines(output == null ? Sink.lines(console.out()) : Sink.lines(output))
          .run(console.conf());
      return;
    }
    Path folder = output == null ? new Path(temporary, "result") : output;
    join.toSequenceFile(folder).run(console.conf());
    EmployeeJoin.printSequenceFiles(folder, console.conf(), console.out());
  }

  private static Path bundledData(Path temporary, FileSystem fs) throws IOException {
    Path folder = new Path(temporary, "input");
    for (String name : List.of("employees.txt", "locations.txt")) {
      try (OutputStream out = fs.create(new Path(folder, name))) {
        Resources.copy(Resources.getResource(EmployeeJoin.class, name), out);
      }
    }
    return folder;
  }
}
