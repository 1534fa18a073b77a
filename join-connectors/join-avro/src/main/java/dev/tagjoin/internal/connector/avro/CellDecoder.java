package dev.tagjoin.internal.connector.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/**
 * The type that an Avro schema stands for, and how its values become cells.
 *
 * @param plain how a value is stored if a vector can take it as it stands
 */
record CellDecoder(Type type, boolean nullable, Step step, Plain plain) {
  enum Plain {
    NO,
    VARINT,
    FLOAT,
    DOUBLE,
    BYTES
  }

  /** Appends the next value's cell; false for a null. */
  interface Step {
    boolean decode(BlockInput in, ByteBuilder out) throws IOException;
  }

  /** Appends the cell of a value that is never null. */
  private interface Present extends Step {
    void append(BlockInput in, ByteBuilder out) throws IOException;

    @Override
    default boolean decode(BlockInput in, ByteBuilder out) throws IOException {
      append(in, out);
      return true;
    }
  }

  /** The schema must have no {@linkplain AvroSchemas#recursiveRecord recursive record}. */
  static CellDecoder of(Schema schema, WriterClock clock, Resolution resolution) {
    return of(schema, clock, resolution, Spelling.Witness.NONE);
  }

  static CellDecoder of(
      Schema schema, WriterClock clock, Resolution resolution, Spelling.Witness witness) {
    return switch (schema.getType()) {
      case NULL -> new CellDecoder(Type.NULL, true, (in, out) -> false, Plain.NO);
      case BOOLEAN -> present(Type.BOOLEAN, (in, out) -> out.write(in.readBoolean() ? 1 : 0));
      case INT, LONG -> whole(schema, clock);
      case FLOAT -> plain(Type.of(Kind.FLOAT), Plain.FLOAT, (in, out) -> in.copy(Float.BYTES, out));
      case DOUBLE -> plain(Type.DOUBLE, Plain.DOUBLE, (in, out) -> in.copy(Double.BYTES, out));
      case STRING, BYTES, FIXED -> bytes(schema, witness);
      case ENUM -> {
        List<byte[]> symbols =
            schema.getEnumSymbols().stream().map(name -> name.getBytes(UTF_8)).toList();
        yield present(AvroTypes.ofEnum(schema), (in, out) -> out.write(symbols.get(in.readInt())));
      }
      case ARRAY -> {
        CellDecoder element = of(schema.getElementType(), clock, resolution, witness);
        List<Column> entry = element.type.children();
        yield "map".equals(schema.getProp(WrittenSchema.LOGICAL))
                && schema.getElementType().getType() == Schema.Type.RECORD
                && entry.size() == 2
            ? repeated(Type.nested(Kind.MAP, entry), element.step)
            : repeated(Type.nested(Kind.LIST, List.of(element.named("element"))), element::framed);
      }
      case MAP -> {
        CellDecoder key = bytes(Schema.create(Schema.Type.STRING), witness);
        CellDecoder value = of(schema.getValueType(), clock, resolution, witness);
        yield repeated(
            Type.nested(Kind.MAP, List.of(key.named("key"), value.named("value"))),
            (in, out) -> key.framed(in, out) && value.framed(in, out));
      }
      case RECORD -> record(schema, clock, resolution, witness);
      case UNION ->
          union(
              schema.getTypes().stream().map(one -> of(one, clock, resolution, witness)).toList(),
              witness);
    };
  }

  /** Appends the next value as a framed cell. It is a {@link Step} that never yields null. */
  boolean framed(BlockInput in, ByteBuilder out) throws IOException {
    int start = Cells.begin(out);
    if (step.decode(in, out)) {
      Cells.end(start, out);
    }
    return true;
  }

  Column named(String name) {
    return new Column(name, type, nullable);
  }

  private static CellDecoder present(Type type, Present step) {
    return plain(type, Plain.NO, step);
  }

  private static CellDecoder plain(Type type, Plain plain, Present step) {
    return new CellDecoder(type, false, step, plain);
  }

  private static CellDecoder whole(Schema schema, WriterClock clock) {
    Type type = AvroTypes.ofWhole(schema, clock);
    LongUnaryOperator meant =
        type.kind() == Kind.DATE
            ? clock.days()
            : AvroTypes.isPlainTimestamp(schema) && type.kind() == Kind.TIMESTAMP
                ? clock.ticks(type)
                : null;
    if (meant != null) {
      return present(type, (in, out) -> Cells.putWhole(meant.applyAsLong(in.readLong()), out));
    }
    return plain(type, Plain.VARINT, (in, out) -> Cells.putWhole(in.readLong(), out));
  }

  private static CellDecoder bytes(Schema schema, Spelling.Witness witness) {
    Type type = AvroTypes.ofBytes(schema);
    boolean isFixed = schema.getType() == Schema.Type.FIXED;
    int size = isFixed ? schema.getFixedSize() : 0;
    Present raw = (in, out) -> in.copy(isFixed ? size : in.readInt(), out);
    if (type.kind() == Kind.DECIMAL) {
      int most = type.layout() == Layout.WHOLE ? Long.BYTES : Integer.MAX_VALUE;
      return present(
          type,
          (in, out) -> {
            int start = out.length();
            raw.append(in, out);
            if (toWhole(start, out) > most) {
              throw new IOException("a decimal has more digits than its type");
            }
          });
    }
    if (type.kind() == Kind.UUID && !isFixed) {
      return present(type, (in, out) -> uuid(in, out, witness));
    }
    return plain(type, isFixed ? Plain.NO : Plain.BYTES, raw);
  }

