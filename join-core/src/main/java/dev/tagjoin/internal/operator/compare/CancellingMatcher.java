package dev.tagjoin.internal.operator.compare;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.buildside.SerializedRows;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.tally.Changes;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Matches the rows of a diff. Under one key, rows with an equal order cancel one for one, and are
 * not written. If one row is left on each side they are a pair, and otherwise all that are left are
 * unmatched.
 *
 * <p>A shard of a spread key cannot know what the others have left. If it has at most one row on
 * each side, it leaves them to the client.
 */
public final class CancellingMatcher extends Matcher {
  private final Ranking.Rows[] ranked = new Ranking.Rows[2];
  private final int[] slots = new int[2];
  private final int[] leftOver = new int[2];
  private final int[] lastLeftOver = new int[2];

  CancellingMatcher(PlannedStep step, MatchOutput matchOutput) {
    super(step, matchOutput);
  }

  @Override
  public void probe(BuildSide side, RowStore rows, int first, int count, int[] keys) {
    throw new IllegalStateException("Both sides must be held.");
  }

  @Override
  public void finish(BuildSide side, int key) {
    throw new IllegalStateException("Both sides must be held.");
  }

  @Override
  public void joinWhole(BuildSide side, int key) throws IOException, InterruptedException {
    for (int source = 0; source < 2; source++) {
      ranked[source] = side.pairing(join.rule(), source).rows();
      counts[source] = side.count(source, key);
      leftOver[source] = 0;
    }
    merge(
        side,
        key,
        (source, id) -> {
          leftOver[source]++;
          lastLeftOver[source] = id;
        });
    long cancelled = counts[0] - leftOver[0];
    matchOutput.tally().changes.count(Changes.Kind.UNTOUCHED, cancelled);
    countPairs(matchOutput, cancelled);
    boolean isSpread = isSpread(side.key(key));
    boolean areFew = leftOver[0] <= 1 && leftOver[1] <= 1;
    if (isSpread) {
      leaveToClient(side, key, areFew);
    }
    if (!isSpread && leftOver[0] == 1 && leftOver[1] == 1) {
      pair(matchOutput, side.store(0), lastLeftOver[0], side.store(1), lastLeftOver[1]);
    } else if (leftOver[0] + leftOver[1] > 0 && !(isSpread && areFew)) {
      merge(side, key, (source, id) -> matchOutput.unmatched(source, side.store(source), id));
    }
    if (isSpread || (counts[0] > 0 && counts[1] > 0)) {
      noteKey(side.key(key));
    }
  }

  private void leaveToClient(BuildSide side, int key, boolean areFew) throws IOException {
    for (int source = 0; source < 2; source++) {
      if (leftOver[source] > 0) {
        byte[] frame =
            areFew
                ? ((SerializedRows) side.store(source))
                    .frame(lastLeftOver[source], 0, new Slice())
                    .copy()
                : null;
        matchOutput.tally().leftOvers.add(new LeftOver(new ByteKey(side.key(key)), source, frame));
      }
    }
  }

  /** On the client: settles what the shards of spread keys have left. */
  public static void settle(JoinSpec join, List<LeftOver> all, MatchOutput matchOutput)
      throws IOException, InterruptedException {
    SerializedRows[] rows = {SerializedRows.inMemory(join, 0), SerializedRows.inMemory(join, 1)};
    for (List<LeftOver> ofKey :
        all.stream().collect(Collectors.groupingBy(LeftOver::key)).values()) {
      for (LeftOver each : ofKey) {
        if (each.frame() != null) {
          rows[each.source()].addAll(Slice.of(each.frame()));
        }
      }
      if (ofKey.size() == 2 && rows[0].size() == 1 && rows[1].size() == 1) {
        pair(matchOutput, rows[0], 0, rows[1], 0);
      } else {
        for (int source = 0; source < 2; source++) {
          for (int id = 0; id < rows[source].size(); id++) {
            matchOutput.unmatched(source, rows[source], id);
          }
        }
      }
      matchOutput.flush();
      rows[0].clear();
      rows[1].clear();
    }
  }

  private static void pair(
      MatchOutput matchOutput, RowStore left, int leftId, RowStore right, int rightId)
      throws IOException, InterruptedException {
    matchOutput.matches().use(0, left);
    matchOutput.matches().use(1, right);
    matchOutput.matches().addPair(0, leftId, rightId);
    countPairs(matchOutput, 1);
  }

  private static void countPairs(MatchOutput matchOutput, long pairs) {
    matchOutput.tally().sources[0].matched += pairs;
    matchOutput.tally().sources[1].matched += pairs;
    matchOutput.tally().matches.addLeftRows(pairs, 1);
  }

  private interface Visitor {
    void take(int source, int id) throws IOException, InterruptedException;
  }

  private void merge(BuildSide side, int key, Visitor visitor)
      throws IOException, InterruptedException {
    KeyIndex index = side.index();
    slots[0] = index.from(0, key);
    slots[1] = index.from(1, key);
    while (slots[0] < index.to(0, key) || slots[1] < index.to(1, key)) {
      matchOutput.step();
      int order =
          slots[0] == index.to(0, key)
              ? 1
              : slots[1] == index.to(1, key)
                  ? -1
                  : ranked[0].in(slots[0], 0).order.compareTo(ranked[1].in(slots[1], 0).order);
      if (order == 0) {
        slots[0]++;
        slots[1]++;
      } else {
        int source = order < 0 ? 0 : 1;
        visitor.take(source, side.pairing(join.rule(), source).row(slots[source]++));
      }
    }
  }
}
