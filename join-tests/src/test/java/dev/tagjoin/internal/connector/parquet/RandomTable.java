package dev.tagjoin.internal.connector.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.DOUBLE;
import static org.apache.parquet.format.Type.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Stream;

/** A random schema with random rows of framed cells, in hexadecimal. */
final class RandomTable {
  final TableSchema schema;
  final List<String> rows;
  private final Random random;
  private final List<Type> types;

  RandomTable(Random random, List<Type> types, int rowCount) {
    this.random = random;
    this.types = types;
    List<Column> columns = new ArrayList<>();
    for (int i = random.nextInt(6); i >= 0; i--) {
      columns.add(new Column("é, " + i, type(2), random.nextInt(4) > 0));
    }
    schema = new TableSchema(columns);
    List<ByteBuilder> built = Stream.generate(ByteBuilder::new).limit(rowCount).toList();
    for (Column column : columns) {
      int distinct = List.of(1, 3, 300, Integer.MAX_VALUE).get(random.nextInt(4));
      int runLength = List.of(1, 1, 40).get(random.nextInt(3));
      int nullPercent = List.of(0, 1, 40, 100).get(random.nextInt(4));
      long seed = 0;
      for (ByteBuilder row : built) {
        seed = random.nextInt(runLength) == 0 ? random.nextInt(distinct) : seed;
        put(column, nullPercent, new SplittableRandom(seed), row);
      }
    }
    rows = built.stream().map(row -> HexFormat.of().formatHex(row.toByteArray())).toList();
  }

  private Type type(int depth) {
    return switch (depth == 0 ? 3 : random.nextInt(9)) {
      case 0 -> Type.nested(Kind.LIST, List.of(part("element", depth)));
      case 1 -> Type.nested(Kind.STRUCT, List.of(part("a", depth), part("b c", depth)));
      case 2 ->
          Type.nested(Kind.MAP, List.of(new Column("key", Type.LONG, false), part("value", depth)));
      default -> types.get(random.nextInt(types.size()));
    };
  }

  private Column part(String name, int depth) {
    return new Column(name, type(depth - 1), random.nextBoolean());
  }

  private static void put(
      Column column, int nullPercent, SplittableRandom random, ByteBuilder row) {
    if (column.nullable() && random.nextInt(100) < nullPercent) {
      row.write(0);
      return;
    }
    Type type = column.type();
    ByteBuilder cell = new ByteBuilder();
    switch (type.kind()) {
      case LIST, STRUCT -> {
        for (int i = type.kind() == Kind.LIST ? random.nextInt(4) : 1; i > 0; i--) {
          type.children().forEach(part -> put(part, 20, random, cell));
        }
      }
      case MAP -> {
        for (int key = random.nextInt(4); key > 0; key--) {
          cell.write(new byte[] {2, (byte) key});
          put(type.children().get(1), 20, random, cell);
        }
      }
      default -> putFlat(type, random, cell);
    }
    Cells.putFramed(cell.viewIn(new Slice()), row);
  }

  private static void putFlat(Type type, SplittableRandom random, ByteBuilder cell) {
    int length = random.nextInt(random.nextInt(10) == 0 ? 300 : 20);
    switch (type.kind()) {
      case STRING -> random.ints(length, 'a', 'z').forEach(cell::write);
      case JSON -> cell.write(("[" + random.nextLong() + "]").getBytes(UTF_8));
      case BINARY ->
          random.ints(type.size() == 0 ? length : type.size(), 0, 256).forEach(cell::write);
      case UUID -> random.ints(4).forEach(cell::writeInt);
      case INTERVAL -> random.ints(3, 0, 1000).forEach(cell::writeInt);
      case HALF -> random.ints(2, 0, 100).forEach(cell::write);
      case FLOAT -> cell.writeInt(random.nextInt() & 0xBFFFFFFF);
      case DOUBLE -> random.ints(2).forEach(bits -> cell.writeInt(bits & 0xBFFFFFFF));
      case BOOLEAN -> cell.write(random.nextInt(2));
      case TIME -> Cells.putWhole(random.nextInt(86_400_000), cell);
      case DATE -> putWhole(20, true, random, cell);
      case TIMESTAMP -> putWhole(type.size() - 24, true, random, cell);
      case INTEGER -> putWhole(type.size() - 1, true, random, cell);
      case UNSIGNED -> putWhole(type.size(), false, random, cell);
      default -> putWhole(type.size() * 33 / 10, true, random, cell);
    }
  }

  private static void putWhole(
      int bits, boolean signed, SplittableRandom random, ByteBuilder cell) {
    int used = random.nextBoolean() ? bits : random.nextInt(bits);
    BigInteger value = new BigInteger(used, new Random(random.nextLong()));
    Cells.putWhole(signed && random.nextBoolean() ? value.not() : value, cell);
  }
}
