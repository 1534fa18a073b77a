package dev.tagjoin.internal.connector.orc;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.TypeDescription;

/**
 * How a table's ORC files are stored: their codec, their types with their attributes, their clock
 * and their user metadata. Where files differ, the newest wins.
 *
 * @param parts the newest first
 */
record OrcForm(List<Part> parts) implements StoredForm {
  /**
   * What one file says of itself.
   *
   * @param clocks those of its stripes, if it has Spark's timestamps
   */
  record Part(
      TableSchema schema,
      TypeDescription row,
      List<OrcProto.UserMetadataItem> metadata,
      CompressionKind codec,
      Set<OrcClock> clocks) {}

  static OrcForm of(StoredForm.Source table, Configuration conf) throws IOException {
    Interner<Part> known = Interners.newStrongInterner();
    return new OrcForm(
        Parallel.map(table.files(), file -> known.intern(read(file, conf))).stream()
            .distinct()
            .toList());
  }

  private static Part read(TableFile part, Configuration conf) throws IOException {
    try (FSDataInputStream in = part.file().openRandom(conf);
        OrcFooter footer = OrcFooter.read(in, part.file())) {
      return new Part(
          part.schema(),
          OrcUtils.convertTypeFromProtobuf(footer.content().getTypesList(), 0),
          footer.content().getMetadataList(),
          OrcFooter.codecOf(footer.script()),
          clocksOf(footer));
    }
  }

  private static Set<OrcClock> clocksOf(OrcFooter footer) throws IOException {
    boolean hasInstants =
        IntStream.range(0, footer.content().getTypesCount())
            .anyMatch(
                id ->
                    footer.type(id).getKind() == OrcProto.Type.Kind.TIMESTAMP
                        && (footer.isOfSpark()
                            || !footer.attribute(id, SparkTypes.ATTRIBUTE).isEmpty()));
    Set<OrcClock> clocks = new HashSet<>();
    for (int stripe = 0; hasInstants && stripe < footer.content().getStripesCount(); stripe++) {
      TimeZone zone = new StripeReader(footer, footer.content().getStripes(stripe), 1).zone();
      clocks.add(OrcClock.isUtc(zone) ? OrcClock.UTC : new OrcClock(zone, footer.isHybrid()));
    }
    return clocks;
  }

  /** The clock of files with these columns, or a refusal if no single one keeps their times. */
  OrcClock clock(TableSchema schema) {
    List<OrcClock> clocks =
        parts.stream().flatMap(part -> part.clocks.stream()).distinct().toList();
    if (clocks.size() > 1) {
      throw StoredForm.refusal(
          "Spark wrote its timestamps in different zones or calendars (%t and %t)",
          clocks.get(0).zone().getID(), clocks.get(1).zone().getID());
    }
    OrcClock clock = clocks.isEmpty() ? OrcClock.UTC : clocks.get(0);
    for (Column column : schema.columns()) {
      if (!clock.isUtc() && column.type().hasPart(OrcForm::isInNanos)) {
        throw StoredForm.refusal(
            "Spark wrote timestamps in the zone %t, and its column %q has those of another"
                + " writer",
            clock.zone().getID(), column.name());
      }
    }
    return clock;
  }

  private static boolean isInNanos(Type type) {
    return type.kind() == Type.Kind.TIMESTAMP && type.scale() > SparkTypes.SCALE;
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
    boolean isOfSpark = metadata().containsKey(SparkTypes.VERSION);
    for (Column column : schema.columns()) {
      if (isOfSpark && column.type().hasPart(type -> isInNanos(type) && !type.utc())) {
        throw StoredForm.refusal(
            "Spark wrote a part of it, so the local times in %q would be read as instants",
            column.name());
      }
    }
    return row;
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
    TypeDescription own = type.isNested() ? OrcTypes.declareNested(type, parts) : usual.clone();
    for (Model model : Lists.reverse(models)) {
      // Spark's name for the old type is not that of a wider one.
      model.declared.getAttributeNames().stream()
          .filter(name -> model.type.equals(type) || !name.equals(SparkTypes.ATTRIBUTE))
          .forEach(name -> own.setAttribute(name, model.declared.getAttributeValue(name)));
    }
    return own;
  }
}
