package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.StringsAsBytes;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.value.FramedRow;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The key columns of a table that has no extractor.
 *
 * @param columns their indexes in a row
 */
public record TableKey(List<Integer> columns, List<ValueRule> rules, boolean nullsMatch)
    implements StoredKey {

  /** The columns' text, as an extractor of text would write it. */
  public static TableKey asText(TableStore table, boolean nullsMatch, Configuration conf)
      throws IOException {
    List<ValueRule> rules = new ArrayList<>();
    for (int column : table.keyColumns()) {
      StringsAsBytes.Side own = table.keySide(rules.size(), true);
      StringsAsBytes.refuseAgainstExtractor(own.table(), own.column(), conf);
      Operand operand = table.operand(column);
      Form form = operand.type().kind() == Type.Kind.BINARY ? Form.BASE64 : Form.TEXT;
      rules.add(new ValueRule(operand, new CommonType(form, true, Map.of())));
    }
    return new TableKey(table.keyColumns(), rules, nullsMatch);
  }

  /** The columns' values, in the form in which they meet those of all the step's tables. */
  public static TableKey byValue(
      TableStore table, List<TableStore> all, boolean nullsMatch, Configuration conf)
      throws IOException {
    List<Integer> columns = table.keyColumns();
    if (all.stream().anyMatch(other -> other.keyColumns().size() != columns.size())) {
      throw new InvalidJoinException(
          "The tables' keys have "
              + all.stream()
                  .map(other -> Display.count(other.keyColumns().size(), "column"))
                  .collect(Collectors.joining(" and "))
              + ". Give each the same number.");
    }
    List<ValueRule> rules = new ArrayList<>();
    for (int column : columns) {
      List<Operand> across =
          all.stream().map(other -> other.operand(other.keyColumns().get(rules.size()))).toList();
      CommonType common = CommonType.ofKey(across);
      List<StringsAsBytes.Side> sides =
          all.stream().map(other -> other.keySide(rules.size(), other == all.get(0))).toList();
      if (common.form() == Form.BASE64) {
        StringsAsBytes.refuseAgainstText(sides, conf);
      }
      boolean hasText =
          sides.stream()
              .anyMatch(
                  side -> side.table().scanner().columns().get(side.column()).isDelimitedText());
      rules.add(new ValueRule(table.operand(column), common.withEmptyAsNull(hasText)));
    }
    return new TableKey(columns, rules, nullsMatch);
  }

  @Override
  public Reader reader() {
    int[] indexes = Ints.toArray(columns);
    ValueReader[] values = rules.stream().map(ValueReader::new).toArray(ValueReader[]::new);
    Domain[] domains = rules.stream().map(rule -> rule.common().domain()).toArray(Domain[]::new);
    ByteBuilder key = new ByteBuilder();
    Slice view = new Slice();
    return (row, records) -> {
      key.clear();
      boolean whole = true;
      try {
        for (int part = 0; part < indexes.length; part++) {
          whole &=
              put(
                  values[part].read(FramedRow.cell(row.value, indexes[part], view)),
                  domains[part],
                  key);
        }
      } catch (IllegalArgumentException e) {
        throw records.bad("the key " + e.getMessage(), null);
      }
      key.viewIn(row.key);
      row.nullKey = !whole && !nullsMatch;
    };
  }

  /** False for a null. */
  private static boolean put(@Nullable Slice value, Domain domain, ByteBuilder key) {
    if (value == null) {
      KeyCodec.putNull(key);
    } else {
      KeyCodec.put(key, domain, value);
    }
    return value != null;
  }

  /** The stored bytes of a key that the user gave as text. */
  public byte[] encode(List<?> parts) {
    if (parts.size() != rules.size()) {
      throw new InvalidJoinException(
          "A hot key needs " + Display.count(rules.size(), "part") + ", one for each key column.");
    }
    ByteBuilder key = new ByteBuilder();
    try {
      for (int part = 0; part < parts.size(); part++) {
        ValueRule rule = rules.get(part).forLiteral();
        put(
            new ValueReader(rule).read(Slice.of(parts.get(part).toString().getBytes(UTF_8))),
            rule.common().domain(),
            key);
      }
    } catch (IllegalArgumentException e) {
      throw new InvalidJoinException("In " + Setting.HOT_KEY + ", the key " + e.getMessage());
    }
    return key.toByteArray();
  }
}
