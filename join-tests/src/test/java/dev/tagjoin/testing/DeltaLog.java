package dev.tagjoin.testing;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Writes the log of a plain Delta table by hand. */
public final class DeltaLog {
  private DeltaLog() {}

  /** Each column is a name and a type, with a space between them. */
  public static void create(Path table, String... columns) {
    String fields =
        Arrays.stream(columns)
            .map(
                column ->
                    column.replaceFirst(
                        "(.*) (.*)", "{`name`:`$1`,`type`:`$2`,`nullable`:true,`metadata`:{}}"))
            .collect(Collectors.joining(","));
    commit(
        table,
        Stream.of(
            "{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}",
            "{'metaData':{'id':'t','format':{'provider':'parquet','options':{}},'schemaString':'{`type`:`struct`,`fields`:["
                + fields
                + "]}','partitionColumns':[],'configuration':{}}}"));
  }

  /** Commits files that lie directly in the table's folder. */
  public static void add(Path table, List<Path> files) {
    String add =
        "{'add':{'path':'%s','size':%d,'modificationTime':1,'dataChange':true,'partitionValues':{}}}";
    commit(
        table,
        files.stream().map(file -> add.formatted(file.getName(), Workspace.local(file).length())));
  }

  private static void commit(Path table, Stream<String> actions) {
    new Workspace(Workspace.local(table))
        .file(
            "_delta_log/%020d.json"
                .formatted(Workspace.names(new Path(table, "_delta_log")).size()),
            actions
                .collect(Collectors.joining("\n", "", "\n"))
                .replace('\'', '"')
                .replace("`", "\\\""));
  }
}
