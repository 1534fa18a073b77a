package dev.tagjoin.internal.connector.avro;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.format.FormatLimits;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Encodes the values of a column, or of a part of one, in a schema that is read as their type. */
final class CellEncoder {
  private static final int MAX_VARINT = 10;
  private static final int NO_BRANCH = -1;

  private final String column;
  private final Type type;
  private final int nullBranch;
  private final int valueBranch;

  /** The branches of a union that has several beside null; else none. */
  private final int[] members;

  private final Schema stored;
  private final boolean isVarint;
  private final boolean isDouble;
  private final boolean upperCase;
  private final boolean wideBranch;
  private final int fixedSize;
  private final int scale;
  private final @Nullable Schema symbols;
  private final CellEncoder[] parts;
  private final Slice view = new Slice();
  private final ByteBuilder text = new ByteBuilder(0);

  CellEncoder(String column, Type type, Schema written, Set<Spelling.Trait> traits) {
    upperCase = traits.contains(Spelling.Trait.UPPER_CASE);
    wideBranch = traits.contains(Spelling.Trait.WIDE_BRANCH);
    this.column = column;
    this.type = type;
    List<Schema> branches = written.isUnion() ? written.getTypes() : List.of();
    nullBranch = Iterables.indexOf(branches, branch -> branch.getType() == Schema.Type.NULL);
    int[] values =
        IntStream.range(0, branches.size()).filter(branch -> branch != nullBranch).toArray();
    valueBranch = values.length == 1 ? values[0] : NO_BRANCH;
    members = values.length > 1 ? values : new int[0];
    stored = values.length == 1 ? branches.get(valueBranch) : written;
    isVarint = stored.getType() == Schema.Type.INT || stored.getType() == Schema.Type.LONG;
    isDouble = stored.getType() == Schema.Type.DOUBLE;
    fixedSize = stored.getType() == Schema.Type.FIXED ? stored.getFixedSize() : -1;
    scale = WrittenSchema.scaleOf(type);
    symbols = stored.getType() == Schema.Type.ENUM ? stored : null;
    List<Schema> inner = partsOf(stored);
    parts = new CellEncoder[inner.size()];
    for (int index = 0; index < parts.length; index++) {
      parts[index] =
          new CellEncoder(column, type.children().get(index).type(), inner.get(index), traits);
    }
  }

  private List<Schema> partsOf(Schema stored) {
    return switch (stored.getType()) {
      case RECORD -> stored.getFields().stream().map(Schema.Field::schema).toList();
      case MAP -> List.of(Schema.create(Schema.Type.STRING), stored.getValueType());
      case ARRAY ->
          type.kind() == Type.Kind.MAP
              ? partsOf(stored.getElementType())
              : List.of(stored.getElementType());
      case UNION ->
          type.isNested()
              ? Arrays.stream(members).mapToObj(stored.getTypes()::get).toList()
              : List.of();
      default -> List.of();
    };
  }

  /** Appends a row's value. */
  void write(Vector values, int row, ByteBuilder out) throws UnfitValue {
    if (isVarint && values instanceof LongVector longs && !longs.isNull(row)) {
      branch(valueBranch, out);
      whole(longs.values[row], out);
    } else if (isDouble && values instanceof LongVector longs && !longs.isNull(row)) {
      branch(valueBranch, out);
      Cells.putDouble(Double.longBitsToDouble(longs.values[row]), out);
    } else {
      write(values.cell(row, view), out);
    }
  }

  private void write(@Nullable Slice cell, ByteBuilder out) throws UnfitValue {
    if (cell == null) {
      if (nullBranch == NO_BRANCH && type.kind() != Type.Kind.NULL) {
        throw new UnfitValue(column, "it has a null where Avro's schema allows none.");
      }
      branch(nullBranch, out);
      return;
    }
    if (members.length > 0) {
      member(cell, out);
      return;
    }
    branch(valueBranch, out);
    if (!isVarint) {
      value(cell, out);
    } else if (cell.length <= Long.BYTES) {
      whole(Cells.whole(cell), out);
    } else {
      throw FormatLimits.value(
          column,
          type,
          cell,
          "is beyond Avro's range for its unit. Nanoseconds reach from 1677 to 2262.");
    }
  }

  private static void branch(int index, ByteBuilder out) {
    if (index >= 0 && index < Byte.MAX_VALUE / 2) {
      out.write(2 * index);
    } else if (index >= 0) {
      varint(index, out);
    }
  }

