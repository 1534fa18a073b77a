package dev.tagjoin.internal.engine.shuffle;

import dev.tagjoin.internal.base.bytes.Words;
import dev.tagjoin.internal.base.plan.HotKeys;
import dev.tagjoin.internal.base.plan.Plan;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.engine.hold.BloomFilter;
import dev.tagjoin.internal.engine.task.Assignment;
import dev.tagjoin.internal.engine.task.Task;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Sends a mapper's rows to their buckets: pruned by the Bloom filter, and spread if their key is
 * hot.
 */
public final class Router {
  private final Task task;
  private final Plan plan;
  private final Shuffle shuffle;
  private final int buckets;
  private final HotKeys hotKeys;
  private final int[] nextShard;
  private @Nullable BloomFilter filter;

  /** A strategy's way of sending rows. */
  public interface Shuffle {
    /** Announces the part whose rows follow. The tag is its source's place in the arrival order. */
    void start(Assignment part, int tag) throws IOException, InterruptedException;

    void send(InputRow row, int bucket) throws IOException, InterruptedException;
  }

  public Router(Task task, Shuffle shuffle) {
    this.task = task;
    this.shuffle = shuffle;
    plan = task.spec().plan();
    buckets = plan.sizes().buckets();
    hotKeys = plan.hotKeys();
    nextShard = new int[hotKeys.spreads().size()];
  }

  public void route(Assignment part) throws IOException, InterruptedException {
    int source = part.source();
    boolean prunes = plan.filterWords() > 0 && source == plan.streamed();
    if (prunes && filter == null) {
      filter =
          new BloomFilter(plan.filterWords()).addAll(task.spec().folders().filter(), task.conf());
    }
    BloomFilter pruner = prunes ? filter : null;
    shuffle.start(part, plan.arrival().indexOf(source));
    task.scan(
        part,
        row -> {
          long hash = row.key.hash();
          int spread = nextShard.length == 0 ? -1 : hotKeys.indexOf(hash);
          if (pruner != null && !pruner.mayHave(hash)) {
            task.outcomes().unmatched(source, row.key, row.value);
          } else if (spread < 0) {
            shuffle.send(row, Words.place(hash, buckets));
          } else {
            spread(source, row, Words.place(hash, buckets), spread);
          }
        });
  }

  private void spread(int source, InputRow row, int home, int index)
      throws IOException, InterruptedException {
    HotKeys.Spread spread = hotKeys.spreads().get(index);
    if (source == spread.dealtSource()) {
      shuffle.send(row, (home + nextShard[index]) % buckets);
      nextShard[index] = (nextShard[index] + 1) % spread.shards();
      return;
    }
    for (int shard = 0; shard < spread.shards(); shard++) {
      shuffle.send(row, (home + shard) % buckets);
    }
  }
}
