package dev.tagjoin.bench.micro;

import dev.tagjoin.bench.run.Runner;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.BoundedByteArrayOutputStream;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Writes, reads and compares rows under each scheme, outside any job. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(TaggingBenchmark.ROWS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, then calls prepare.
public class TaggingBenchmark {

  static final int ROWS = 8192;

  @Param("GENERIC")
  public String scheme;

  private final List<SampleRow> rows = SampleRow.generate(ROWS);
  // Like a mapper's sort buffer, and unlike DataOutputBuffer, it takes no lock of its own.
  private final BoundedByteArrayOutputStream written = new BoundedByteArrayOutputStream(100 * ROWS);
  private final DataOutputStream out = new DataOutputStream(written);
  private final DataInputBuffer in = new DataInputBuffer();
  private final DataOutputBuffer keys = new DataOutputBuffer();
  private final int[] keyStarts = new int[ROWS + 2];
  private ShuffleFormat format;
  private RawComparator<?> comparator;

  @Setup
  public void prepare() throws IOException, InterruptedException {
    format = ShuffleFormat.of(Runner.valueOf(scheme));
    comparator = format.sortComparator();
    for (int i = 0; i <= ROWS; i++) {
      format.keyOf(rows.get(i % ROWS)).write(keys);
      keyStarts[i + 1] = keys.getLength();
    }
    write();
  }

  @Benchmark
  public int write() throws IOException, InterruptedException {
    written.reset();
    format.write(rows, out);
    return written.size();
  }

  @Benchmark
  public int read() throws IOException {
    in.reset(written.getBuffer(), written.size());
    return format.read(in);
  }

  @Benchmark
  public int compare() {
    byte[] bytes = keys.getData();
    int sum = 0;
    for (int i = 0; i < ROWS; i++) {
      int first = keyStarts[i];
      int second = keyStarts[i + 1];
      sum +=
          comparator.compare(
              bytes, first, second - first, bytes, second, keyStarts[i + 2] - second);
    }
    return sum;
  }
}
