package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table of FlatBuffers, the form of Arrow's schema. It starts with the distance back to a list of
 * where its fields are. A field that refers to something holds the distance forward to that.
 *
 * @param at its offset in {@code bytes}
 */
@SuppressWarnings("ArrayRecordComponent") // A view, which is never compared.
record FlatTable(byte[] bytes, int at) {
  private static final int ABSENT = 0;

  static FlatTable root(byte[] bytes, int start) {
    return new FlatTable(bytes, start + Words.intAt(bytes, start));
  }

  /** A byte or short whose value fits a byte. */
  int small(int field, int otherwise) {
    return place(field) == ABSENT ? otherwise : bytes[place(field)];
  }

  FlatTable table(int field) {
    checkState(place(field) != ABSENT, "Arrow's schema is incomplete");
    return root(bytes, place(field));
  }

  /** Returns a field's text, which is empty if the field is absent. */
  String string(int field) {
    return place(field) == ABSENT
        ? ""
        : new String(bytes, table(field).at + Integer.BYTES, length(field), UTF_8);
  }

  /** The length of a string or of a vector. */
  int length(int field) {
    return place(field) == ABSENT ? 0 : Words.intAt(bytes, table(field).at);
  }

  FlatTable element(int field, int index) {
    return root(bytes, table(field).at + Integer.BYTES * (1 + index));
  }

  List<FlatTable> elements(int field) {
    return IntStream.range(0, length(field)).mapToObj(index -> element(field, index)).toList();
  }

  boolean has(int field) {
    return place(field) != ABSENT;
  }

  /** An int, which is zero if absent. */
  int number(int field) {
    return has(field) ? Words.intAt(bytes, place(field)) : 0;
  }

  /** A copy of the buffer with another text in a field. One that outgrows its place goes last. */
  byte[] withString(int field, String value) {
    byte[] text = value.getBytes(UTF_8);
    ByteBuilder out = new ByteBuilder();
    out.write(bytes);
    int start = table(field).at + Integer.BYTES;
    Arrays.fill(out.array(), start, start + length(field), (byte) 0);
    if (text.length <= length(field)) {
      Words.putInt(out.array(), start - Integer.BYTES, text.length);
      System.arraycopy(text, 0, out.array(), start, text.length);
    } else {
      Draft.link(place(field), value, out);
      Draft.pad(Long.BYTES, out);
    }
    return out.toByteArray();
  }

  private int place(int field) {
    int places = at - Words.intAt(bytes, at);
    int entry = Short.BYTES * (2 + field);
    int distance = entry < shortAt(places) ? shortAt(places + entry) : 0;
    return distance == 0 ? ABSENT : at + distance;
  }

  private int shortAt(int offset) {
    return (bytes[offset] & 0xFF) | (bytes[offset + 1] & 0xFF) << Byte.SIZE;
  }

  /** A table to write. A field is null, an Integer, a String, a Draft or a List of Drafts. */
  static final class Draft {
    private final @Nullable Object[] fields;

    Draft(@Nullable Object... fields) {
      this.fields = fields;
    }

    /** The bytes of a buffer with this as its root, padded to a multiple of eight. */
    byte[] toBytes() {
      ByteBuilder out = new ByteBuilder();
      out.writeInt(0);
      link(0, this, out);
      pad(Long.BYTES, out);
      return out.toByteArray();
    }

    // Every field takes four bytes. A narrower one is read from the first of them.
    private int write(ByteBuilder out) {
      int places = out.length();
      putShort(Short.BYTES * (2 + fields.length), out);
      putShort(Integer.BYTES * (1 + fields.length), out);
      for (int field = 0; field < fields.length; field++) {
        putShort(fields[field] == null ? 0 : Integer.BYTES * (1 + field), out);
      }
      pad(Integer.BYTES, out);
      int start = out.length();
      out.writeInt(start - places);
      for (Object field : fields) {
        out.writeInt(field instanceof Integer number ? number : 0);
      }
      for (int field = 0; field < fields.length; field++) {
        Object value = fields[field];
        if (value != null && !(value instanceof Integer)) {
          link(start + Integer.BYTES * (1 + field), value, out);
        }
      }
      return start;
    }

    /** Appends a value, and makes the reference at an offset point to it. */
    private static void link(int reference, Object value, ByteBuilder out) {
      pad(Integer.BYTES, out);
      int start = out.length();
      if (value instanceof String text) {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
        out.write(0);
      } else if (value instanceof List<?> tables) {
        out.writeInt(tables.size());
        out.write(new byte[Integer.BYTES * tables.size()]);
        for (int i = 0; i < tables.size(); i++) {
          link(start + Integer.BYTES * (1 + i), tables.get(i), out);
        }
      } else {
        start = ((Draft) value).write(out);
      }
      Words.putInt(out.array(), reference, start - reference);
    }

    private static void putShort(int value, ByteBuilder out) {
      out.write(value);
      out.write(value >>> Byte.SIZE);
    }

    private static void pad(int multiple, ByteBuilder out) {
      out.write(new byte[Math.floorMod(-out.length(), multiple)]);
    }
  }
}
