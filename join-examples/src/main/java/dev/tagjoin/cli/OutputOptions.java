package dev.tagjoin.cli;

import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape the result and say where it goes. */
final class OutputOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      converter = Converters.ToPath.class,
      description = "Write part-* files here, and not to standard output.")
  private @Nullable Path output;

  @Option(names = "--single-file", description = "Write one file, which -o names.")
  private boolean singleFile;

  @Option(
      names = "--overwrite",
      description = "Replace existing outputs, once the join has succeeded.")
  private boolean overwrite;

  @Option(
      names = "--compress",
      paramLabel = "CODEC",
      description = "gzip, bzip2, deflate or snappy.")
  private @Nullable String codec;

  @Option(
      names = "--output-delimiter",
      paramLabel = "C",
      converter = Converters.ToDelimiter.class,
      description = "The result's separator (the left's).")
  private @Nullable Character delimiter;

  @Option(
      names = "--select",
      paramLabel = "COL",
      split = ",",
      description = "Write only these columns of the result.")
  private List<String> selected = new ArrayList<>();

  @Option(names = "--keep-keys", description = "Keep the right's key columns.")
  private boolean keepKeys;

  @Option(names = "--indicator", description = "Add a column _source: both, left or right.")
  private boolean indicator;

  @Option(
      names = "--spreadsheet",
      description = "Write for Excel: marked as UTF-8, and no cell a formula.")
  private boolean spreadsheet;

  void apply(TableJoin join, OutputStream standardOutput) {
    TableSink sink =
        output == null
            ? TableSink.stream(standardOutput)
            : singleFile ? TableSink.file(output) : TableSink.folder(output);
    Optional.ofNullable(codec).ifPresent(sink::compress);
    Optional.ofNullable(delimiter).ifPresent(sink::delimiter);
    join.select(selected.toArray(String[]::new)).writeTo(spreadsheet ? sink.spreadsheet() : sink);
    if (overwrite) {
      join.overwrite();
    }
    if (keepKeys) {
      join.keepKeys();
    }
    if (indicator) {
      join.indicator();
    }
  }
}
