package dev.tagjoin.internal.connector.feed;

import static dev.tagjoin.testing.Scans.CONF;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.reflect.Reflection;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.scan.StoredPart;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.context.WrongGuess;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Encodings;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Scans;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Events that are read in runs give what they give one by one: rows, faults and counts. */
class AlikeEventsTest extends InWorkspace {
  private static final int LINES = 1500;
  private static final List<FeedColumn> COLUMNS =
      List.of(
          new FeedColumn("k", Type.LONG),
          new FeedColumn("n", Type.LONG, Type.LONG, false, Set.of(ValueKind.WHOLE)),
          new FeedColumn("note", Type.STRING),
          new FeedColumn("price", Type.decimal(9, 2).labelled(Encodings.BASE64_DECIMAL)),
          new FeedColumn("ratio", Type.DOUBLE),
          new FeedColumn("flag", Type.BOOLEAN),
          new FeedColumn("__op", Type.STRING));
  private static final Filter ONE_TABLE =
      new Filter(
          "source.table",
          Filter.Operator.EQUAL,
          List.of(new Filter.Literal("t", true)),
          false,
          Setting.WHERE);

  private final Random random = new Random(Long.getLong("seed", 0));
  private int files;

  // This counts the lines that the last reader has taken one by one.
  private int singles;

  private StoredPart part(String lines) throws IOException {
    String name = ++files + ".jsonl";
    return Scans.inspect(Peer.JSONL, work.file(name, ("{\"k\":1}\n" + lines).getBytes(UTF_8)))
        .get(0);
  }

  private static EventLayout layout(List<Filter> filters, FeedCensus guess) {
    return new EventLayout(
        COLUMNS,
        List.copyOf(Lists.transform(COLUMNS, own -> Operand.of(own.name(), own.type()))),
        List.of(0),
        false,
        List.of("source.ts_ms", "source.table"),
        filters,
        LogPosition.POSTGRESQL,
        guess,
        true,
        Map.of());
  }

  private static List<Integer> all(EventLayout layout) {
    return IntStream.range(0, layout.schema().size()).boxed().toList();
  }

  @ParameterizedTest
  @EnumSource
  void runsGiveTheSameAsSingleEvents(DrawnFeed.Form form) throws IOException {
    for (int round = 0; round < 18; round++) {
      StoredPart part = part(new DrawnFeed(random, form, 20 << round % 6).lines(LINES));
      EventLayout layout = layout(round % 2 == 0 ? List.of(ONE_TABLE) : List.of(), null);
      List<Integer> columns = all(layout).stream().filter(any -> random.nextInt(5) > 0).toList();

      List<String> expected = read(part, layout, columns, false);

      assertThat(read(part, layout, columns, true)).containsExactlyElementsOf(expected);
    }
  }

  @ParameterizedTest
  @EnumSource
  void mostEventsOfASoundFeedAreReadInRuns(DrawnFeed.Form form) throws IOException {
    String lines = new DrawnFeed(random, form, Integer.MAX_VALUE).lines(20 * LINES);
    StoredPart part = part(lines.replaceAll("(?m)^.*op\": ?\"[rm]\".*\n", ""));
    EventLayout layout = layout(List.of(), null);

    List<String> rows = read(part, layout, all(layout), true);

    assertThat(singles).isLessThan(rows.size() / 5);
    assertThat(rows).isEqualTo(read(part, layout, all(layout), false));
  }

  @ParameterizedTest
  @EnumSource(names = {"BARE", "FLAT"})
  void anEventThatIsUnlikeTheGuessIsNoticedWithinARun(DrawnFeed.Form form) throws IOException {
    FeedCensus guess = new FeedCensus();
    boolean isFlat = form == DrawnFeed.Form.FLAT;
    guess.tables.add(List.of(isFlat ? "" : "d", "", "t"));
    guess.schemas.add(Map.of());
    for (String name :
        "k n note price ratio flag __op __table __lsn __source_ts_ms".split(" ", -1)) {
      guess.columns.put(name, new FeedCensus.Seen());
    }
    EventLayout layout = layout(List.of(), guess);
    String event =
        isFlat
            ? "{'k':1,'n':2,'__op':'u','__table':'t','__lsn':3}\n"
            : "{'after':{'k':1,'n':2},'source':{'db':'d','table':'t','lsn':3},'op':'u'}\n";
    String alike = event.repeat(100);

    for (String odd :
        List.of(
            event,
            event.replace("'n':2", "'n':2.5"),
            event.replace("'n':2", "'n':'2'"),
            event.replace("'n':2", "'m':2"),
            event.replace(":'t'", ":'s'"))) {
      // The guessed column is not among the wanted ones, and must be checked all the same.
      List<String> read =
          read(part((alike + odd + alike).replace('\'', '"')), layout, List.of(0), true);

      assertThat(read.contains("wrong guess")).as(odd).isEqualTo(!odd.equals(event));
      assertThat(singles).isLessThan(10);
    }
  }

