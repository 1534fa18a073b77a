package dev.tagjoin.internal.connector.parquet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.tagjoin.internal.connector.format.FieldIds;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * Builds the schema of files that replace others. A column, or a part of one, is declared as in the
 * newest file that has it in the same type. So it keeps what a {@link Type} does not tell, such as
 * its id, its physical type or a geometry's reference system.
 */
final class KeptSchema {
  private final List<ParquetForm.Part> parts;
  private final List<SchemaElement> elements = new ArrayList<>();

  /** A field of an old file, with that file's whole schema. */
  @SuppressWarnings("ReferenceEquality") // Equal elements may stand in several places.
  private record Model(Field field, List<SchemaElement> schema) {
    List<SchemaElement> elements() {
      int start = Iterables.indexOf(schema, element -> element == field.element());
      int end = start;
      for (int open = 1; open > 0; end++) {
        open += schema.get(end).num_children - 1;
      }
      return schema.subList(start, end);
    }

    /** Whether it is a list in the oldest form, which is one repeated field and cannot be null. */
    boolean isBareList() {
      return field.type().kind() == Type.Kind.LIST
          && field.children().get(0).element() == field.element();
    }
  }

  KeptSchema(List<ParquetForm.Part> parts) {
    this.parts = parts;
  }

  List<SchemaElement> of(TableSchema schema) {
    elements.add(parts.get(0).elements().get(0).deepCopy().setNum_children(schema.size()));
    ListMultimap<String, Model> models = ArrayListMultimap.create();
    for (ParquetForm.Part part : parts) {
      part.fields()
          .forEach(
              field ->
                  models.put(
                      ColumnNames.fold(field.column().name()), new Model(field, part.elements())));
    }
    for (Column column : schema.columns()) {
      add(column, models.get(ColumnNames.fold(column.name())), column.name(), true);
    }
    return elements;
  }

  private void add(Column column, List<Model> namesakes, String owner, boolean isField) {
    List<Model> exact =
        namesakes.stream()
            .filter(model -> model.field.column().name().equals(column.name()))
            .toList();
    List<Model> models = exact.isEmpty() ? namesakes : exact;
    if (models.stream().anyMatch(model -> isSpatial(model.field.element()))
        && models.stream()
                .filter(model -> model.field.type().kind() != Type.Kind.NULL)
                .map(model -> model.field.element().logicalType)
                .distinct()
                .count()
            > 1) {
      throw StoredForm.refusal(
          "its parts differ in the kind or reference system of the column %q", owner);
    }
    // A shredded variant's fields say where its values lie, so they cannot be widened.
    if (models.stream().anyMatch(model -> isVariant(model.field.element()))
        && models.stream()
            .map(model -> model.field.type())
            .anyMatch(type -> type.kind() != Type.Kind.NULL && !type.equals(column.type()))) {
      throw StoredForm.refusal(
          "its parts store the variants of the column %q in different fields", owner);
    }
    int start = elements.size();
    for (Model model : models) {
      if (model.field.type().equals(column.type())
          && (!model.isBareList() || (isField && !column.nullable()))) {
        copy(model, owner);
        elements.get(start).setName(column.name());
        if (!model.isBareList()) {
          elements
              .get(start)
              .setRepetition_type(
                  column.nullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        }
        return;
      }
    }
    declare(column, models, owner);
    models.stream()
        .map(model -> model.field.element())
        .filter(SchemaElement::isSetField_id)
        .findFirst()
        .ifPresent(element -> elements.get(start).setField_id(element.field_id));
  }

  private void copy(Model model, String owner) {
    for (SchemaElement element : model.elements()) {
      if (element.isSetLogicalType() && element.logicalType.getSetField() == null) {
        throw StoredForm.refusal(
            "its column " + Display.quoted(owner) + " has a type that tagjoin does not know");
      }
      elements.add(element.deepCopy());
    }
  }

  /** Declares a type that no file has. Its parts may still have models. */
  private void declare(Column column, List<Model> models, String owner) {
    List<SchemaElement> own =
        new SchemaWriter(new TableSchema(List.of(column)), FieldIds.NONE, false).elements;
    Type type = column.type();
    boolean repeats = type.isNested() && type.kind() != Type.Kind.STRUCT;
    elements.addAll(own.subList(1, repeats ? 3 : 2));
    for (int index = 0; index < type.children().size(); index++) {
      Column child = type.children().get(index);
      boolean isKey = type.kind() == Type.Kind.MAP && index == 0;
      List<Model> inner =
          models.stream()
              .flatMap(
                  model ->
                      model.field.children().stream().map(field -> new Model(field, model.schema)))
              .filter(model -> model.field.column().name().equalsIgnoreCase(child.name()))
              .toList();
      add(isKey ? new Column(child.name(), child.type(), false) : child, inner, owner, !repeats);
    }
  }

  static boolean isVariant(SchemaElement element) {
    return element.isSetLogicalType() && element.logicalType.isSetVARIANT();
  }

  /** Whether a column holds shapes, whose bytes have no order. */
  static boolean isSpatial(SchemaElement element) {
    return element.isSetLogicalType()
        && (element.logicalType.isSetGEOMETRY() || element.logicalType.isSetGEOGRAPHY());
  }
}
