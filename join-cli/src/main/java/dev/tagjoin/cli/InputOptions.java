package dev.tagjoin.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.tagjoin.FrontEnd;
import dev.tagjoin.Table;
import dev.tagjoin.TableSettings;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.TextDialect;
import dev.tagjoin.result.InvalidJoinException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options that describe an input: once for all inputs, and once for each side, which wins. */
final class InputOptions {
  private static final List<String> PREFIXES = List.of("--", "--left-", "--right-");

  private final CommandSpec call;
  private final CommandSpec step;
  private final List<String> laterInputs;
  private final Configuration conf;

  /** {@code step} has the options for the right side, and {@code call} all others. */
  InputOptions(CommandSpec call, CommandSpec step, Configuration conf) {
    this(call, step, List.of(), conf);
  }

  private InputOptions(
      CommandSpec call, CommandSpec step, List<String> laterInputs, Configuration conf) {
    this.conf = conf;
    this.call = call;
    this.step = step;
    this.laterInputs = laterInputs;
  }

  /** The options of one step of a chain, which has these inputs after its {@code --then}s. */
  InputOptions inChain(CommandSpec ownStep, List<String> later) {
    return new InputOptions(call, ownStep, later, conf);
  }

  /** The options, to be mixed into a command. */
  static CommandSpec declare() {
    CommandSpec options = CommandSpec.create();
    for (String prefix : PREFIXES) {
      Stream.concat(ofAnyFormat(prefix), ofText(prefix))
          .forEach(option -> options.addOption(option.hidden(!prefix.equals("--")).build()));
    }
    return options
        .addOption(
            option(
                    "--catalog",
                    "NAME=VALUE",
                    "A property of the catalog of iceberg:DB.TABLE, for all inputs and -o. Repeatable.")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .build())
        .addOption(
            option(
                    "--catalog-file",
                    "FILE",
                    "Such properties, one a line. It keeps secrets off the command line.")
                .type(String.class)
                .build());
  }

  private static Stream<OptionSpec.Builder> ofAnyFormat(String prefix) {
    return Stream.of(
        option(
                prefix + "delimiter",
                "TEXT",
                "The separator, such as ; or :: or tab or \\u0001. By default the first"
                    + " rows tell.")
            .type(String.class)
            .converters(new Converters.ToDelimiter()),
        option(
                prefix + "format",
                "NAME",
                "csv, jsonl, parquet, orc or avro. By default the files tell.")
            .type(FileFormat.class),
        option(
                prefix + "where",
                "TEST",
                "Keep rows by 'COL>=VALUE', 'COL<column(COL)', 'COL is [not] null' or 'COL [not] in"
                    + " (A, B)', in each input that has the column. Repeatable.")
            .type(List.class)
            .auxiliaryTypes(String.class),
        option(
                prefix + "add",
                "NAME=VALUE",
                "Add a column: 'text', negate(COL), coalesce(COL,COL...), or year, month, day or"
                    + " hour of a column. Repeatable.")
            .type(List.class)
            .auxiliaryTypes(String.class),
        option(
                prefix + "time-zone",
                "ZONE",
                "The zone of times without one, where they meet times with one (UTC).")
            .type(ZoneId.class)
            .converters(new Converters.ToZone()),
        option(
                prefix + "types",
                "COL=TYPE,...",
                "Read these columns as string, bytes, boolean, int, long, float, double,"
                    + " decimal(P,S), date, timestamp, instant or uuid; a number as epoch-days,"
                    + " epoch-s, epoch-ms, epoch-us or epoch-ns; Base64 as base64-decimal(P,S).")
            .type(List.class)
            .auxiliaryTypes(String.class),
        option(
                prefix + "infer-types",
                "",
                "Type the text columns whose values all read back unchanged.")
            .type(Boolean.class),
        option(
                prefix + "snapshot",
                "ID|TIME|NAME",
                "A Delta version, an Iceberg snapshot, tag or branch, or the state at a time.")
            .type(String.class),
        option(prefix + "union-by-name", "", "Parts may lack columns, which are then null.")
            .type(Boolean.class),
        option(prefix + "partitions", "", "Give text a column for each level of col=value folders.")
            .type(Boolean.class));
  }

  private static Stream<OptionSpec.Builder> ofText(String prefix) {
    return Stream.of(
        option(prefix + "dialect", "NAME", "Text as spark, hive or mysql writes it by default.")
            .type(TextDialect.class),
        option(prefix + "no-header", "", "The first line is data; columns are numbers.")
            .type(Boolean.class),
        option(prefix + "no-quote", "", "Quotes are plain text.").type(Boolean.class),
        option(prefix + "escape", "C", "C makes the quote, separator or line break after it data.")
            .type(Character.class),
        option(prefix + "comment", "TEXT", "Pass over lines that start with this.")
            .type(String.class),
        option(prefix + "trim-fields", "", "Spaces around fields and their quotes are not data.")
            .type(Boolean.class),
        option(prefix + "pad-rows", "", "Give short rows empty last fields.").type(Boolean.class),
        option(
                prefix + "keep-empty-rows",
                "",
                "A row of separators alone is a row of empty values.")
            .type(Boolean.class),
        option(
                prefix + "null",
                "TOKEN",
                "This spells null in keys, filters and typed text. Repeatable.")
            .type(List.class)
            .auxiliaryTypes(String.class),
        option(prefix + "encoding", "NAME", "The encoding (UTF-8).")
            .type(Charset.class)
            .converters(new Converters.ToCharset()),
        option(prefix + "skip-rows", "N", "The lines above the table in each file.")
            .type(Integer.class),
        option(
                prefix + "locale",
                "TAG",
                "How numbers and month names are spelled: de reads -1.234,56.")
            .type(Locale.class)
            .converters(new Converters.ToLocale()),
        option(
                prefix + "date-format",
                "PATTERN",
                "How dates are spelled, such as dd/MM/yyyy (ISO-8601).")
            .type(String.class));
  }

