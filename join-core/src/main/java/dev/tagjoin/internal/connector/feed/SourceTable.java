package dev.tagjoin.internal.connector.feed;

import dev.tagjoin.internal.bytes.Slice;
import java.util.List;
import java.util.stream.Stream;

/** Tells which table the current event is of, by its source's database, schema and table. */
final class SourceTable {
  private final Events.SourceField[] fields;
  private Slice[] expected = {};

  SourceTable(Events events) {
    fields =
        Events.TABLE_FIELDS.stream().map(events::sourceField).toArray(Events.SourceField[]::new);
  }

  /** Returns the parts of the table's name, each empty if the source lacks it. */
  List<String> name() {
    return Stream.of(fields)
        .map(Events.SourceField::text)
        .map(text -> text == null ? "" : text.text())
        .toList();
  }

  /** Sets the {@link #name} that the next events will probably have. */
  void expect(List<String> name) {
    expected = name.stream().map(Slice::of).toArray(Slice[]::new);
  }

  /** Returns whether a name is expected, and the current event has it. */
  boolean isExpected() {
    boolean isSame = expected.length > 0;
    for (int part = 0; isSame && part < fields.length; part++) {
      Slice own = fields[part].text();
      isSame =
          own == null
              ? expected[part].length == 0
              : expected[part].sameBytes(own.bytes, own.offset, own.length);
    }
    return isSame;
  }
}
