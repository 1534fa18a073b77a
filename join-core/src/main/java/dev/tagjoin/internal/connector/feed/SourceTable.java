package dev.tagjoin.internal.connector.feed;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Documents;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which table the current event is of, by its source's database, schema and table. */
final class SourceTable {
  private final Events.SourceField[] fields;
  private final Events events;
  private Slice[] expected = {};

  // These are the "source" member, and its stamp, of the last event that had the expected name. An
  // event with the same member and stamp has that name too.
  private Documents.@Nullable Value knownPlace;
  private long knownStamp;

  SourceTable(Events events) {
    fields =
        Events.TABLE_FIELDS.stream().map(events::sourceField).toArray(Events.SourceField[]::new);
    this.events = events;
    Stream.of(fields).forEach(Events.SourceField::pin);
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
    knownPlace = null;
  }

  /** Returns whether a name is expected, and the current event has it. */
  @SuppressWarnings("ReferenceEquality") // Stamps compare only within one Documents.Value.
  boolean isExpected() {
    Documents.Value source = events.isFlat() ? null : events.source();
    long stamp = source == null ? Documents.Value.NO_STAMP : source.stamp();
    if (stamp != Documents.Value.NO_STAMP && stamp == knownStamp && source == knownPlace) {
      return true;
    }
    if (!hasExpectedName()) {
      return false;
    }
    knownPlace = source;
    knownStamp = stamp;
    return true;
  }

  private boolean hasExpectedName() {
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
