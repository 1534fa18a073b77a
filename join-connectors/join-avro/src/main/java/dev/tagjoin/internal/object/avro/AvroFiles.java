package dev.tagjoin.internal.object.avro;

import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.hadoop.io.AvroSerialization;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyRecordReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.AvroFSInput;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Avro container files. */
public final class AvroFiles implements RecordFiles {
  private static final long serialVersionUID = 1;

  @Override
  public FileFormat format() {
    return FileFormat.AVRO;
  }

  @Override
  public boolean hasOwnSettings(Configuration conf) {
    return false;
  }

  @Override
  public Schema schema(InputFile file, List<String> named, Configuration conf) throws IOException {
    try (FSDataInputStream in = file.open(conf);
        DataFileReader<Object> reader =
            new DataFileReader<>(new AvroFSInput(in, file.size()), new GenericDatumReader<>())) {
      // Avro's reader takes a cut block for the end of the file, which would lose rows silently.
      if (!Arrays.equals(markerBefore(reader.previousSync(), in), markerBefore(file.size(), in))) {
        throw new IOException("it is cut short, or still being written");
      }
      Schema schema = reader.getSchema();
      if (schema.getType() != Schema.Type.RECORD) {
        throw new IOException("it holds values of type " + schema.getName() + ", not records");
      }
      return schema;
    }
  }

  private static byte[] markerBefore(long end, FSDataInputStream in) throws IOException {
    byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
    in.readFully(end - marker.length, marker);
    return marker;
  }

  /** Reads each file with its own schema, without the warning that Avro logs for that. */
  public static final class Input extends AvroKeyInputFormat<GenericRecord> {
    @Override
    public RecordReader<AvroKey<GenericRecord>, NullWritable> createRecordReader(
        InputSplit split, TaskAttemptContext context) {
      // The default model would make objects of any class that is named like the record.
      AvroSerialization.setDataModelClass(context.getConfiguration(), GenericData.class);
      return new AvroKeyRecordReader<>(null);
    }
  }
}
