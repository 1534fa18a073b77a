package dev.tagjoin.internal.message;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something that a user can set, with the library's words for it. Builders keep their values by it
 * in {@link Settings}. In a message it stands as a mention between control characters, which {@link
 * Display#plain} keeps users' text from forging, until {@link #spell} puts a front end's words in
 * its place.
 */
public enum Setting {
  // From here to MANY_TO_MANY, a report lists those that were given.
  // Reading tables
  FORMAT("format(%S)"),
  SNAPSHOT("snapshot(%s)"),
  DELIMITER("delimiter('%s')"),
  NO_HEADER("noHeader()"),
  NO_QUOTE("noQuote()"),
  ESCAPE("escape('%s')"),
  COMMENT("comment(\"%s\")"),
  TRIM_FIELDS("trimFields()"),
  PAD_ROWS("padRows()"),
  KEEP_EMPTY_ROWS("keepEmptyRows()"),
  SKIP_ROWS("skipRows(%s)"),
  ENCODING("encoding(Charset.forName(\"%s\"))"),
  DATE_FORMAT("dateFormat(\"%s\")"),
  DIALECT("dialect(%S)"),
  UNION_BY_NAME("unionByName()"),
  PARTITIONS("partitions()"),
  INFER_TYPES("inferTypes()"),
  LOCALE("locale(Locale.forLanguageTag(\"%s\"))"),
  ADD("add(%s)"),
  TIME_ZONE("timeZone(ZoneId.of(\"%s\"))"),
  TYPES("columnType(%s)"),
  NULL("nullToken(\"%s\")"),
  WHERE("where(\"%s\")"),
  // The result
  COMPARE("compare()"),
  CHANGED_ONLY("changedOnly()"),
  PAIR("pair(%s)"),
  IGNORE("ignore(\"%s\")"),
  WITHIN("within(%s)"),
  TRIM_VALUES("trimValues()"),
  IGNORE_VALUE_CASE("ignoreValueCase()"),
  MAX_DIFFERENCES("maxDifferences(%s)"),
  ORDER_BY("orderChangesBy(\"%s\")"),
  DELETE_WHERE("deleteWhere(\"%s\")"),
  KEEP_ON_NULL("keepOnNull()"),
  FEED("feed(Feed.%S)"),
  ORDER_BY_INPUT("orderChangesByInput()"),
  CREATE("create()"),
  AT("at(\"%s\")"),
  VALID("valid(%s)"),
  OPEN_END("openEnd(\"%s\")"),
  KEEP_MISSING("keepMissing()"),
  TRACK("track(\"%s\")"),
  MERGE("merge()"),
  INDICATOR("indicator()"),
  SELECT("select(\"%s\")"),
  RENAME("rename(%s)"),
  OUTPUT_FORMAT("TableSink.format(%S)"),
  COMPRESS("compress(\"%s\")"),
  TIME_UNIT("timeUnit(%s)"),
  PARTITION_BY("partitionBy(\"%s\")"),
  BUCKET_BY("bucketBy(%s)"),
  MERGE_SCHEMA("TableSink.mergeSchema()"),
  SPREADSHEET("spreadsheet()"),
  OUTPUT_HEADER("header(true)"),
  NO_OUTPUT_HEADER("header(false)"),
  // Matching
  AS_OF("asOf(%s)"),
  BETWEEN("between(%s)"),
  OVERLAPS("overlaps(%s)"),
  IF("onlyIf(\"%s\")"),
  NEAR("near(%s)"),
  KEY_TYPES("keyTypes(%S)"),
  TRIM("trim()"),
  IGNORE_CASE("ignoreCase()"),
  NORMALIZE("normalize()"),
  KEEP_KEYS("keepKeys()"),
  SUFFIX("suffix(\"%s\")"),
  NULLS_MATCH("nullsMatch()"),
  DIRECTION("Direction.%S"),
  TOLERANCE("tolerance(%s)"),
  STRICT("strict()"),
  CLOSED("closed(%S)"),
  OPEN_ENDS("openEnds()"),
  MANY_TO_MANY("manyToMany()"),
  // The join's shape
  TYPE("JoinType.%S"),
  THEN("then(%s)"),
  ON("key(%s)"),
  ELSE("orElse()"),
  SEARCH("search(%s)"),
  // Places
  CATALOG("Table.iceberg(name, catalog)"),
  ICEBERG("TableSink.iceberg(%s)"),
  DELTA("TableSink.delta(%s)"),
  WRITE_MODE("writeMode(%s)"),
  OVERWRITE("overwrite()"),
  OVERWRITE_PARTITIONS("overwritePartitions()"),
  OVERWRITE_WHERE("overwriteWhere(\"%s\")"),
  OVERWRITE_ALL("overwriteAll()"),
  APPEND("append()"),
  // Checks
  UNIQUE("unique()"),
  MAX_UNMATCHED("maxUnmatched(%s)"),
  MAX_OUTPUT_ROWS("maxOutputRows(%s)"),
  SKIP_BAD_ROWS("skipBadRows()"),
  MAX_BAD_ROWS("skipBadRows(%s)"),
  REJECTS("rejects(%s)"),
  UNMATCHED("unmatched(%s)"),
  REPORT("report(%s)"),
  // Tuning
  STRATEGY("strategy(%S)"),
  PRIMARY("primary(%s)"),
  BLOOM("bloom(%S)"),
  SKEW("skew(%S)"),
  HOT_KEY("hotKey(%s)"),
  REDUCERS("reducers(%s)"),
  SPLIT_SIZE("splitSize(%s)"),
  MEMORY("memory(%s)"),
  TMP_DIR("tmpDir(%s)"),
  HEAP("-Xmx%s"),
  VERBOSE("the level INFO");

  private static final char EDGE = '\u0002';
  private static final char GAP = '\u001f';

  private final String call;

  Setting(String call) {
    this.call = call;
  }

  /** A front end's words; null keeps the library's. */
  public interface Speller {
    @Nullable String spell(String setting, String side, String value);
  }

  /** The name of the library's setter. */
  public String method() {
    return call.replaceFirst("\\(.*", "").replace("TableSink.", "");
  }

  /** Whether it bears on the rows, and holds nothing secret. */
  boolean isReported() {
    return compareTo(MANY_TO_MANY) <= 0;
  }

  /** A mention of the setting with a value. */
  public String to(Object value) {
    return on("", value);
  }

  /** A mention of the setting for the left or the right input alone. The value may be empty. */
  public String on(String side, Object value) {
    return EDGE + name() + GAP + side + GAP + Display.plain(value.toString()) + EDGE;
  }

  /** A mention of the setting. */
  @Override
  public String toString() {
    return to("");
  }

  /** Puts words in the place of a text's mentions. */
  public static String spell(String text, Speller speller) {
    return Syntax.PATTERN
        .matcher(text)
        .replaceAll(
            mention -> {
              Setting setting = valueOf(mention.group(1));
              String side = mention.group(2);
              String words =
                  speller.spell(Display.name(setting).replace('_', '-'), side, mention.group(3));
              return java.util.regex.Matcher.quoteReplacement(
                  words != null ? words : setting.asCall(side, mention.group(3)));
            });
  }

  /** The text with the library's words. */
  public static String spell(String text) {
    return spell(text, (setting, side, value) -> null);
  }

  private String asCall(String side, String value) {
    String arguments = this == PARTITION_BY ? value.replace(",", "\", \"") : value;
    return (value.isEmpty()
            ? call.replaceFirst("\\(.*%.*\\)", "(...)")
            : String.format(Locale.ROOT, call, arguments))
        + (side.isEmpty() ? "" : " on the " + side + " table");
  }

  private static final class Syntax {
    static final Pattern PATTERN =
        Pattern.compile(
            EDGE
                + Arrays.stream(values())
                    .map(Setting::name)
                    .collect(Collectors.joining("|", "(", ")"))
                + GAP
                + "(\\w*)"
                + GAP
                + "([^"
                + EDGE
                + "]*)"
                + EDGE);
  }
}
