package dev.tagjoin.internal.connector.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.PageType;

/**
 * The categories of a stored column. Arrow's readers take them and their order from its dictionary
 * page, which also lists those that no row has.
 *
 * @param most how many the column's type can count; zero if it has none
 * @param listed what each new dictionary starts with
 */
record Categories(int most, List<String> listed) implements Serializable {
  static final Categories NONE = new Categories(0, List.of());

  // A writer's dictionary must hold all of a list.
  private static final int MOST_LISTED = 1 << 14;
  private static final int MOST_LISTED_BYTES = 1 << 19;
  private static final int BUFFER = 1 << 12;

  /**
   * The different lists that a column of strings has in a file's row groups. An empty one stands
   * for a list that is missing or too long.
   */
  static Set<List<String>> read(
      Field column, Footer footer, FileCursor groups, FileCursor.Source file) throws IOException {
    if (column.type().kind() != Type.Kind.STRING) {
      return Set.of(List.of());
    }
    PageReader pages =
        new PageReader(new FileCursor(file, footer.start, BUFFER), new ByteBuilder());
    Set<List<String>> lists = new HashSet<>();
    for (int index = 0; index < footer.groups() && lists.size() < 2; index++) {
      RowGroup group = footer.group(index, groups);
      if (group.rows() > 0) {
        ColumnChunk chunk = group.chunks().get(column.firstLeaf());
        pages.open(chunk);
        lists.add(chunk.valuePages > 0 ? List.of() : dictionary(pages));
      }
    }
    return lists;
  }

  private static List<String> dictionary(PageReader pages) throws IOException {
    PageHeader header = pages.nextHeader();
    List<String> entries = new ArrayList<>();
    if (header.type == PageType.DICTIONARY_PAGE
        && header.values <= MOST_LISTED
        && header.plainSize <= MOST_LISTED_BYTES) {
      byte[] page = pages.load(header, new byte[0]);
      for (int at = 0; entries.size() < header.values; ) {
        int length = Words.intAt(page, at);
        entries.add(new String(page, at + Integer.BYTES, length, UTF_8));
        at += Integer.BYTES + length;
      }
    }
    return entries;
  }
}
