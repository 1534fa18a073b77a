package dev.tagjoin.internal.exchange.shuffle;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.hash.BloomFilter;
import dev.tagjoin.internal.storage.Parts;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.task.Assignment;
import dev.tagjoin.internal.task.SourceScan;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.task.TaskSpec;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Puts the keys of its share of the build sources into a Bloom filter, for the client to merge. */
public final class FilterMapper
    extends Mapper<NullWritable, NullWritable, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          TaskSpec spec = task.spec();
          BloomFilter filter = new BloomFilter(spec.exchange().filterWords());
          BatchRows rows = new BatchRows(0);
          long[] hashes = new long[Batch.MAX_ROWS];
          Map<Integer, SourceScan> scans = new HashMap<>();
          for (Assignment part : task.assignments()) {
            if (!scans.containsKey(part.source())) {
              scans.put(
                  part.source(),
                  new SourceScan(
                      task.mainStep().join().sources().get(part.source()).input().keysOnly(),
                      task.context(),
                      task.matchOutput()::tick));
            }
            try {
              requireNonNull(scans.get(part.source()))
                  .read(
                      part.chunk(),
                      Long.MAX_VALUE,
                      batch -> {
                        task.matchOutput().tick(batch.size());
                        rows.show(batch).hashKeys(hashes);
                        for (int row = 0; row < batch.size(); row++) {
                          filter.add(hashes[row]);
                        }
                        return true;
                      });
            } catch (BadRow unreadable) {
              task.matchOutput().reject(part.source(), unreadable);
            }
          }
          Storage.write(
              Parts.of(requireNonNull(spec.folders().result()), "", context),
              filter.toBytes(),
              task.conf());
        });
  }
}