  @Test
  void anEventIsDecodedByItsOwnSchema() throws IOException {
    String event =
        """
        {"schema":{"type":"struct","fields":[{"type":"struct","field":"after","fields":[\
        {"field":"n","type":"%s"}]}]},"payload":{"after":{"k":1,"n":%d},"source":{"lsn":3},"op":"u"}}
        """;
    String narrow = event.formatted("int16", 1).repeat(50);
    String wide = event.formatted("int32", 40_000).repeat(50);
    StoredPart part = part(narrow + wide + event.formatted("int16", 40_000) + narrow);

    List<String> read = read(part, layout(List.of(), null), List.of(0, 1), true);

    assertThat(read).filteredOn(row -> row.contains("in 'n'")).hasSize(1);
  }

  @Test
  void eventsOfManyTablesAndLongOnesAreReadAlike() throws IOException {
    StringBuilder lines = new StringBuilder();
    for (int line = 0; line < 4 * LINES; line++) {
      lines.append(
          """
          {"after":{"k":%d,"note":"%s"},"source":{"table":"t%s","lsn":%1$d},"op":"u"}
          """
              .formatted(
                  line,
                  "x".repeat(line / 500 == 2 ? random.nextInt(30_000) : 3),
                  line % 2 == 0 ? "" : random.nextInt(50)));
    }
    StoredPart part = part(lines.toString());
    EventLayout layout = layout(List.of(ONE_TABLE), null);

    assertThat(read(part, layout, List.of(0, 2), true))
        .contains("RULED_OUT " + 2 * LINES)
        .isEqualTo(read(part, layout, List.of(0, 2), false));
  }

  private List<String> read(
      StoredPart part, EventLayout layout, List<Integer> columns, boolean readsRuns)
      throws IOException {
    singles = 0;
    List<String> seen = new ArrayList<>();
    StoredPart events = new EventPart(watched(part, readsRuns), layout, layout.schema());
    for (Chunk chunk : part.chunks(Long.MAX_VALUE)) {
      try (BatchReader reader = events.read(chunk, new Scan(columns, Scan.RangeTest.ANY), CONF)) {
        while (addBatch(reader, seen)) {
          assertThat(reader.consumed()).isPositive();
        }
        for (PassedOver kind : PassedOver.values()) {
          seen.add(kind + " " + reader.passedOver(kind));
        }
      } catch (WrongGuess e) {
        seen.add("wrong guess");
      }
    }
    return seen;
  }

  private static boolean addBatch(BatchReader reader, List<String> seen) throws IOException {
    try {
      Batch batch = reader.next();
      for (int row = 0; batch != null && row < batch.size; row++) {
        StringBuilder shown = new StringBuilder(shown(reader.bad(row, "row", null)));
        for (int column = 0; column < batch.columns.length; column++) {
          Slice cell = batch.columns[column].cell(row, new Slice());
          shown.append(' ').append(cell == null ? "null" : HexFormat.of().formatHex(cell.copy()));
        }
        seen.add(shown.toString());
      }
      return batch != null;
    } catch (BadRow bad) {
      return seen.add(shown(bad));
    }
  }

  private static String shown(BadRow row) {
    return row.position() + " " + row.reason() + " " + new String(row.content(), UTF_8);
  }

  /** Returns a part that counts the {@link #singles}, and may hide that it finds alike rows. */
  private StoredPart watched(StoredPart part, boolean readsRuns) {
    return Reflection.newProxy(
        StoredPart.class,
        (proxy, method, arguments) -> {
          Object result = call(part, method, arguments);
          return result instanceof Documents documents ? watched(documents, readsRuns) : result;
        });
  }

  private Documents watched(Documents documents, boolean readsRuns) {
    return Reflection.newProxy(
        Documents.class,
        (proxy, method, arguments) -> {
          singles += method.getName().equals("next") ? 1 : 0;
          return method.getName().equals("findsAlikeRows") && !readsRuns
              ? Boolean.FALSE
              : call(documents, method, arguments);
        });
  }

  private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
