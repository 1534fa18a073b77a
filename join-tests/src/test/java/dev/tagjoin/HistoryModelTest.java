package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.AppliedChanges;
import dev.tagjoin.testing.Feeding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Histories against a plain model, however their feed is cut into runs. */
class HistoryModelTest extends Feeding {
  private static final String HEADER = "k,a,b,valid_from,valid_to";
  private static final List<String> FORMATS =
      List.of("csv", "jsonl", "parquet", "iceberg", "delta");

  private record Change(
      String key, String first, String second, boolean deletes, int time, int seq) {
    @Override
    public String toString() {
      return String.join(",", key, first, second, deletes ? "D" : "U", "" + time, "" + seq);
    }
  }

  private record Version(String key, String first, String second, int from, String to) {
    @Override
    public String toString() {
      return String.join(",", key, first, second, "" + from, to);
    }
  }

  private static List<Change> draw(Random random, int count) {
    List<Change> changes = new ArrayList<>();
    for (int seq = 0, time = 1; seq < count; seq++) {
      time += random.nextInt(6) == 0 ? 1 : 0;
      // An empty key is null, and one key is hot.
      String key =
          random.nextBoolean() ? "hot" : List.of("", "x", "y", "z", "w").get(random.nextInt(5));
      changes.add(
          new Change(
              key,
              List.of("p", "q", "").get(random.nextInt(3)),
              List.of("r", "s").get(random.nextInt(2)),
              seq > 0 && random.nextInt(5) == 0,
              time,
              seq));
    }
    return changes;
  }

  /** Works the history out from each key's state at the end of each time. */
  private static List<String> model(List<Change> changes, boolean tracksFirst, String openEnd) {
    Map<List<Object>, Change> lasts = new LinkedHashMap<>();
    changes.forEach(change -> lasts.put(List.of(change.key, change.time), change));
    Map<String, Version> current = new HashMap<>();
    List<Version> all = new ArrayList<>();
    for (Change change : lasts.values()) {
      Version old = current.remove(change.key);
      boolean stays =
          old != null
              && !change.deletes
              && old.first.equals(change.first)
              && (tracksFirst || old.second.equals(change.second));
      if (old != null && !stays) {
        all.add(new Version(old.key, old.first, old.second, old.from, "" + change.time));
      }
      if (!change.deletes) {
        current.put(
            change.key,
            new Version(
                change.key, change.first, change.second, stays ? old.from : change.time, openEnd));
      }
    }
    all.addAll(current.values());
    return all.stream().map(Version::toString).toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
  void anySplitOfAFeedGivesTheSameHistory(int number) {
    Random random = new Random(Long.getLong("seed", 0) * 100 + number);
    boolean tracksFirst = number % 3 == 1;
    String openEnd = number % 4 == 2 ? "9999" : "";
    List<Change> changes = draw(random, 400);
    Path table = work.fresh();
    for (int from = 0, to; from < changes.size(); from = to) {
      to = Math.min(changes.size(), from + 60 + random.nextInt(150));
      // An update in place leaves no trace, so a later run could not undo one of the same time.
      while (tracksFirst
          && to < changes.size()
          && changes.get(to).time == changes.get(to - 1).time) {
        to++;
      }
      List<Change> batch = new ArrayList<>(changes.subList(from, to));
      Collections.shuffle(batch, random);
      String feed = "k,a,b,op,at,seq\n" + Joiner.on('\n').join(batch) + "\n";
      for (int round = from > 0 && to < changes.size() ? 0 : 1; round < 2; round++) {
        TableHistory run =
            TableJoin.history(Table.at(table).key("k"), table(feed).key("k"))
                .orderChangesBy("at", "seq")
                .deleteWhere("op=D")
                .track(tracksFirst ? new String[] {"a"} : new String[0])
                .create()
                .writeTo(sinkOf(table, FORMATS.get(number % FORMATS.size())))
                .overwrite()
                .strategy(random.nextBoolean() ? Strategy.SORTED : Strategy.PACKED)
                .bloom(number < 6 ? Bloom.ON : Bloom.AUTO)
                .reducers(1 + random.nextInt(3))
                .splitSize(500 + random.nextInt(5000))
                .memory(random.nextBoolean() ? 600 : 1 << 20);
        AppliedChanges done =
            (openEnd.isEmpty() ? run : run.openEnd(openEnd)).run().applied().orElseThrow();
        if (round == 1 && from > 0 && to < changes.size()) {
          assertThat(
                  List.of(
                      done.inserted(), done.updated(), done.deleted(), done.closed(), done.late()))
              .containsOnly(0L);
        }
      }
    }
    List<String> rows = rowsOf(table);
    assertThat(rows.get(0)).isEqualTo(HEADER);
    assertThat(rows.subList(1, rows.size()))
        .containsExactlyInAnyOrderElementsOf(model(changes, tracksFirst, openEnd));
  }
}
