package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableListing;
import dev.tagjoin.internal.connector.scan.TableScanner;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.Census;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.type.JsonText;
import dev.tagjoin.internal.type.Numbers;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.SchemaPairing;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Widening;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * Finds the types that a table needs for changes in text or JSON. Those declare no types, so a type
 * widens only for a value that it cannot hold, and a struct gains only the fields that have a
 * value.
 */
final class NeededTypes {
  private static final long CHUNK_BYTES = 16 << 20;

  /** A census of fewer stored bytes costs less than the risk of starting again. */
  private static final long CHEAP_CENSUS = 4 << 20;

  /** Marks the type of a field that the table lacks, which any kind of value may still change. */
  private static final String NEW = "new";

  private NeededTypes() {}

  /**
   * Returns the type that each of some columns of the changes needs, given its type in the table.
   *
   * @param mayGuess whether a value that does not fit fails the run, so that it can start again
   */
  static Map<Integer, Type> of(InputTable changes, Map<Integer, Type> stored, boolean mayGuess)
      throws IOException {
    List<Integer> columns =
        stored.keySet().stream()
            .filter(column -> requireNonNull(stored.get(column)).hasPart(NeededTypes::mayGrow))
            .toList();
    if (columns.isEmpty()
        || (mayGuess
            && changes.listing().size() > CHEAP_CENSUS
            && changes.run().relyOn(Guess.COLUMNS))) {
      return Map.of();
    }
    changes.requireReadable(columns);
    Type[] types = columns.stream().map(stored::get).toArray(Type[]::new);
    TableListing listing = changes.listing();
    Census<Type[]> census = new Finder(changes.scanner(), columns, List.of(types));
    for (Type[] found :
        changes.run().take(census, listing.chunks(CHUNK_BYTES), listing.paths(), Type[].class)) {
      Arrays.setAll(types, index -> merge(types[index], found[index]));
    }
    return Maps.toMap(columns, column -> settled(types[columns.indexOf(column)]));
  }

  static boolean mayGrow(Type type) {
    return type.kind() == Type.Kind.STRUCT
        || (type.isNumber() && !type.equals(Type.LONG) && !type.equals(Type.DOUBLE));
  }

  private record Finder(TableScanner scanner, List<Integer> columns, List<Type> stored)
      implements Census<Type[]> {
    @Override
    public Type[] count(Chunk chunk, Configuration conf) throws IOException {
      Type[] types = stored.toArray(Type[]::new);
      List<Operand> operands =
          columns.stream().map(column -> scanner.columns().get(column).operand()).toList();
      Conversion[] casts = new Conversion[types.length];
      Arrays.setAll(casts, index -> Casts.storing(operands.get(index), types[index]));
      ByteBuilder out = new ByteBuilder();
      Slice view = new Slice();
      try (BatchReader reader = scanner.read(chunk, columns, conf)) {
        reader.visitCells(
            (index, cell) -> {
              out.clear();
              if (cell != null && !Casts.tryApply(casts[index], view.set(cell), out)) {
                types[index] = grow(types[index], operands.get(index).plainText(cell));
              }
              return true;
            });
      }
      return types;
    }
  }

  /** Returns a type after it has grown for a value, or as it is if no growth would help. */
  private static Type grow(Type type, String json) {
    if (json.equals("null")) {
      return type;
    }
    if (type.label().equals(NEW)) {
      return merge(type, typeOfNew(json));
    }
    if (!type.isNested()) {
      return type.isNumber() ? growNumber(type, JsonParts.unquote(json).strip()) : type;
    }
    List<Column> children = new ArrayList<>(type.children());
    if (type.kind() == Type.Kind.STRUCT) {
      JsonParts.members(json).forEach((name, value) -> growField(children, name, value));
    } else {
      int last = children.size() - 1;
      for (String value :
          Iterables.concat(JsonParts.elements(json), JsonParts.members(json).values())) {
        children.set(last, children.get(last).withType(grow(children.get(last).type(), value)));
      }
    }
    return Type.nested(type.kind(), children);
  }

  private static void growField(List<Column> fields, String name, String value) {
    int field = SchemaPairing.byName(fields, List.of(name));
    if (field != SchemaPairing.ABSENT) {
      fields.set(field, fields.get(field).withType(grow(fields.get(field).type(), value)));
    } else if (!value.equals("null")) {
      fields.add(new Column(name, typeOfNew(value), true));
    }
  }

  private static Type growNumber(Type type, String text) {
    BigDecimal number = Numbers.parse(text);
    if (number == null
        || Casts.tryApply(
            Casts.storing(Operand.of("", Type.TEXT), type), Slice.of(text), new ByteBuilder())) {
      return type;
    }
    int scale = Math.max(0, number.stripTrailingZeros().scale());
    Type own =
        type.isFloating()
            ? Type.DOUBLE
            : type.kind() != Type.Kind.DECIMAL && Longs.tryParse(text) != null
                ? JsonText.typeOf(Slice.of(text))
                : Type.decimal(Math.max(0, number.precision() - number.scale()) + scale, scale);
    // A fraction in a column of whole numbers is more likely a fault than a new type.
    return own.kind() == Type.Kind.DECIMAL && type.kind() != Type.Kind.DECIMAL
        ? type
        : merge(type, own);
  }

  private static Type typeOfNew(String json) {
    Type own = JsonText.typeOf(Slice.of(json));
    return (own.equals(Type.INT) ? Type.LONG : own).labelled(NEW);
  }

  private static Type merge(Type one, Type other) {
    if (one.label().equals(NEW) && !one.equals(other)) {
      return (one.isNumber() && other.isNumber() ? Type.DOUBLE : Type.JSON).labelled(NEW);
    }
    if (!one.isNested()) {
      Type wider = Widening.common(one, other);
      return wider == null || (wider.kind() == Type.Kind.DECIMAL && wider.size() > Type.MAX_DIGITS)
          ? one
          : wider;
    }
    List<Column> children = new ArrayList<>(one.children());
    for (Column child : other.children()) {
      int own = SchemaPairing.byName(children, List.of(child.name()));
      if (own == SchemaPairing.ABSENT) {
        children.add(child);
      } else {
        children.set(
            own, children.get(own).withType(merge(children.get(own).type(), child.type())));
      }
    }
    return Type.nested(one.kind(), children);
  }

  /** Returns a type without the marks of its new fields. */
  private static Type settled(Type type) {
    return type.isNested()
        ? Type.nested(
            type.kind(),
            Lists.transform(type.children(), child -> child.withType(settled(child.type()))))
        : type.label().equals(NEW) ? type.labelled("") : type;
  }
}
