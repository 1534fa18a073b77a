package dev.tagjoin;

import dev.tagjoin.internal.connector.scan.AddedColumn;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.TypeNames;
import dev.tagjoin.option.KeyType;
import java.time.ZoneId;
import java.util.List;

/**
 * The settings of every run from tables to a table. In a chain, what concerns keys belongs to the
 * step that was added last.
 *
 * @param <S> the builder that the setters return
 */
public sealed interface TableSettings<S extends RunSettings<S>>
    permits PairSettings, ChangeSettings, TableMatch {
  /** Sets where the result goes. */
  S writeTo(TableSink target);

  /** Ignores spaces around keys. */
  default S trim() {
    run().step().settings().flag(Setting.TRIM);
    return run().self();
  }

  /** Ignores the case of keys, by Unicode's default case folding. */
  default S ignoreCase() {
    run().step().settings().flag(Setting.IGNORE_CASE);
    return run().self();
  }

  /** Compares keys in Unicode's normal form NFKC. */
  default S normalize() {
    run().step().settings().flag(Setting.NORMALIZE);
    return run().self();
  }

  /**
   * Sets how the key columns are read: one type for each, or one for all. By default text is read
   * as the type of the column that it is joined to.
   */
  default S keyTypes(KeyType... types) {
    run().step().settings().once(Setting.KEY_TYPES, List.of(types));
    return run().self();
  }

  /** Applies {@link Table#where} to each table that has the test's columns. */
  default S where(String test) {
    run().settings.add(Setting.WHERE, Filter.parse(test, true));
    return run().self();
  }

  /**
   * Applies {@link Table#columnType} to each table that has the column and declares no type for it.
   */
  default S columnType(String column, String type) {
    run().settings.put(Setting.TYPES, column, TypeNames.parse(type), "types");
    return run().self();
  }

  /**
   * Applies {@link Table#add} to each table that has the value's columns, and a constant to the
   * first table. Where changes are applied to a table, it serves only the changes.
   */
  default S add(String column, String value) {
    run().settings.add(Setting.ADD, AddedColumn.parse(column, value, true));
    return run().self();
  }

  /**
   * Sets the zone of times that have none, where they meet times that have one. The default is UTC,
   * and {@link Table#timeZone} wins.
   */
  default S timeZone(ZoneId id) {
    run().settings.once(Setting.TIME_ZONE, id);
    return run().self();
  }

  /**
   * Writes only these columns of the result, in this order; {@code left.*} and {@code right.*}
   * stand for all of a table's. The others are never carried.
   */
  default S select(String... columns) {
    run().projection.once(Setting.SELECT, List.of(columns));
    return run().self();
  }

  /** Gives a column of the result another name, after {@link #select}. */
  default S rename(String column, String name) {
    run().projection.put(Setting.RENAME, column, name, "names");
    return run().self();
  }

  @SuppressWarnings("unchecked") // Each permitted class is the RunSettings of itself.
  private RunSettings<S> run() {
    return (RunSettings<S>) this;
  }
}