  /** Turns the last bytes, a number with its highest byte first, into a whole. Returns its size. */
  private static int toWhole(int start, ByteBuilder out) {
    if (out.length() == start) {
      out.write(0);
    }
    byte[] bytes = out.array();
    int end = out.length();
    Bytes.reverse(bytes, start, end);
    while (end - start > 1 && bytes[end - 1] == bytes[end - 2] >> 7) {
      end--;
    }
    out.setLength(end);
    return end - start;
  }

  private static void uuid(BlockInput in, ByteBuilder out, Spelling.Witness witness)
      throws IOException {
    int length = in.readInt();
    int offset = in.take(length);
    String text = new String(in.bytes(), offset, length, UTF_8);
    if (text.length() != 36) {
      throw new IOException("'" + text + "' is no UUID");
    }
    UUID id = UUID.fromString(text);
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) >= 'A') {
        witness.saw(Spelling.Trait.UPPER_CASE, text.charAt(at) < 'a');
      }
    }
    out.write(Longs.toByteArray(id.getMostSignificantBits()));
    out.write(Longs.toByteArray(id.getLeastSignificantBits()));
  }

  private static CellDecoder repeated(Type type, Step item) {
    return present(
        type,
        (in, out) -> {
          for (long count = in.readCount(); count != 0; count = in.readCount()) {
            for (long done = 0; done < count; done++) {
              item.decode(in, out);
            }
          }
        });
  }

  private static CellDecoder record(
      Schema schema, WriterClock clock, Resolution resolution, Spelling.Witness witness) {
    CellDecoder[] fields = new CellDecoder[schema.getFields().size()];
    List<Column> columns = new ArrayList<>();
    for (Schema.Field field : schema.getFields()) {
      fields[field.pos()] = of(field.schema(), clock, resolution.within(field), witness);
      String name = resolution.names().getOrDefault(field.name(), AvroSchemas.columnName(field));
      columns.add(fields[field.pos()].named(name));
    }
    ByteBuilder defaults = new ByteBuilder();
    for (Resolution.Default added : resolution.defaults()) {
      columns.add(added.column());
      defaults.write(Bytes.toArray(added.framed()));
    }
    return present(
        Type.nested(Kind.STRUCT, columns),
        (in, out) -> {
          for (CellDecoder field : fields) {
            field.framed(in, out);
          }
          out.write(defaults.array(), 0, defaults.length());
        });
  }

  /** As in Spark: the one type beside null, the wider of two numbers, or a struct of members. */
  private static CellDecoder union(List<CellDecoder> branches, Spelling.Witness witness) {
    List<CellDecoder> members =
        branches.stream().filter(branch -> branch.type.kind() != Kind.NULL).toList();
    Set<Type> types = members.stream().map(CellDecoder::type).collect(Collectors.toSet());
    Step[] steps = branches.stream().map(CellDecoder::step).toArray(Step[]::new);
    Type type;
    if (members.size() < 2) {
      type = members.isEmpty() ? Type.NULL : members.get(0).type;
    } else if (types.equals(Set.of(Type.sized(Kind.INTEGER, Integer.SIZE), Type.LONG))) {
      type = Type.LONG;
      members.forEach(member -> steps[branches.indexOf(member)] = member.asLong(witness));
    } else if (types.equals(Set.of(Type.of(Kind.FLOAT), Type.DOUBLE))) {
      type = Type.DOUBLE;
      members.forEach(member -> steps[branches.indexOf(member)] = member.asDouble(witness));
    } else {
      List<Column> columns = new ArrayList<>();
      for (CellDecoder member : members) {
        steps[branches.indexOf(member)] = member.amongNulls(columns.size(), members.size());
        columns.add(new Column("member" + columns.size(), member.type, true));
      }
      type = Type.nested(Kind.STRUCT, columns);
    }
    return new CellDecoder(
        type,
        members.size() < branches.size(),
        (in, out) -> steps[in.readInt()].decode(in, out),
        Plain.NO);
  }

  private Present asLong(Spelling.Witness witness) {
    boolean isWide = type.equals(Type.LONG);
    return (in, out) -> {
      long value = in.readLong();
      if ((int) value == value) {
        witness.saw(Spelling.Trait.WIDE_BRANCH, isWide);
      }
      Cells.putWhole(value, out);
    };
  }

  private Present asDouble(Spelling.Witness witness) {
    boolean isWide = type.equals(Type.DOUBLE);
    return (in, out) -> {
      double value =
          isWide
              ? Double.longBitsToDouble(in.readDoubleBits())
              : Float.intBitsToFloat(in.readFloatBits());
      if (fitsFloat(value)) {
        witness.saw(Spelling.Trait.WIDE_BRANCH, isWide);
      }
      Cells.putDouble(value, out);
    };
  }

  static boolean fitsFloat(double value) {
    return Double.compare((float) value, value) == 0;
  }

  private Present amongNulls(int place, int count) {
    return (in, out) -> {
      for (int field = 0; field < count; field++) {
        if (field == place) {
          framed(in, out);
        } else {
          Cells.putFramed(null, out);
        }
      }
    };
  }
}