  /** Writes the one member of a union that has a value. */
  private void member(Slice cell, ByteBuilder out) throws UnfitValue {
    if (type.kind() == Type.Kind.INTEGER) {
      branchOf(wideBranch || cell.length > Integer.BYTES ? Schema.Type.LONG : Schema.Type.INT, out);
      varint(Cells.whole(cell), out);
      return;
    }
    if (type.kind() == Type.Kind.DOUBLE) {
      double value = Cells.floating(cell);
      boolean single = !wideBranch && CellDecoder.fitsFloat(value);
      branchOf(single ? Schema.Type.FLOAT : Schema.Type.DOUBLE, out);
      Cells.putFloating(value, single, out);
      return;
    }
    int present = 0;
    for (int index = 0, at = cell.offset; index < parts.length; index++) {
      Slice value = Cells.framed(cell.bytes, at, parts[index].view);
      at = parts[index].view.end();
      if (value != null) {
        present++;
        branch(members[index], out);
        parts[index].write(value, out);
      }
    }
    if (present != 1) {
      throw FormatLimits.value(column, type, cell, "must have exactly one member of its union.");
    }
  }

  private void branchOf(Schema.Type number, ByteBuilder out) {
    branch(stored.getIndexNamed(number.getName()), out);
  }

  private void whole(long value, ByteBuilder out) throws UnfitValue {
    varint(scale == type.scale() ? value : SparkTypes.rescaled(value, type, scale, column), out);
  }

  private void value(Slice cell, ByteBuilder out) throws UnfitValue {
    switch (type.kind()) {
      case TEXT, STRING, JSON -> string(cell, out);
      case BINARY -> {
        if (fixedSize < 0) {
          varint(cell.length, out);
        }
        out.write(cell);
      }
      case UUID -> {
        if (fixedSize < 0) {
          text.clear();
          CellText.write(type, cell, text);
          for (int at = 0; upperCase && at < text.length(); at++) {
            text.array()[at] = (byte) Character.toUpperCase(text.array()[at]);
          }
          string(text.viewIn(cell), out);
        } else {
          out.write(cell);
        }
      }
      case UNSIGNED, DECIMAL -> {
        if (fixedSize < 0) {
          varint(cell.length, out);
        }
        for (int spare = fixedSize - cell.length; spare > 0; spare--) {
          out.write(cell.bytes[cell.end() - 1] >> 7);
        }
        for (int at = cell.end() - 1; at >= cell.offset; at--) {
          out.write(cell.bytes[at]);
        }
      }
      case HALF -> out.writeInt(Float.floatToRawIntBits((float) Cells.floating(cell)));
      case LIST, MAP -> repeated(cell, out);
      case STRUCT -> parts(cell.bytes, cell.offset, out);
      default -> out.write(cell);
    }
  }

  private void string(Slice cell, ByteBuilder out) throws UnfitValue {
    if (symbols == null) {
      FormatLimits.requireUtf8(column, cell);
      varint(cell.length, out);
      out.write(cell);
    } else if (symbols.hasEnumSymbol(cell.text())) {
      varint(symbols.getEnumOrdinal(cell.text()), out);
    } else {
      throw FormatLimits.value(column, type, cell, "is no symbol of its enum.");
    }
  }

  private void repeated(Slice cell, ByteBuilder out) throws UnfitValue {
    int count = 0;
    Slice item = parts[0].view;
    for (int at = cell.offset; at < cell.end(); at = item.end(), count++) {
      Cells.framed(cell.bytes, at, item);
    }
    if (count > 0) {
      varint(count / parts.length, out);
    }
    for (int at = cell.offset; at < cell.end(); ) {
      at = parts(cell.bytes, at, out);
    }
    out.write(0);
  }

  /** Gives each part the next framed cell, and returns the offset after them. */
  private int parts(byte[] bytes, int from, ByteBuilder out) throws UnfitValue {
    int at = from;
    for (CellEncoder part : parts) {
      Slice cell = Cells.framed(bytes, at, part.view);
      at = part.view.end();
      part.write(cell, out);
    }
    return at;
  }

  static void varint(long value, ByteBuilder out) {
    byte[] bytes = out.reserve(MAX_VARINT);
    int at = out.length();
    long rest = value << 1 ^ value >> 63;
    for (; rest >>> (7 * Long.BYTES) != 0; rest >>>= 7) {
      bytes[at++] = (byte) (rest | 0x80);
    }
    // Up to eight groups of seven bits are spread over a word, with no branch for their number.
    long word = (rest & 0x0FFFFFFFL) | (rest & 0x00FFFFFFF0000000L) << 4;
    word = (word & 0x00003FFF00003FFFL) | (word & 0x0FFFC0000FFFC000L) << 2;
    word = (word & 0x007F007F007F007FL) | (word & 0x3F803F803F803F80L) << 1;
    int last = (Long.SIZE - 1 - Long.numberOfLeadingZeros(word | 1)) >>> 3;
    Words.putLong(bytes, at, word | (Words.HIGH_BITS & ((1L << (last * Byte.SIZE)) - 1)));
    out.setLength(at + last + 1);
  }
}
