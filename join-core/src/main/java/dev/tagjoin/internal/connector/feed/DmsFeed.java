package dev.tagjoin.internal.connector.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Ordering;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.FeedMarks;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.scan.TableContents;
import dev.tagjoin.internal.connector.scan.TableInspector;
import dev.tagjoin.internal.connector.scan.TablePart;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Gap;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Opens the files that AWS DMS writes for one table: a full load, and changes that have an Op. */
final class DmsFeed {
  private static final String OP = "Op";
  private static final String INSERT = "I";
  private static final Set<String> OPS = Set.of(INSERT, "U", "D");

  private DmsFeed() {}

  static InputTable open(TableQuery query, TableContents stored, Feeds.Goal goal, RunContext run)
      throws IOException {
    boolean hasNames = stored.typing() != Typing.NONE || query.options().text().header();
    TableContents contents = hasNames ? stored : withNames(query, stored, goal);
    List<String> names = contents.schema().names();
    int op =
        names.contains(OP) || goal.twinOf(OP) != null
            ? names.indexOf(OP)
            : IntStream.range(0, names.size())
                .filter(column -> OP.equalsIgnoreCase(names.get(column).strip()))
                .findFirst()
                .orElse(-1);
    // A change's file is named by its time, and so would come before those of the full load.
    List<TablePart> parts =
        Ordering.natural()
            .<TablePart>onResultOf(part -> op >= 0 && part.position(op) >= 0 && !isOfLoad(part))
            .sortedCopy(contents.listing().parts());
    refuseRenamedOp(parts, op, run);
    parts.replaceAll(
        part -> op < 0 || has(part, op) ? part : part.withConstant(op, INSERT.getBytes(UTF_8)));
    TableContents ordered = contents.with(contents.schema(), contents.listing().with(parts));
    List<Integer> ofRows =
        IntStream.range(0, contents.shown()).filter(column -> column != op).boxed().toList();

    if (!parts.isEmpty() && !goal.toleratesLacking()) {
      ofRows.forEach(
          column -> requireIn(parts.get(parts.size() - 1), column, names.get(column), goal));
    }
    boolean hasGaps = goal.mayGrow() && parts.stream().anyMatch(part -> lacksAny(part, ofRows));
    Filter deletes =
        op < 0
            ? null
            : new Filter(
                Integer.toString(op + 1),
                Filter.Operator.EQUAL,
                List.of(new Filter.Literal("D", true)),
                false,
                Setting.FEED);
    return new TableInspector(query, hasGaps ? withGaps(ordered, ofRows) : ordered)
        .inspect(run)
        .asFeed(new FeedMarks(deletes, OPS, -1, -1, hasGaps ? names.size() : -1, false));
  }

  private static boolean has(TablePart part, int column) {
    return part.position(column) >= 0 || part.constants().containsKey(column);
  }

  private static boolean lacksAny(TablePart part, List<Integer> columns) {
    return !columns.stream().allMatch(column -> has(part, column));
  }

  /** Refuses a column of the table that the source has dropped, since changes would clear it. */
  private static void requireIn(TablePart last, int column, String name, Feeds.Goal goal) {
    Arguments.require(
        has(last, column) || goal.twinOf(name) == null,
        "The last file of the changes lacks the table's column %q. To keep the old values there,"
            + " use %s.",
        name,
        Setting.MERGE_SCHEMA);
  }

  /** Refuses changes whose Op has another name, since their deletes would be applied as rows. */
  private static void refuseRenamedOp(List<TablePart> parts, int op, RunContext run)
      throws IOException {
    for (TablePart part : parts) {
      if ((op < 0 || !has(part, op)) && !isOfLoad(part) && startsWithOp(part, run)) {
        throw Arguments.invalid(
            "A file of the changes has no column %q, but %q looks like it. Rename it, or read them"
                + " without %s and name their deletes with %s.",
            OP, part.stored().schema().names().get(0), Setting.FEED, Setting.DELETE_WHERE);
      }
    }
  }

