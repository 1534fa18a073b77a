package dev.tagjoin.internal.connector.feed;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.message.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of an event's source that tell its place in the database's log. */
enum LogPosition {
  POSTGRESQL(true, "lsn"),
  /** All statements of a compressed transaction have one {@code pos}, and each starts at row 0. */
  MYSQL(false, "file", "pos", "row"),
  SQL_SERVER(true, "commit_lsn", "change_lsn", "event_serial_no"),
  ORACLE(false, "scn", "txSeq"),

  /** The source has no position, as in a flattened feed without added fields. */
  NONE(false);

  private final boolean tellsRowsApart;
  private final ImmutableList<String> fields;

  LogPosition(boolean tellsRowsApart, String... fields) {
    this.tellsRowsApart = tellsRowsApart;
    this.fields = ImmutableList.copyOf(fields);
  }

  /** Returns the position that sources with these fields have. */
  static LogPosition among(Set<String> sourceFields) {
    return Arrays.stream(values())
        .filter(own -> own == NONE || own.isAmong(sourceFields))
        .findFirst()
        .orElseThrow();
  }

  // MySQL and SQL Server need their first two fields, since a binlog's name or a
  // transaction's place alone would order too little. The others need their first.
  private boolean isAmong(Set<String> sourceFields) {
    return sourceFields.containsAll(fields.subList(0, fields.size() > 2 ? 2 : 1));
  }

  /** Starts one reader's work. */
  Writer open(Events events) {
    return new Writer(this, events);
  }

  /** Writes positions as bytes that order as the events do. */
  static final class Writer {
    private static final int TEXT = Long.BYTES + 2;

    private final LogPosition position;
    private final Events events;
    private final Events.SourceField[] fields;
    private final Slice view = new Slice();

    private Writer(LogPosition position, Events events) {
      this.position = position;
      this.events = events;
      fields = position.fields.stream().map(events::sourceField).toArray(Events.SourceField[]::new);
    }

    /** Returns the fields that a position is made of. */
    List<Events.SourceField> fields() {
      return List.of(fields);
    }

    /**
     * Appends the position of the current event, or of the delete that its changed key implies. Its
     * last byte ranks the events at one place in the log.
     *
     * @throws IllegalArgumentException if a change has no position
     */
    void write(boolean isImplied, ByteBuilder out) {
      for (int index = 0; index < fields.length; index++) {
        writePart(index, fields[index].value(), events.kind(), out);
      }
      writeRank(events.kind(), isImplied, out);
    }

    /** Appends the last byte of a position. */
    void writeRank(Events.Kind kind, boolean isImplied, ByteBuilder out) {
      // Where a position stands for one changed row, a delete shares it only with the insert of
      // that row's new key. Elsewhere a delete may as well come last, so it ties.
      boolean isFirstHalf = isImplied || (kind == Events.Kind.DELETE && position.tellsRowsApart);
      out.write(isFirstHalf ? 2 : kind == Events.Kind.READ ? 1 : 3);
    }

    /**
     * Appends the value of one of the {@link #fields}. A longer text is the greater, since the
     * number in a binlog's name outgrows its zeros.
     */
    void writePart(int index, @Nullable Datum value, Events.Kind kind, ByteBuilder out) {
      // The rows of an incremental snapshot have none, and so come before all changes.
      if (value == null && index == 0 && kind != Events.Kind.READ) {
        throw new IllegalArgumentException(
            Message.of("its source has no %q, which would order it.", position.fields.get(0)));
      }
      long number = value == null ? -1 : value.count();
      Slice text = value == null || number >= 0 ? view : events.textOf(value);
      if (value != null && number < 0) {
        number = requireNonNullElse(Longs.tryParse(text.text()), -1L);
      }
      if (value == null) {
        out.write(0);
      } else if (number >= 0) {
        int size = (Long.SIZE + 7 - Long.numberOfLeadingZeros(number)) / Byte.SIZE;
        out.write(1 + size);
        long highestFirst = Long.reverseBytes(number << (Long.SIZE - Byte.SIZE * size));
        Words.putLong(out.reserve(Long.BYTES), out.length(), highestFirst);
        out.setLength(out.length() + size);
      } else {
        checkArgument(
            position != POSTGRESQL && position != ORACLE, "its position is no whole number.");
        out.write(Math.min(0xFF, TEXT + text.length));
        out.write(text);
      }
    }
  }
}
