package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Feed;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.Feeding;
import dev.tagjoin.testing.Strain;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Debezium's events of a model database, which the table must equal after each day. */
class DebeziumModelTest extends Feeding {
  private static final String FIELDS =
      "{'field':'k','type':'int32'},{'field':'n','type':'int64'},{'field':'note','type':'string'}";

  private record Values(long number, String note) {}

  /** A table whose changes are written down as Debezium tells of them. */
  private static final class Database {
    final Map<Integer, Values> rows = new TreeMap<>();
    final List<String> events = new ArrayList<>();
    private final Random random;
    private final int form;
    private long lsn;
    private int lastKey = 30;

    Database(Random random, int form) {
      this.random = random;
      this.form = form;
    }

    void change() {
      lsn++;
      int key = random.nextInt(3) == 0 ? 0 : random.nextInt(lastKey);
      Values old = rows.remove(key);
      if (old != null && random.nextInt(8) == 0) {
        emit("d", "{'k':" + key + ",'n':0,'note':null}", "null");
        events.add("null");
        return;
      }
      boolean keepsNote = old != null && random.nextInt(4) > 0;
      Values now = new Values(random.nextInt(5), keepsNote ? old.note : "note " + lsn);
      int newKey = old != null && random.nextInt(15) == 0 ? lastKey++ : key;
      rows.put(newKey, now);
      String after =
          "{'k':%d,'n':%d,'note':'%s'}"
              .formatted(newKey, now.number, keepsNote ? UNAVAILABLE : now.note);
      if (newKey != key && (form == 2 || random.nextBoolean())) {
        emit("d", "{'k':" + key + "}", "null");
        emit("c", "null", after);
      } else {
        emit(old == null ? "c" : "u", newKey == key ? "null" : "{'k':" + key + "}", after);
      }
    }

    private void emit(String op, String before, String after) {
      String envelope = event(op, lsn, before, after);
      String flat =
          (op.equals("d") ? before : after)
              .replace(
                  "}",
                  ",'__op':'%s','__deleted':'%s','__lsn':%d,'__source_ts_ms':%3$d}"
                      .formatted(op, op.equals("d"), lsn));
      events.add(form == 0 ? envelope : form == 1 ? wrapped(FIELDS, envelope) : flat);
    }

    List<String> lines() {
      return rows.entrySet().stream()
          .map(row -> row.getKey() + "," + row.getValue().number + "," + row.getValue().note)
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void theTableAndItsHistoryFollowTheDatabase(int number) {
    Random random = new Random(Long.getLong("seed", 0) * 100 + number);
    Database database = new Database(random, number % 3);
    Path table = work.fresh();
    Path versions = work.fresh();
    FileFormat format =
        List.of(FileFormat.PARQUET, FileFormat.CSV, FileFormat.JSONL).get(number / 2);
    for (int day = 0; day < 3; day++) {
      database.events.clear();
      IntStream.range(0, 300).forEach(change -> database.change());
      // A feed may deliver an event twice, and its files come in any order.
      database.events.addAll(List.copyOf(database.events.subList(100, 130)));
      Collections.shuffle(database.events, random);
      for (int round = day == 1 ? 0 : 1; round < 2; round++) {
        TableApply run =
            apply(table, feed(database.events))
                .create()
                .writeTo(TableSink.folder(table).format(format))
                .overwrite();
        Strain.apply(run, random);
        run.run();
        TableJoin.history(Table.at(versions).key("k"), feed(database.events))
            .feed(Feed.DEBEZIUM)
            .create()
            .writeTo(TableSink.folder(versions).format(format))
            .overwrite()
            .run();
      }
      assertThat(rowsOf(table).stream().skip(1))
          .containsExactlyInAnyOrderElementsOf(database.lines());
      assertThat(
              rowsOf(versions).stream()
                  .filter(row -> row.endsWith(","))
                  .map(row -> row.replaceFirst(",[^,]*,$", "")))
          .containsExactlyInAnyOrderElementsOf(database.lines());
    }
  }

  private static List<String> manyUpdates(IntUnaryOperator key) {
    return IntStream.rangeClosed(1, 20_000)
        .mapToObj(
            lsn ->
                event(
                    "u",
                    lsn,
                    "null",
                    "{'k':%d,'n':%d,'note':'%s'}"
                        .formatted(key.applyAsInt(lsn), lsn, lsn == 7 ? "seven" : UNAVAILABLE)))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  @Test
  void aHotKeyIsCombinedBeforeTheShuffleAndStillCountedInFull() {
    Path table = work.file("k,n,note\n1,0,old\n2,0,old\n");
    List<String> events = manyUpdates(lsn -> 1);
    JoinReport done = report(apply(table, feed(events)).reducers(2));
    assertThat(done.shuffleBytes()).isLessThan(10_000);
    assertThat(done.inputs().get("right").matched()).isEqualTo(20_000);
    assertThat(done.hottestKeys().get(0).rows()).containsExactly(1L, 20_000L);
    assertThat(lines(apply(table, feed(events)).reducers(2)))
        .containsExactly("k,n,note", "1,20000,seven", "2,0,old");
  }

  @Test
  void aHotKeyFitsALookupThatAllItsChangesWouldNot() {
    Path table = work.file("k,n,note\n1,0,old\n");
    JoinReport done = report(apply(table, feed(manyUpdates(lsn -> 1))).memory(100_000));
    assertThat(done.plan().strategy()).isEqualTo(Strategy.BROADCAST);
    assertThat(done.inputs().get("right").matched()).isEqualTo(20_000);
  }

  @Test
  void combinedChangesAreStillCountedAsStale() {
    String changes =
        "k,n\n"
            + IntStream.range(0, 5000)
                .mapToObj(seq -> "1," + seq + "\n")
                .collect(Collectors.joining());
    for (Strategy strategy : List.of(Strategy.BROADCAST, Strategy.PACKED, Strategy.SORTED)) {
      TableApply run =
          TableJoin.apply(table("k,n\n1,3000\n").key("k"), changes(changes))
              .orderChangesBy("n")
              .strategy(strategy);
      assertThat(report(run).applied().orElseThrow().stale()).isEqualTo(3000);
    }
  }

  /** Each of these events lies where no sample of the large feed looks. */
  @Test
  void oneOddEventInALargeFeedIsNotMissed() throws SQLException {
    Path table = parquet("SELECT range::INT k, 0 n, 'old ' || range note FROM range(3)");
    Function<String, TableApply> with =
        odd -> {
          List<String> events = manyUpdates(lsn -> lsn % 2);
          events.add(9900, odd);
          return apply(table, feed(events));
        };
    String wider = event("u", 99_999, "null", "{'k':2,'n':5000000000,'note':null,'mail':'m'}");
    assertThatThrownBy(() -> text(with.apply(wider)))
        .hasMessageContainingAll("mail", "mergeSchema()");
    Path grown = work.fresh();
    with.apply(wider).writeTo(TableSink.folder(grown).mergeSchema()).run();
    assertThat(rowsOf(grown))
        .containsExactly("k,n,note,mail", "0,20000,old 0,", "1,19999,seven,", "2,5000000000,,m");
    assertThat(
            lines(
                with.apply(
                    event("u", 99_999, "{'k':2}", "{'k':3,'n':1,'note':'" + UNAVAILABLE + "'}"))))
        .contains("3,1,old 2");
    assertThatThrownBy(
            () -> text(with.apply(event("u", "'table':'other','lsn':1", "null", "{'k':2}"))))
        .hasMessageContaining("several tables");
    assertThatThrownBy(() -> text(with.apply(event("t", 5, "null", "null"))))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("truncate");
  }
}
