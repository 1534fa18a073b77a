package dev.tagjoin.internal.connector.scan;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeNames;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table with what its join wants of it.
 *
 * @param name what messages call it
 * @param required columns beside the key that it must have
 * @param shared what the join says of all its tables
 */
public record TableQuery(String name, TableOptions options, List<String> required, Shared shared) {
  /**
   * What applies to each table that has the column.
   *
   * @param mentioned names that may be fields of its columns
   * @param zone that of times without one; null for the default
   */
  public record Shared(
      List<Filter> filters,
      Map<String, Type> types,
      List<String> mentioned,
      @Nullable ZoneId zone,
      List<AddedColumn> added) {
    public static final Shared NONE = new Shared(List.of(), Map.of(), List.of(), null, List.of());
  }

  /** Returns the key's columns and the other required ones. */
  public List<String> named() {
    return Stream.concat(options.keys().stream(), required.stream()).toList();
  }

  public List<Filter> filters() {
    return Stream.concat(options.filters().stream(), shared.filters().stream()).toList();
  }

  /** Returns the filters that test a column against values, by which rows may stay unread. */
  public List<Filter> valueFilters() {
    return filters().stream().filter(filter -> filter.other() == null).toList();
  }

  /** Returns the columns to add, the table's own first. */
  public List<AddedColumn> added() {
    return Stream.concat(options.added().stream(), shared.added().stream()).toList();
  }

  /** Returns the column to add that has a name, or null. */
  public @Nullable AddedColumn addedAs(String column) {
    return added().stream()
        .filter(each -> ColumnNames.fold(each.name()).equals(ColumnNames.fold(column)))
        .findFirst()
        .orElse(null);
  }

  /** Returns the type that the user declared for a column of this name, or null. */
  public @Nullable Type declaredType(String column) {
    return Stream.concat(options.types().entrySet().stream(), shared.types().entrySet().stream())
        .filter(type -> ColumnNames.fold(type.getKey()).equals(ColumnNames.fold(column)))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }

  /** Returns the zone of its times that have none, or null for the default. */
  public @Nullable ZoneId zone() {
    ZoneId own = options.settings().get(Setting.TIME_ZONE, ZoneId.class);
    return own != null ? own : shared.zone();
  }

  /** Returns a column in the plain spelling, which typed files, folder names and feeds have. */
  public Operand operand(String column, Type type, Operand.Origin origin) {
    return new Operand(
        column,
        type,
        origin,
        options.text().nullTokens(),
        options.text().dateFormat(),
        requireNonNullElse(zone(), ZoneOffset.UTC));
  }

  /** Returns mentions of how the table is read, with those shared settings that it has taken. */
  List<String> mentions(TableScanner scanner) {
    return options
        .settings()
        .with(Setting.TIME_ZONE, zone())
        .withAll(Setting.ADD, scanner.added())
        .withAll(
            Setting.TYPES,
            scanner.columns().stream()
                .filter(
                    column -> column.isCast() && column.operand().origin() == Operand.Origin.STATED)
                .map(column -> column.operand().name() + "=" + TypeNames.of(column.reading()))
                .toList())
        .withAll(Setting.WHERE, scanner.filters().stream().map(Map.Entry::getValue).toList())
        .mentions();
  }

  /** Returns the query with another type for each that was declared. */
  public TableQuery withTypes(BiFunction<String, Type, Type> change) {
    List<Map.Entry<String, Type>> own = List.copyOf(changed(options.types(), change).entrySet());
    return new TableQuery(
        name,
        new TableOptions(options.name(), options.settings().withAll(Setting.TYPES, own)),
        required,
        new Shared(
            shared.filters(),
            changed(shared.types(), change),
            shared.mentioned(),
            shared.zone(),
            shared.added()));
  }

  private static Map<String, Type> changed(
      Map<String, Type> types, BiFunction<String, Type, Type> change) {
    Map<String, Type> others = new LinkedHashMap<>();
    types.forEach((column, type) -> others.put(column, change.apply(column, type)));
    return others;
  }
}
