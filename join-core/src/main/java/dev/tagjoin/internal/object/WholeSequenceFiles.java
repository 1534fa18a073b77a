package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Storage;
import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.jspecify.annotations.Nullable;

/** Reads SequenceFiles like Hadoop's format, which takes a cut block for the end of its file. */
final class WholeSequenceFiles<K, V> extends SequenceFileInputFormat<K, V> {
  @Override
  public RecordReader<K, V> createRecordReader(InputSplit split, TaskAttemptContext context) {
    return new Reader<>();
  }

  private static final class Reader<K, V> extends RecordReader<K, V> {
    private SequenceFile.@Nullable Reader in;
    private long start;
    private long end;
    private long size;
    private long position;
    private @Nullable Object key;
    private @Nullable Object value;

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
      FileSplit part = (FileSplit) split;
      Configuration conf = context.getConfiguration();
      InputFile file = InputFile.of(Storage.of(part.getPath(), conf).getFileStatus(part.getPath()));
      size = file.size();
      in =
          new SequenceFile.Reader(
              conf, SequenceFile.Reader.stream(file.open(conf)), SequenceFile.Reader.length(size));
      if (part.getStart() > in.getPosition()) {
        in.sync(part.getStart());
      }
      start = in.getPosition();
      position = start;
      end = part.getStart() + part.getLength();
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      SequenceFile.Reader reader = requireNonNull(in);
      if (start >= end) {
        return false;
      }
      position = reader.getPosition();
      key = reader.next(key);
      if (key == null && reader.isBlockCompressed() && position < size) {
        throw new EOFException("the file is cut short, or still being written");
      }
      if (key == null || (position >= end && reader.syncSeen())) {
        return false;
      }
      value = reader.getCurrentValue(value);
      return true;
    }

    @Override
    @SuppressWarnings("unchecked") // As in Hadoop's reader, the file says what its classes are.
    public K getCurrentKey() {
      return (K) requireNonNull(key);
    }

    @Override
    @SuppressWarnings("unchecked")
    public V getCurrentValue() {
      return (V) requireNonNull(value);
    }

    @Override
    public float getProgress() {
      return Math.min(1, (position - start) / (float) Math.max(1, end - start));
    }

    @Override
    public void close() throws IOException {
      if (in != null) {
        in.close();
      }
    }
  }
}
