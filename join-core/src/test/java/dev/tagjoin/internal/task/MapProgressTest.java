package dev.tagjoin.internal.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.Codec;
import dev.tagjoin.source.KeyExtractor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapProgressTest {
  private static final int ROWS = 50_000;
  private static final Set<Float> SEEN = ConcurrentHashMap.newKeySet();

  @Test
  void hadoopSeesProgressInsideAPart(@TempDir java.nio.file.Path folder) throws IOException {
    Path many = new Path(Files.write(folder.resolve("a"), Collections.nCopies(ROWS, "k")).toUri());
    Path one = new Path(Files.write(folder.resolve("b"), List.of("k")).toUri());
    Source<Text> left =
        Source.<LongWritable, Text, Text>format(
                "left", Watching::new, (offset, line) -> line, Codec.writable(Text.class))
            .addPath(many)
            .key(KeyExtractor.ofText(Text::toString));
    Source<String> right =
        Source.<String>lines("right", one, line -> line).key(KeyExtractor.ofText(line -> line));

    JoinReport report =
        Join.inner(left, right)
            .select(row -> row.get(right))
            .writeTo(Sink.lines(OutputStream.nullOutputStream()))
            .splitSize(1 << 20)
            .run();

    assertThat(report.outputRows()).isEqualTo(ROWS);
    assertThat(SEEN).hasSizeGreaterThan(10).allMatch(share -> share >= 0 && share <= 1);
  }

  private static final class Watching extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new LineRecordReader() {
        @Override
        public Text getCurrentValue() {
          SEEN.add(task.getProgress());
          return super.getCurrentValue();
        }
      };
    }
  }
}
