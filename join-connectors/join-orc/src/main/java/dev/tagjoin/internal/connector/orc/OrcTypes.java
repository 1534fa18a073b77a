package dev.tagjoin.internal.connector.orc;

import dev.tagjoin.internal.connector.format.FormatLimits;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import dev.tagjoin.internal.type.Widening;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;

/** Translates types to and from ORC's. */
final class OrcTypes {
  private static final int MAX_DEPTH = 200;

  /** What Hive takes for a decimal of its first version, which named no digits. */
  private static final Type FIRST_DECIMAL = Type.decimal(Type.MAX_DIGITS, 10);

  /** ORC's timestamps have nanoseconds in any year, which a long does not hold. */
  private static final int TIMESTAMP_BITS = 96;

  private static final String SPARK_INSTANT = "timestamp";
  private static final String SPARK_LOCAL = "timestamp_ntz";
  private static final Pattern LIMITED = Pattern.compile("(var)?char\\(([1-9]\\d{0,8})\\)");

  private final OrcFooter file;
  private final boolean ofSpark;
  private int nextId;

  private OrcTypes(OrcFooter file) {
    this.file = file;
    ofSpark = file.isOfSpark();
  }

  static TableSchema of(OrcFooter file) throws IOException {
    return new TableSchema(new OrcTypes(file).of(0, 0).children());
  }

  private Type of(int id, int depth) throws IOException {
    if (id != nextId++ || depth > MAX_DEPTH) {
      throw new IOException("its types form no tree");
    }
    OrcProto.Type type = file.type(id);
    String spark = file.attribute(id, SparkTypes.ATTRIBUTE);
    return switch (type.getKind()) {
      case BOOLEAN -> Type.BOOLEAN;
      case BYTE -> Type.sized(Kind.INTEGER, Byte.SIZE);
      case SHORT -> Type.sized(Kind.INTEGER, Short.SIZE);
      case INT -> SparkTypes.intervalOr(Type.sized(Kind.INTEGER, Integer.SIZE), spark);
      case LONG ->
          file.attribute(id, "iceberg.long-type").equals("TIME")
              ? Type.time(Kind.TIME, SparkTypes.SCALE, false)
              : spark.equals(SPARK_LOCAL)
                  ? Type.time(Kind.TIMESTAMP, SparkTypes.SCALE, false)
                  : SparkTypes.intervalOr(Type.LONG, spark);
      case FLOAT -> Type.of(Kind.FLOAT);
      case DOUBLE -> Type.DOUBLE;
      case DECIMAL -> decimal(type);
      case STRING -> Type.STRING;
      case VARCHAR -> Type.STRING.labelled("varchar(" + type.getMaximumLength() + ")");
      case CHAR -> Type.STRING.labelled("char(" + type.getMaximumLength() + ")");
      case BINARY, GEOMETRY, GEOGRAPHY ->
          file.attribute(id, "iceberg.binary-type").equals("UUID")
              ? Type.UUID
              : Type.of(Kind.BINARY);
      case DATE -> Type.DATE;
      case TIMESTAMP ->
          ofSpark || spark.equals(SPARK_INSTANT)
              ? Type.time(Kind.TIMESTAMP, SparkTypes.SCALE, true)
              : new Type(Kind.TIMESTAMP, TIMESTAMP_BITS, 9, false, List.of());
      case TIMESTAMP_INSTANT -> new Type(Kind.TIMESTAMP, TIMESTAMP_BITS, 9, true, List.of());
      case LIST -> nested(Kind.LIST, type, List.of("element"), depth);
      case MAP -> nested(Kind.MAP, type, List.of("key", "value"), depth);
      case STRUCT -> nested(Kind.STRUCT, type, type.getFieldNamesList(), depth);
      case UNION ->
          nested(
              Kind.STRUCT,
              type,
              IntStream.range(0, type.getSubtypesCount()).mapToObj(n -> "member" + n).toList(),
              depth);
    };
  }

