package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Display;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * What a user calls a table: some paths, or {@code scheme:name} with the properties of the system
 * that has it. Properties may hold secrets, so a name is not serializable and does not print them.
 *
 * @param scheme the connector that the user chose; empty if what lies at the paths decides
 * @param table the part after the scheme; empty if paths name the table
 */
public record TableName(
    String scheme, String table, Map<String, String> properties, List<Path> paths) {
  public static TableName of(List<Path> paths) {
    return new TableName("", "", Map.of(), paths);
  }

  /** Reads {@code scheme:name}. */
  public static TableName parse(String name, Map<String, String> properties) {
    if (!name.matches("(?s)[a-z][a-z\\d]*:.+")) {
      throw Arguments.invalid(
          "A table is named SCHEME:NAME, as in iceberg:DB.TABLE, not %q.", name);
    }
    int colon = name.indexOf(':');
    return new TableName(
        name.substring(0, colon), name.substring(colon + 1), Map.copyOf(properties), List.of());
  }

  /** Returns this name with the paths at which the table was found. */
  public TableName at(List<Path> places) {
    return new TableName(scheme, table, properties, places);
  }

  @Override
  public String toString() {
    return table.isEmpty()
        ? paths.stream().map(Display::path).collect(Collectors.joining(", "))
        : scheme + ":" + table;
  }
}
