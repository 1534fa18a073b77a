package dev.tagjoin.internal.data.records;

import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.avro.AvroParquetOutputFormat;
import org.apache.parquet.avro.AvroWriteSupport;
import org.apache.parquet.avro.GenericDataSupplier;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Writes Parquet that other engines read, compressed as the sink asks. */
public final class ParquetOutput extends AvroParquetOutputFormat<GenericRecord> {
  public static void setUp(Job job, Schema schema) {
    setSchema(job, schema);
    setAvroDataSupplier(job, GenericDataSupplier.class);
    // A cluster's default codec may be one that Parquet lacks.
    setCompressOutput(job, false);
    Configuration conf = job.getConfiguration();
    // The standard forms; the old lists cannot hold null either.
    conf.setBoolean(AvroWriteSupport.WRITE_OLD_LIST_STRUCTURE, false);
    conf.setBoolean(AvroWriteSupport.WRITE_PARQUET_UUID, true);
    conf.setEnum(JOB_SUMMARY_LEVEL, JobSummaryLevel.NONE);
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    translateCodec(job);
    super.checkOutputSpecs(job);
  }

  @Override
  public RecordWriter<Void, GenericRecord> getRecordWriter(TaskAttemptContext task)
      throws IOException, InterruptedException {
    translateCodec(task);
    return super.getRecordWriter(task);
  }

  // Parquet itself knows only Hadoop's gzip, and for any other codec writes uncompressed.
  private static void translateCodec(JobContext job) {
    if (!getCompressOutput(job) || isCompressionSet(job)) {
      return;
    }
    Class<?> codec = getOutputCompressorClass(job, GzipCodec.class);
    if (codec != GzipCodec.class && codec != SnappyCodec.class) {
      throw new InvalidJoinException(
          "A Parquet sink's compress(...) takes gzip or snappy. For Parquet's other codecs, call"
              + " ParquetOutputFormat.setCompression in configure(...).");
    }
    job.getConfiguration()
        .setEnum(
            COMPRESSION,
            codec == GzipCodec.class ? CompressionCodecName.GZIP : CompressionCodecName.SNAPPY);
  }
}