  private static Type decimal(OrcProto.Type type) throws IOException {
    if (type.getPrecision() == 0) {
      return FIRST_DECIMAL;
    }
    if (type.getScale() < 0
        || type.getScale() > type.getPrecision()
        || type.getPrecision() > Type.MAX_DIGITS) {
      throw new IOException("a decimal's digits are out of range");
    }
    return Type.decimal(type.getPrecision(), type.getScale());
  }

  private Type nested(Kind kind, OrcProto.Type type, List<String> names, int depth)
      throws IOException {
    if (names.size() != type.getSubtypesCount()) {
      throw new IOException("a nested type lacks a part");
    }
    List<Column> children = new ArrayList<>();
    for (int child : type.getSubtypesList()) {
      boolean isKey = kind == Kind.MAP && children.isEmpty();
      children.add(new Column(names.get(children.size()), of(child, depth + 1), !isKey));
    }
    return Type.nested(kind, children);
  }

  static TypeDescription toOrc(TableSchema schema) {
    TypeDescription row = TypeDescription.createStruct();
    schema
        .columns()
        .forEach(column -> row.addField(column.name(), toOrc(column.type(), column.name())));
    return row;
  }

  private static TypeDescription toOrc(Type type, String column) {
    List<TypeDescription> children =
        type.children().stream().map(child -> toOrc(child.type(), column)).toList();
    return switch (type.kind()) {
      case NULL, TEXT, JSON, UUID -> TypeDescription.createString();
      case STRING ->
          LIMITED.matcher(type.label()).matches()
              ? TypeDescription.fromString(type.label())
              : TypeDescription.createString();
      case BINARY -> TypeDescription.createBinary();
      case BOOLEAN -> TypeDescription.createBoolean();
      case INTEGER ->
          switch (type.size()) {
            case Byte.SIZE -> TypeDescription.createByte();
            case Short.SIZE -> TypeDescription.createShort();
            case Integer.SIZE -> TypeDescription.createInt();
            default -> TypeDescription.createLong();
          };
      case UNSIGNED -> toOrc(Widening.signed(type), column);
      case DECIMAL -> {
        if (type.size() > Type.MAX_DIGITS || type.scale() < 0 || type.scale() > type.size()) {
          throw FormatLimits.type(OrcFormat.NAME, column, type);
        }
        yield TypeDescription.createDecimal().withScale(type.scale()).withPrecision(type.size());
      }
      case HALF, FLOAT -> TypeDescription.createFloat();
      case DOUBLE -> TypeDescription.createDouble();
      case DATE -> TypeDescription.createDate();
      case TIMESTAMP -> timestamp(type);
      case DURATION -> forSpark(TypeDescription.createLong(), SparkTypes.nameOf(type));
      case MONTHS -> forSpark(TypeDescription.createInt(), SparkTypes.nameOf(type));
      case TIME, INTERVAL -> throw FormatLimits.type(OrcFormat.NAME, column, type);
      case LIST, MAP, STRUCT -> declareNested(type, children);
    };
  }

  /** Declares a list, a map or a struct whose parts are declared already. */
  static TypeDescription declareNested(Type type, List<TypeDescription> parts) {
    if (type.kind() != Kind.STRUCT) {
      return type.kind() == Kind.LIST
          ? TypeDescription.createList(parts.get(0))
          : TypeDescription.createMap(parts.get(0), parts.get(1));
    }
    TypeDescription struct = TypeDescription.createStruct();
    for (int field = 0; field < parts.size(); field++) {
      struct.addField(type.children().get(field).name(), parts.get(field));
    }
    return struct;
  }

  /**
   * Spark cannot parse the name of ORC's instants, and takes ORC's local timestamps for instants in
   * its own zone. So it gets its own form of each, as far as microseconds reach.
   */
  private static TypeDescription timestamp(Type type) {
    if (type.utc()) {
      return forSpark(TypeDescription.createTimestampInstant(), SPARK_INSTANT);
    }
    return type.scale() <= SparkTypes.SCALE && type.size() <= Long.SIZE
        ? forSpark(TypeDescription.createLong(), SPARK_LOCAL)
        : TypeDescription.createTimestamp();
  }

  private static TypeDescription forSpark(TypeDescription type, String name) {
    return type.setAttribute(SparkTypes.ATTRIBUTE, name);
  }
}
