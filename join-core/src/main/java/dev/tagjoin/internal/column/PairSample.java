package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Some rows of both sides of a step, which show how many pairs pass a test. */
final class PairSample {
  private static final int ROWS = 384;
  private static final int PLACES = 8;
  private static final int COSTLY_PLACES = 3;

  private final CommonTypes types;
  private final Map<TermComparison.Term, List<@Nullable Slice>> values = new HashMap<>();

  PairSample(CommonTypes types) {
    this.types = types;
  }

  /** Returns the first of the ways to narrow that leave the fewest candidates. */
  Narrowing narrowest(List<Narrowing> ways) throws IOException {
    Narrowing best = ways.get(0);
    double least = Double.POSITIVE_INFINITY;
    for (Narrowing way : ways.size() > 1 ? ways : List.<Narrowing>of()) {
      double share = shareThatPasses(way.tests());
      if (share < least) {
        best = way;
        least = share;
      }
    }
    return best;
  }

  private double shareThatPasses(List<TermComparison> tests) throws IOException {
    BitSet failed = new BitSet();
    for (TermComparison test : tests) {
      List<@Nullable Slice> lefts = valuesOf(test.left());
      List<@Nullable Slice> rights = valuesOf(test.right());
      for (int pair = 0; pair < ROWS * ROWS; pair++) {
        Slice left = lefts.isEmpty() ? null : lefts.get(pair / ROWS % lefts.size());
        Slice right = rights.isEmpty() ? null : rights.get(pair % ROWS % rights.size());
        if (left == null || right == null || !test.operator().admits(left.compareTo(right))) {
          failed.set(pair);
        }
      }
    }
    return 1 - failed.cardinality() / (double) (ROWS * ROWS);
  }

  private List<@Nullable Slice> valuesOf(TermComparison.Term term) throws IOException {
    List<@Nullable Slice> known = values.get(term);
    if (known == null) {
      known = read(term);
      values.put(term, known);
    }
    return known;
  }

  private List<@Nullable Slice> read(TermComparison.Term term) throws IOException {
    ResultColumn.Origin origin = term.column().origins().get(0);
    InputTable table = types.tableOf(origin);
    table.requireReadable(List.of(origin.index()));
    Expression.Evaluator evaluator =
        term.of(types.operand(origin), new Expression.Read(new Carried.Value(origin)))
            .open(vector -> 0);
    int wanted = table.listing().hasCostlyWindows() ? COSTLY_PLACES : PLACES;
    List<Chunk> windows = table.listing().windows(wanted);
    int places = Math.min(wanted, windows.size());
    List<@Nullable Slice> found = new ArrayList<>();
    for (int place = 0; place < places; place++) {
      Chunk window = windows.get(place * windows.size() / places);
      try (BatchReader reader =
          table.scanner().read(window, List.of(origin.index()), table.run().conf())) {
        Batch batch = reader.next();
        if (batch != null) {
          Vector cells = evaluator.of(batch, new HashMap<>());
          int count = Math.min(batch.size, ROWS / places);
          for (int next = 0; next < count; next++) {
            Slice cell = cells.cell(next * batch.size / count, new Slice());
            found.add(cell == null ? null : Slice.of(cell.copy()));
          }
        }
      } catch (BadRow unreadable) {
        // A window may start anywhere, so only the job can say that the input is bad.
        LoggerFactory.getLogger(PairSample.class)
            .debug("Left a window out of the sample", unreadable);
      }
    }
    return found;
  }
}
