package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.connector.format.FieldIds;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import java.util.List;
import org.apache.parquet.format.SchemaElement;

/**
 * A column or a part of one, with its place in Parquet's levels.
 *
 * @param element what the footer says of it
 * @param defined the definition level from which it is not null. A list or map has entries from the
 *     next.
 * @param repeats the repetition level of a further entry, in itself or else in the list around it
 * @param firstLeaf the number of its first stored column
 * @param endLeaf the number after that of its last
 */
record Field(
    Column column,
    SchemaElement element,
    int defined,
    int repeats,
    int firstLeaf,
    int endLeaf,
    List<Field> children) {
  Type type() {
    return column.type();
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  int leafCount() {
    return endLeaf - firstLeaf;
  }

  List<Field> leaves() {
    return isLeaf()
        ? List.of(this)
        : children.stream().flatMap(child -> child.leaves().stream()).toList();
  }

  Field withType(Type type) {
    Column retyped = new Column(column.name(), type, column.nullable());
    return new Field(retyped, element, defined, repeats, firstLeaf, endLeaf, children);
  }

  /** Takes the types of its parts from these. */
  Field withChildren(List<Field> parts) {
    if (isLeaf()) {
      return this;
    }
    Type type = Type.nested(type().kind(), parts.stream().map(Field::column).toList());
    Column retyped = new Column(column.name(), type.labelled(type().label()), column.nullable());
    return new Field(retyped, element, defined, repeats, firstLeaf, endLeaf, parts);
  }

  Field named(String name) {
    Column renamed = new Column(name, type(), column.nullable());
    return new Field(renamed, element, defined, repeats, firstLeaf, endLeaf, children);
  }

  FieldIds ids() {
    return FieldIds.of(
        element.isSetField_id() ? element.field_id : null,
        children.stream().map(Field::ids).toList());
  }
}