  /** Adds a hidden column that says, for the rows of each file, which columns the file lacks. */
  private static TableContents withGaps(TableContents contents, List<Integer> ofRows) {
    int width = contents.schema().size();
    List<TablePart> parts = new ArrayList<>();
    for (TablePart part : contents.listing().parts()) {
      List<Integer> positions = new ArrayList<>();
      byte[] gaps = new byte[width];
      for (int column = 0; column < width; column++) {
        positions.add(part.position(column));
        gaps[column] = has(part, column) ? 0 : Gap.LACKING.code();
      }
      positions.add(-1);
      TablePart wider = new TablePart(part.stored(), positions, part.constants());
      parts.add(lacksAny(part, ofRows) ? wider.withConstant(width, gaps) : wider);
    }
    List<Column> columns = new ArrayList<>(contents.schema().columns());
    columns.add(new Column("file's gaps", Type.of(Type.Kind.BINARY), true));
    return new TableContents(
        contents.format(),
        contents.typing(),
        new TableSchema(columns),
        contents.shown(),
        contents.listing().with(parts),
        contents.partitionTypes(),
        contents.conflicts(),
        contents.notes(),
        contents.snapshot());
  }

  private static boolean isOfLoad(TablePart part) {
    return part.stored() instanceof TableFile file
        && file.file().path().getName().startsWith("LOAD");
  }

  /** Gives text without a header the table's columns, and an Op where it has one more field. */
  private static TableContents withNames(TableQuery query, TableContents stored, Feeds.Goal goal)
      throws IOException {
    List<String> names =
        goal.columns().stream().filter(name -> query.addedAs(name) == null).toList();
    Arguments.require(
        !goal.table().isEmpty() || goal.table().snapshot() != null,
        "Changes without a header take their columns from the table, which has none yet. Create it"
            + " with a header, or let DMS write one with AddColumnName.");
    List<TablePart> parts = new ArrayList<>();
    for (TablePart part : stored.listing().parts()) {
      int shift = part.stored().schema().size() - names.size();
      // A file that is as wide as the table and has an Op is from before the table got a column.
      if (shift != 1 && (shift != 0 || startsWithOp(part, goal.table().run()))) {
        throw ((TableFile) part.stored())
            .file()
            .damaged(
                Message.of(
                    "its rows have %s, but Op and the table's columns are %s. If DMS adds a"
                        + " timestamp, or the columns have changed, let it write a header with"
                        + " AddColumnName.",
                    Display.count(part.stored().schema().size(), "field"), names.size() + 1),
                null);
      }
      List<Integer> positions = new ArrayList<>();
      IntStream.range(0, names.size()).forEach(column -> positions.add(column + shift));
      positions.add(shift - 1);
      parts.add(new TablePart(part.stored(), positions, Map.of()));
    }
    return new TableContents(
        stored.format(),
        Typing.NONE,
        new TableSchema(Stream.concat(names.stream(), Stream.of(OP)).map(Column::text).toList()),
        names.size(),
        stored.listing().with(parts),
        Map.of(),
        Map.of(),
        List.of(),
        null);
  }

  /** Returns whether a file has rows, and all of them start with an Op that it could have. */
  private static boolean startsWithOp(TablePart part, RunContext run) throws IOException {
    Set<String> ops = isOfLoad(part) ? Set.of(INSERT) : OPS;
    Set<String> seen = new HashSet<>();
    Scan first = new Scan(List.of(0), Scan.RangeTest.ANY);
    for (Chunk whole : part.stored().chunks(Long.MAX_VALUE)) {
      try (BatchReader rows = part.stored().read(whole, first, run.conf())) {
        rows.visitCells(
            (column, cell) -> {
              seen.add(cell == null ? "" : cell.text());
              return ops.containsAll(seen);
            });
      }
    }
    return part.stored().schema().type(0).isText() && !seen.isEmpty() && ops.containsAll(seen);
  }
}
