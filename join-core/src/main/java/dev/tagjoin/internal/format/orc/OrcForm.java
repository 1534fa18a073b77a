package dev.tagjoin.internal.format.orc;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.base.wording.ColumnNames;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.files.InputFile;
import dev.tagjoin.internal.files.Parallel;
import dev.tagjoin.internal.scan.SparkTypes;
import dev.tagjoin.internal.scan.StoredForm;
import dev.tagjoin.internal.scan.TableFile;
import dev.tagjoin.internal.types.Column;
import dev.tagjoin.internal.types.TableSchema;
import dev.tagjoin.internal.types.Type;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.TypeDescription;

/**
 * How a table's ORC files are stored: their codec, their types with their attributes, and their
 * user metadata. Where files differ, the newest wins.
 *
 * @param parts the newest first
 */
record OrcForm(List<Part> parts) implements StoredForm {
  /** What one file says of itself. */
  record Part(
      TableSchema schema,
      TypeDescription row,
      List<OrcProto.UserMetadataItem> metadata,
      CompressionKind codec) {}

  static OrcForm of(StoredForm.Source table, Configuration conf) throws IOException {
    Interner<Part> known = Interners.newStrongInterner();
    return new OrcForm(
        Parallel.map(table.files(), file -> known.intern(read(file, conf))).stream()
            .distinct()
            .toList());
  }

  private static Part read(TableFile part, Configuration conf) throws IOException {
    InputFile file = part.file();
    try (FSDataInputStream in = file.openRandom(conf)) {
      OrcProto.PostScript script = OrcFooter.scriptOf(in, file);
      try (StreamSource source = OrcFooter.source(in, file, script)) {
        OrcFooter footer = OrcFooter.read(source, file, script);
        requireUtc(part.schema(), footer, source);
        return new Part(
            part.schema(),
            OrcUtils.convertTypeFromProtobuf(footer.content().getTypesList(), 0),
            footer.content().getMetadataList(),
            CompressionKind.valueOf(script.getCompression().name()));
      }
    }
  }

  /**
   * Spark's plain timestamps are what a clock in the writer's zone showed, and they stand for
   * instants. A file that is written in UTC can keep only one of the two.
   */
  private static void requireUtc(TableSchema schema, OrcFooter footer, StreamSource source)
      throws IOException {
    for (int column = 0;
        column < schema.size() && footer.content().getStripesCount() > 0;
        column++) {
      boolean hasInstants =
          IntStream.range(footer.idOf(column), footer.endOf(column))
              .anyMatch(
                  id ->
                      footer.type(id).getKind() == OrcProto.Type.Kind.TIMESTAMP
                          && (footer.isOfSpark()
                              || !footer.attribute(id, SparkTypes.ATTRIBUTE).isEmpty()));
      if (hasInstants) {
        TimeZone zone = new StripeReader(source, footer, footer.content().getStripes(0), 1).zone();
        if (!zone.toZoneId().normalized().equals(ZoneOffset.UTC)) {
          throw StoredForm.refusal(
              "Spark wrote its column "
                  + Display.quoted(schema.names().get(column))
                  + " in the zone "
                  + Display.plain(zone.getID())
                  + ", and tagjoin writes ORC in UTC");
        }
      }
    }
  }

  CompressionKind codec() {
    return parts.get(0).codec;
  }

  Map<String, byte[]> metadata() {
    Map<String, byte[]> all = new LinkedHashMap<>();
    parts.forEach(
        part ->
            part.metadata.forEach(
                item -> all.putIfAbsent(item.getName(), item.getValue().toByteArray())));
    return all;
  }

  /** The types of files with these columns. Each is that of the newest part that agrees with it. */
  TypeDescription row(TableSchema schema) {
    List<Model> models =
        parts.stream()
            .map(part -> new Model(Type.nested(Type.Kind.STRUCT, part.schema.columns()), part.row))
            .toList();
    TypeDescription row =
        withParts(OrcTypes.toOrc(schema), Type.nested(Type.Kind.STRUCT, schema.columns()), models);
    if (metadata().containsKey(SparkTypes.VERSION)) {
      schema.columns().stream()
          .filter(OrcForm::hasPlainLocalTime)
          .findFirst()
          .ifPresent(
              column -> {
                throw StoredForm.refusal(
                    "Spark wrote a part of it, so the local times in "
                        + Display.quoted(column.name())
                        + " would be read as instants");
              });
    }
    return row;
  }

  private static boolean hasPlainLocalTime(Column column) {
    Type type = column.type();
    return (type.kind() == Type.Kind.TIMESTAMP && !type.utc() && type.scale() > SparkTypes.SCALE)
        || type.children().stream().anyMatch(OrcForm::hasPlainLocalTime);
  }

  /** A value's type in an old file, as it is read and as it is declared. */
  private record Model(Type type, TypeDescription declared) {}

  private static TypeDescription kept(TypeDescription usual, Type type, List<Model> models) {
    return models.stream()
        .filter(model -> model.type.equals(type))
        .findFirst()
        .map(model -> model.declared.clone())
        .orElseGet(() -> withParts(usual, type, models));
  }

  /** The usual declaration of a type, with the old attributes and with its parts kept. */
  private static TypeDescription withParts(TypeDescription usual, Type type, List<Model> models) {
    List<TypeDescription> parts = new ArrayList<>();
    for (Column part : type.children()) {
      List<Model> inner = new ArrayList<>();
      for (Model model : models) {
        List<Column> others = model.type.children();
        for (int index : ColumnNames.named(Lists.transform(others, Column::name), part.name())) {
          inner.add(new Model(others.get(index).type(), model.declared.getChildren().get(index)));
        }
      }
      parts.add(kept(usual.getChildren().get(parts.size()), part.type(), inner));
    }
    TypeDescription own =
        switch (type.kind()) {
          case LIST -> TypeDescription.createList(parts.get(0));
          case MAP -> TypeDescription.createMap(parts.get(0), parts.get(1));
          case STRUCT -> TypeDescription.createStruct();
          default -> usual.clone();
        };
    for (int field = 0; type.kind() == Type.Kind.STRUCT && field < parts.size(); field++) {
      own.addField(type.children().get(field).name(), parts.get(field));
    }
    for (Model model : Lists.reverse(models)) {
      // Spark's name for the old type is not that of a wider one.
      model.declared.getAttributeNames().stream()
          .filter(name -> model.type.equals(type) || !name.equals(SparkTypes.ATTRIBUTE))
          .forEach(name -> own.setAttribute(name, model.declared.getAttributeValue(name)));
    }
    return own;
  }
}
