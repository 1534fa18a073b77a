package dev.tagjoin;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.Connectors;
import dev.tagjoin.internal.connector.scan.AddedColumn;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.SnapshotChoice;
import dev.tagjoin.internal.connector.scan.TableName;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.describe.KeyFinder;
import dev.tagjoin.internal.describe.TableDescriber;
import dev.tagjoin.internal.hadoop.Errors;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.SettingsBuilder;
import dev.tagjoin.internal.run.PlanRunner;
import dev.tagjoin.internal.storage.Pipes;
import dev.tagjoin.internal.type.LocalNumbers;
import dev.tagjoin.internal.type.TypeNames;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.TextDialect;
import dev.tagjoin.result.KeySuggestion;
import dev.tagjoin.result.TableDescription;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The files of a table, in any {@link FileFormat}, and how to read them. Delimited text follows RFC
 * 4180. A column is a name, whatever its case and surrounding spaces, or a number from 1. The
 * setters change this object and return it. Once a join has taken it, a setter that would change it
 * throws; see {@link #copy}.
 */
public final class Table {
  private final TableName name;
  private final SettingsBuilder given;

  private Table(TableName name, SettingsBuilder given) {
    this.given = given;
    this.name = name;
  }

  /**
   * Returns the table in these files, folders or globs. Parts may order their columns differently.
   * One path may also be the folder of a Delta or an Iceberg table, or an Iceberg {@code
   * *.metadata.json}.
   */
  public static Table at(Path path, Path... more) {
    return new Table(TableName.of(List.copyOf(Lists.asList(path, more))), new SettingsBuilder());
  }

  /**
   * Returns the table {@code DB.TABLE} of an Iceberg catalog. The properties are Iceberg's own,
   * such as {@code type}, {@code uri} and {@code warehouse}. They stay in this process.
   */
  public static Table iceberg(String name, Map<String, String> catalog) {
    return named("iceberg:" + name, catalog);
  }

  /**
   * Returns the table that a connector knows as {@code SCHEME:NAME}, such as {@code iceberg:db.t}.
   * The properties tell that connector where to look. They stay in this process.
   */
  public static Table named(String name, Map<String, String> properties) {
    return new Table(TableName.parse(name, properties), new SettingsBuilder());
  }

  /**
   * Returns whether a text is a name for {@link #named}, and not a path. A name starts with the
   * scheme of a known connector and a colon, and no slash follows that.
   */
  public static boolean isName(String text) {
    return Connectors.isName(text);
  }

  /**
   * Returns the table in a stream. The run reads it to its end into a scratch file, and leaves it
   * open. A pipe needs only {@link #at}.
   */
  public static Table from(InputStream stream) {
    return at(Pipes.of(stream));
  }

  /**
   * Sets the key columns, in the place of any earlier ones. Names also tell which line is the
   * header.
   */
  public Table key(String... columns) {
    Arguments.require(
        Arrays.stream(columns).noneMatch(String::isBlank),
        "A key column needs a name or a number.");
    given.replace(Setting.ON, List.of(columns));
    return this;
  }

  /**
   * Makes the join fail if two rows have the same key. Null keys that match nothing may repeat. In
   * an interval or as-of join keys may repeat, and it fails if a row of the other side has two
   * partners here, or chooses a time that two rows share.
   */
  public Table unique() {
    given.flag(Setting.UNIQUE);
    return this;
  }

  /**
   * Sets the separator. By default it is whichever of comma, semicolon, tab and bar fits the
   * header.
   */
  public Table delimiter(char separator) {
    return delimiter(String.valueOf(separator));
  }

  /** Sets a separator of one or more characters, such as {@code ::}. */
  public Table delimiter(String separator) {
    given.once(Setting.DELIMITER, Arguments.delimiter(separator));
    return this;
  }

  /**
   * Sets the character that takes the meaning from a quote, separator, line break or itself after
   * it. Before anything else it is data, so {@code \N} stays as it is.
   */
  public Table escape(char character) {
    Arguments.require(
        character > ' ' && character < 0x7F,
        "%s takes a visible ASCII character, not %q.",
        Setting.ESCAPE,
        character);
    given.once(Setting.ESCAPE, character);
    return this;
  }

  /** Passes over, and counts, the lines that start with this text outside quotes. */
  public Table comment(String start) {
    Arguments.require(
        start.matches("[^\"\r\n][^\r\n]*"),
        Setting.COMMENT + " takes text of one line that does not start with a quote.");
    given.once(Setting.COMMENT, start);
    return this;
  }

  /** Says that spaces and tabs around a field, and so around its quotes, are not data. */
  public Table trimFields() {
    given.flag(Setting.TRIM_FIELDS);
    return this;
  }

  /** Gives a short row empty last fields. */
  public Table padRows() {
    given.flag(Setting.PAD_ROWS);
    return this;
  }

  /** Reads a row of separators alone as empty values. By default it is passed over, and counted. */
  public Table keepEmptyRows() {
    given.flag(Setting.KEEP_EMPTY_ROWS);
    return this;
  }

  /** Says that the first line is data. Columns are then numbers. */
  public Table noHeader() {
    given.flag(Setting.NO_HEADER);
    return this;
  }

  /** Says that quotes are plain text. */
  public Table noQuote() {
    given.flag(Setting.NO_QUOTE);
    return this;
  }

  /**
   * Adds a spelling of null, such as {@code \N}, for keys, filters, comparisons and typed results.
   * A bare empty field is then the empty string wherever it meets a typed one.
   */
  public Table nullToken(String token) {
    given.add(Setting.NULL, token);
    return this;
  }

  /** Sets the encoding. The default is UTF-8; files in any other are not split between tasks. */
  public Table encoding(Charset charset) {
    given.once(Setting.ENCODING, charset);
    return this;
  }

  /**
   * Sets the number of lines above the table in each file. By default the key's name finds the
   * header.
   */
  public Table skipRows(int lines) {
    given.once(Setting.SKIP_ROWS, (int) Arguments.atLeast(0, lines, Setting.SKIP_ROWS));
    return this;
  }

  /**
   * Sets the {@link DateTimeFormatter} pattern of date keys and as-of times. The default is
   * ISO-8601.
   */
  public Table dateFormat(String pattern) {
    given.once(Setting.DATE_FORMAT, pattern);
    return this;
  }

  /**
   * Sets how text spells numbers and the names of months, so that {@link Locale#GERMAN} reads
   * {@code -1.234,56} wherever text is read as a number. A misplaced group makes a bad row. The
   * values of {@link #where}, JSON's numbers, typed files and folder names keep the plain spelling.
   */
  public Table locale(Locale locale) {
    LocalNumbers.requireKnown(locale);
    given.once(Setting.LOCALE, locale.toLanguageTag());
    return this;
  }

  /**
   * Sets the zone of this table's times that have none. It wins over {@link
   * TableSettings#timeZone}. Such times of two tables in different zones meet as instants.
   */
  public Table timeZone(ZoneId id) {
    given.once(Setting.TIME_ZONE, id);
    return this;
  }

  /**
   * Adds a last column, which serves wherever the table's own do. The value is {@code 'text'} in
   * single quotes, {@code negate(COL)}, {@code coalesce(COL,COL...)}, or {@code year}, {@code
   * month}, {@code day} or {@code hour} of a column, which cut a time to that in the table's zone.
   * Nothing nests.
   */
  public Table add(String column, String value) {
    given.add(Setting.ADD, AddedColumn.parse(column, value, false));
    return this;
  }

  /** Reads text as that system writes it by default. Other settings of this table come first. */
  public Table dialect(TextDialect writer) {
    given.once(Setting.DIALECT, writer);
    return this;
  }

  /** Sets the format. By default the files' suffix tells, or else a binary format's first bytes. */
  public Table format(FileFormat choice) {
    given.once(Setting.FORMAT, choice);
    return this;
  }

  /**
   * Keeps only the rows that pass a test such as {@code qty>=10}: a column, one of {@code = != < <=
   * > >=}, and a value; or {@code is null}, {@code is not null}, {@code in (a, b)} or {@code not in
   * (a, b)}. The value is read in the column's type. Against text, a number or a time compares by
   * value unless it stands in quotes. {@code paid<column(due)} compares two columns of the table.
   * Several tests must all hold. Folders and row groups that they rule out are not read.
   */
  public Table where(String test) {
    given.add(Setting.WHERE, Filter.parse(test, false));
    return this;
  }

  /**
   * Reads a column as {@code string}, {@code bytes}, {@code boolean}, {@code int}, {@code long},
   * {@code float}, {@code double}, {@code decimal(P,S)}, {@code date}, {@code timestamp}, {@code
   * instant} or {@code uuid}. A value that the type cannot hold exactly makes a bad row.
   */
  public Table columnType(String column, String type) {
    given.put(Setting.TYPES, column, TypeNames.parse(type), "types");
    return this;
  }

  /**
   * Gives each column of delimited text the type from which all its values read back unchanged, if
   * there is one. That takes a further pass over the table.
   */
  public Table inferTypes() {
    given.flag(Setting.INFER_TYPES);
    return this;
  }

  /** Reads this Delta version or Iceberg snapshot, with the columns that it had. */
  public Table snapshot(long id) {
    given.once(Setting.SNAPSHOT, new SnapshotChoice.Id(id));
    return this;
  }

  /** Reads a Delta or an Iceberg table as it was at this time. */
  public Table snapshot(Instant time) {
    given.once(Setting.SNAPSHOT, new SnapshotChoice.AsOf(time));
    return this;
  }

  /**
   * Reads the snapshot that an Iceberg tag or branch points to. A tag has the columns that its
   * snapshot had, and a branch the table's of today.
   */
  public Table snapshot(String tagOrBranch) {
    given.once(Setting.SNAPSHOT, new SnapshotChoice.Named(tagOrBranch));
    return this;
  }

  /** Lets parts lack columns, which are then null. */
  public Table unionByName() {
    given.flag(Setting.UNION_BY_NAME);
    return this;
  }

  /**
   * Gives delimited text a last column for each level of {@code column=value} folders, as other
   * formats always have.
   */
  public Table partitions() {
    given.flag(Setting.PARTITIONS);
    return this;
  }

  /** Returns a table with the same files and settings, any of which may be set anew. */
  public Table copy() {
    return new Table(name, given.copy());
  }

  /** Returns whether the table has states of which {@link #snapshot(long)} can choose one. */
  public boolean hasSnapshots(Configuration conf) {
    try {
      return Connectors.hasSnapshots(name, RunContext.alone(conf));
    } catch (IOException e) {
      throw Errors.toJoinException(e);
    }
  }

  /** Looks at the table's files, and tells its format, size, columns and first rows. */
  public TableDescription describe(Configuration conf) {
    return new PlanRunner(LogicalPlan.ofSample(new Node.Scan("the input", options())), conf)
        .sample((plan, tables, run) -> TableDescriber.describe(tables.get(0), run));
  }

  /**
   * Suggests keys by which this table could be joined with another, the likeliest first. It reads a
   * sample of each.
   */
  public List<KeySuggestion> suggestKeys(Table right, Configuration conf) {
    LogicalPlan both =
        LogicalPlan.ofSample(
            new Node.Scan("left", options()), new Node.Scan("right", right.options()));
    return new PlanRunner(both, conf)
        .sample((plan, tables, run) -> KeyFinder.suggest(tables.get(0), tables.get(1), run.conf()));
  }

  /** Called by a join that takes this table. */
  void freeze() {
    given.freeze("a Table");
  }

  boolean isUnique() {
    return given.peek().has(Setting.UNIQUE);
  }

  TableOptions options() {
    TableOptions options = new TableOptions(name, given.build());
    Character escape = options.text().escape();
    Arguments.require(
        escape == null || requireNonNullElse(options.text().delimiter(), ",;|").indexOf(escape) < 0,
        "%s cannot be part of the separator. Name that with %s.",
        Setting.ESCAPE,
        Setting.DELIMITER);
    return options;
  }
}