  private static OptionSpec.Builder option(String name, String label, String description) {
    return OptionSpec.builder(name)
        .paramLabel(label)
        .description(description)
        .arity(label.isEmpty() ? "0" : "1");
  }

  /** An input with the options of its side. */
  Table table(String input, boolean left) {
    String side = left ? "--left-" : "--right-";
    Table table =
        LakeArguments.isOfCatalog(input)
            ? Table.iceberg(LakeArguments.nameIn(input), catalog())
            : Converters.table(input);
    value(side, "snapshot", String.class)
        .filter(given -> takesSnapshot(input, side))
        .ifPresent(given -> LakeArguments.snapshot(table, given, zone(side)));
    value(side, "delimiter", String.class).ifPresent(table::delimiter);
    value(side, "escape", Character.class).ifPresent(table::escape);
    value(side, "comment", String.class).ifPresent(table::comment);
    value(side, "trim-fields", Boolean.class).ifPresent(set -> table.trimFields());
    value(side, "pad-rows", Boolean.class).ifPresent(set -> table.padRows());
    value(side, "keep-empty-rows", Boolean.class).ifPresent(set -> table.keepEmptyRows());
    value(side, "no-header", Boolean.class).ifPresent(set -> table.noHeader());
    value(side, "no-quote", Boolean.class).ifPresent(set -> table.noQuote());
    value(side, "format", FileFormat.class).ifPresent(table::format);
    value(side, "dialect", TextDialect.class).ifPresent(table::dialect);
    value(side, "union-by-name", Boolean.class).ifPresent(set -> table.unionByName());
    value(side, "partitions", Boolean.class).ifPresent(set -> table.partitions());
    value(side, "encoding", Charset.class).ifPresent(table::encoding);
    value(side, "skip-rows", Integer.class).ifPresent(table::skipRows);
    value(side, "date-format", String.class).ifPresent(table::dateFormat);
    value(side, "locale", Locale.class).ifPresent(table::locale);
    Optional.ofNullable(find(side + "time-zone").<ZoneId>getValue()).ifPresent(table::timeZone);
    add(side + "add", table::add);
    find("--null").originalStringValues().forEach(table::nullToken);
    find(side + "null").originalStringValues().forEach(table::nullToken);
    find(side + "where").originalStringValues().forEach(table::where);
    value(side, "infer-types", Boolean.class).ifPresent(set -> table.inferTypes());
    declare(side + "types", table::columnType);
    return table;
  }

  // Without a side it serves the lake tables. If there is none, the table refuses it.
  private boolean takesSnapshot(String input, String side) {
    return find(side + "snapshot").getValue() != null
        || LakeArguments.isLakeTable(input, conf)
        || Stream.concat(
                call.positionalParameters().stream()
                    .flatMap(inputs -> inputs.originalStringValues().stream()),
                laterInputs.stream())
            .noneMatch(other -> LakeArguments.isLakeTable(other, conf));
  }

  private ZoneId zone(String side) {
    return value(side, "time-zone", ZoneId.class).orElse(ZoneOffset.UTC);
  }

  /** The properties of the catalog of all {@code iceberg:} tables. */
  Map<String, String> catalog() {
    return LakeArguments.catalog(call);
  }

  /** An input outside a join, which also gets the options that a join would share. */
  Table alone(String input, boolean left) {
    Table table = table(input, left);
    find("--where").originalStringValues().forEach(table::where);
    declare("--types", table::columnType);
    add("--add", table::add);
    value(left ? "--left-" : "--right-", "time-zone", ZoneId.class).ifPresent(table::timeZone);
    return table;
  }

  /** Applies the options that serve whichever inputs have their column. */
  void applyShared(TableSettings<?> join) {
    find("--where").originalStringValues().forEach(join::where);
    declare("--types", join::columnType);
    add("--add", join::add);
    Optional.ofNullable(find("--time-zone").<ZoneId>getValue()).ifPresent(join::timeZone);
  }

  private void add(String option, BiConsumer<String, String> setter) {
    Flags.eachPair(option, "NAME=VALUE", find(option).originalStringValues(), setter);
  }

  private void declare(String option, BiConsumer<String, String> setter) {
    for (String list : find(option).originalStringValues()) {
      // The comma of decimal(9,2) parts nothing.
      for (String pair : Splitter.onPattern(",(?![\\d\\s]*\\))").split(list)) {
        int equals = pair.lastIndexOf('=');
        if (equals < 1) {
          throw new InvalidJoinException(
              option
                  + " takes COL=TYPE, as in price=decimal(9,2), not "
                  + FrontEnd.quoted(pair)
                  + ".");
        }
        setter.accept(pair.substring(0, equals), pair.substring(equals + 1));
      }
    }
  }

  private OptionSpec find(String name) {
    return requireNonNull((name.startsWith("--right-") ? step : call).optionsMap().get(name));
  }

  private <T> Optional<T> value(String side, String name, Class<T> type) {
    Object own = find(side + name).getValue();
    return Optional.ofNullable(type.cast(own != null ? own : find("--" + name).getValue()));
  }
}
