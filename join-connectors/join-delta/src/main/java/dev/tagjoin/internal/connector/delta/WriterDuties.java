package dev.tagjoin.internal.connector.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.lake.FieldRule;
import dev.tagjoin.internal.connector.lake.LakeField;
import dev.tagjoin.internal.connector.lake.LakeOutput;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.result.InvalidJoinException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a table demands of its writers. A demand that tagjoin cannot meet is refused by name. */
record WriterDuties(TableDefinition table, LakeOutput output) {
  private static final int NEWEST_WRITER = 7;
  private static final String CONSTRAINT = "delta.constraints.";
  private static final String CHANGE_FEED = "delta.enableChangeDataFeed";
  private static final String UNIFORM = "delta.universalFormat.enabledFormats";
  private static final String SIZED_TEXT = "__CHAR_VARCHAR_TYPE_STRING";
  private static final Set<String> FEED_COLUMNS =
      Set.of("_change_type", "_commit_version", "_commit_timestamp");
  private static final Pattern LENGTH = Pattern.compile("(?:var)?char\\((\\d{1,9})\\)");

  /** These are honoured, or refused only in a table that makes use of them. */
  private static final Set<String> KNOWN_FEATURES =
      Set.of(
          "allowColumnDefaults",
          "appendOnly",
          "changeDataFeed",
          "checkConstraints",
          "checkpointProtection",
          "clustering",
          "columnMapping",
          "deletionVectors",
          "domainMetadata",
          "generatedColumns",
          "identityColumns",
          "inCommitTimestamp",
          "invariants",
          "materializePartitionColumns",
          "rowTracking",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          "variantShredding",
          "variantShredding-preview",
          "variantType",
          "variantType-preview");

  /** What each of these keys in a field's metadata makes of the field. */
  private static final Map<String, String> COMPUTED =
      Map.of(
          "delta.invariants", "an invariant on the column",
          "delta.generationExpression", "the generated column",
          "delta.identity.start", "the identity column");

  /** Refuses a table that tagjoin cannot write in any way. */
  void requireKnown() {
    int version = table.protocol().path("minWriterVersion").asInt();
    if (version > NEWEST_WRITER) {
      throw unmet("needs version " + version + " of the writers' protocol");
    }
    for (String feature : Sets.difference(table.features(), KNOWN_FEATURES)) {
      throw unmet(Message.of("has the feature %q", feature));
    }
    for (String property : table.properties().keySet()) {
      if (ColumnNames.caseless(property).startsWith(CONSTRAINT)) {
        throw unmet(
            Message.of("has the CHECK constraint %q", property.substring(CONSTRAINT.length())));
      }
    }
    if (!table.properties().getOrDefault(UNIFORM, "").isBlank()) {
      throw unmet("keeps the metadata of other formats too (" + UNIFORM + ")");
    }
    requirePlainFields(table.schema(), false);
    for (LakeField field : table.fields()) {
      if (field.type().hasPart(part -> part.kind() == Type.Kind.NULL)) {
        throw output.unwritable(
            field.column().name(), field.unreadableTypes().findFirst().orElse("void"));
      }
    }
  }

  private void requirePlainFields(JsonNode type, boolean isNested) {
    for (JsonNode field : type.path("fields")) {
      String name = field.path("name").asText();
      JsonNode metadata = field.path("metadata");
      COMPUTED.forEach(
          (key, what) -> {
            if (metadata.has(key)) {
              throw unmet(Message.of("has %s %q", what, name));
            }
          });
      if (metadata.has(SIZED_TEXT) && (isNested || lengthOf(field) == FieldRule.ANY_LENGTH)) {
        throw unmet(
            Message.of(
                "limits the length of strings inside the column %q (%t)",
                name, metadata.path(SIZED_TEXT).asText()));
      }
    }
    for (JsonNode inner : type.has("fields") ? type.path("fields") : List.of(type)) {
      SchemaJson.TYPE_ROLES.stream()
          .map(inner::path)
          .filter(JsonNode::isObject)
          .forEach(part -> requirePlainFields(part, true));
    }
  }

  private static int lengthOf(JsonNode field) {
    Matcher sized = LENGTH.matcher(field.path("metadata").path(SIZED_TEXT).asText());
    return sized.matches() ? Integer.parseInt(sized.group(1)) : FieldRule.ANY_LENGTH;
  }

  private InvalidJoinException unmet(String demand) {
    return Arguments.invalid(
        "The Delta table %s %s, which tagjoin cannot honour. Write it with another engine, or"
            + " name another output.",
        output.name(), demand);
  }

  /** Refuses a table whose rows must all stay. */
  void requireRemovable() {
    if (table.isSet("delta.appendOnly")) {
      throw output.misfit(
          "has delta.appendOnly set, so its rows must all stay. Add to it with " + Setting.APPEND);
    }
  }

  /** Refuses a table that needs files of changes when only some rows of a data file go. */
  void requireNoChangeFeed() {
    if (table.isSet(CHANGE_FEED)) {
      throw output.misfit(
          "has delta.enableChangeDataFeed set, and tagjoin writes no files of changes. So it can"
              + " only add rows, or replace whole partitions or all rows. Unset that property");
    }
  }

  /** Refuses a column whose name a reader of the table's change feed needs for one of its own. */
  void requireFreeNames(List<String> columns) {
    for (String name : columns) {
      if (table.isSet(CHANGE_FEED) && FEED_COLUMNS.contains(ColumnNames.caseless(name))) {
        throw output.misfit(
            Message.of(
                "has %s set, and so cannot get a column named %q. Change the name with %s",
                CHANGE_FEED, name, Setting.RENAME));
      }
    }
  }

  /** Refuses a result that leaves a column to its default, which is an expression in SQL. */
  void requireDefaultsGiven(List<String> result) {
    for (JsonNode field : table.schema().path("fields")) {
      String name = field.path("name").asText();
      if (field.path("metadata").has("CURRENT_DEFAULT")
          && ColumnNames.named(result, name).isEmpty()) {
        throw output.misfit(
            Message.of(
                "has a default for the column %q, which tagjoin cannot work out. Give the result"
                    + " that column",
                name));
      }
    }
  }

  /** Returns what the tasks must check of each column's values. */
  List<FieldRule> rules() {
    JsonNode fields = table.schema().path("fields");
    return IntStream.range(0, fields.size())
        .mapToObj(
            index -> {
              Column column = table.fields().get(index).column();
              return ruleOf(column, column.name(), lengthOf(fields.get(index)), false);
            })
        .toList();
  }

  private static FieldRule ruleOf(Column column, String name, int length, boolean isInEntry) {
    boolean isStruct = column.type().kind() == Type.Kind.STRUCT;
    List<FieldRule> parts =
        column.type().children().stream()
            .map(
                part ->
                    ruleOf(
                        part,
                        name + "." + part.name(),
                        FieldRule.ANY_LENGTH,
                        isInEntry || !isStruct))
            .toList();
    // Spark takes a null struct for a null in each of its fields, and could not rewrite the row.
    boolean holdsRequired = isStruct && !isInEntry && parts.stream().anyMatch(FieldRule::required);
    return new FieldRule(name, !column.nullable() || holdsRequired, length, parts);
  }
}
