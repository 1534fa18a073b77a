package dev.tagjoin.internal.connector.csv;

import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Numbers;
import java.util.List;
import java.util.function.Consumer;

/** Tells the user where a file's first rows suggest an option that was not given. */
final class Hints {
  private Hints() {}

  static String trimFields() {
    return "If spaces around quotes are not data, use " + Setting.TRIM_FIELDS + ".";
  }

  static void give(
      HeaderFinder.Found found, String file, TextOptions options, Consumer<String> notes) {
    if (options.quoting()
        && !options.has(Setting.TRIM_FIELDS)
        && found.preview().lines().stream().anyMatch(Preview.Line::hasQuotesAfterSpaces)) {
      notes.accept("Quotes that follow a space are read as data in " + file + ". " + trimFields());
    }
    // A key's name proves the header; a number proves nothing.
    if (options.header()
        && options.keys().stream()
            .map(ColumnNames::number)
            .anyMatch(key -> looksLikeData(found, key - 1))) {
      notes.accept(
          Message.of(
              "The first line of %s is read as its header, though its key looks like data. If"
                  + " it is, use %s.",
              file, Setting.NO_HEADER));
    }
  }

  private static boolean looksLikeData(HeaderFinder.Found found, int column) {
    if (column < 0 || column >= found.line().width()) {
      return false;
    }
    String name = found.line().cells().get(column);
    List<String> below =
        found.rows().stream()
            .filter(row -> column < row.width())
            .map(row -> row.cells().get(column))
            .toList();
    // One value of the same shape is chance, unless the shape has digits.
    int enough = shape(name).contains("9") ? 1 : 2;
    return Numbers.parse(name) != null
        || below.contains(name)
        || (below.size() >= enough
            && below.stream().allMatch(value -> shape(value).equals(shape(name))));
  }

  private static String shape(String value) {
    return value.replaceAll("\\p{Lu}", "A").replaceAll("\\p{Ll}", "a").replaceAll("\\d+", "9");
  }
}
