package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** Makes fields of a footer's flattened schema, by the format's rules for older lists and maps. */
final class SchemaReader {
  /** The label of a struct that stores a variant. */
  static final String VARIANT = "variant";

  private static final int MAX_DEPTH = 200;

  private final List<SchemaElement> elements;
  private int next = 1;
  private int leaves;
  private int depth;

  private SchemaReader(List<SchemaElement> elements) {
    this.elements = elements;
  }

  static List<Field> fields(List<SchemaElement> elements) {
    return new SchemaReader(elements).children(elements.get(0), 0, 0);
  }

  private List<Field> children(SchemaElement group, int defined, int repeats) {
    checkState(++depth <= MAX_DEPTH, "its columns are nested too deeply");
    List<Field> children = new ArrayList<>();
    for (int child = 0; child < group.num_children; child++) {
      SchemaElement element = elements.get(next++);
      if (element.repetition_type == FieldRepetitionType.REPEATED) {
        Field item = value(element, false, defined + 1, repeats + 1).named("element");
        children.add(nested(Kind.LIST, element, false, defined, repeats + 1, List.of(item)));
      } else {
        boolean nullable = element.repetition_type == FieldRepetitionType.OPTIONAL;
        children.add(value(element, nullable, nullable ? defined + 1 : defined, repeats));
      }
    }
    depth--;
    return children;
  }

  private Field value(SchemaElement element, boolean nullable, int defined, int repeats) {
    if (element.num_children == 0) {
      checkState(element.isSetType(), "the column %s has no type", element.name);
      Column column = new Column(element.name, LeafTypes.read(element), nullable);
      return new Field(column, element, defined, repeats, leaves++, leaves, List.of());
    }
    SchemaElement inner = elements.get(next);
    boolean map = isMap(element);
    if (!(map || isList(element))
        || element.num_children != 1
        || inner.repetition_type != FieldRepetitionType.REPEATED) {
      List<Field> fields = children(element, defined, repeats);
      Field struct = nested(Kind.STRUCT, element, nullable, defined, repeats, fields);
      return element.isSetLogicalType() && element.logicalType.isSetVARIANT()
          ? struct.withType(struct.type().labelled(VARIANT))
          : struct;
    }
    next++;
    if (map && inner.num_children == 2) {
      List<Field> entry = children(inner, defined + 1, repeats + 1);
      entry = List.of(entry.get(0).named("key"), entry.get(1).named("value"));
      return nested(Kind.MAP, element, nullable, defined, repeats + 1, entry);
    }
    boolean wrapsItem =
        inner.num_children == 1
            && elements.get(next).repetition_type != FieldRepetitionType.REPEATED
            && !inner.name.equals("array")
            && !inner.name.equals(element.name + "_tuple");
    Field item =
        wrapsItem
            ? children(inner, defined + 1, repeats + 1).get(0)
            : value(inner, false, defined + 1, repeats + 1);
    return nested(
        Kind.LIST, element, nullable, defined, repeats + 1, List.of(item.named("element")));
  }

  static boolean isVariant(Type type) {
    return type.kind() == Kind.STRUCT && type.label().equals(VARIANT);
  }

  private static boolean isList(SchemaElement group) {
    return group.converted_type == ConvertedType.LIST
        || (group.isSetLogicalType() && group.logicalType.isSetLIST());
  }

  private static boolean isMap(SchemaElement group) {
    return group.converted_type == ConvertedType.MAP
        || group.converted_type == ConvertedType.MAP_KEY_VALUE
        || (group.isSetLogicalType() && group.logicalType.isSetMAP());
  }

  private Field nested(
      Kind kind,
      SchemaElement group,
      boolean nullable,
      int defined,
      int repeats,
      List<Field> parts) {
    Type type = Type.nested(kind, parts.stream().map(Field::column).toList());
    Column column = new Column(group.name, type, nullable);
    return new Field(column, group, defined, repeats, parts.get(0).firstLeaf(), leaves, parts);
  }
}
