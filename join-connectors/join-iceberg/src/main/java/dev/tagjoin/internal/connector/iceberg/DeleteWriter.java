package dev.tagjoin.internal.connector.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.Formats;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.lake.LakeField;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.io.OutputFile;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Writes the deleted positions of data files, each under its data file's spec and partition. */
record DeleteWriter(Path folder, WriteOptions options, Configuration conf) {
  /** The rows to delete of one data file. */
  record Rows(FileScanTask task, Roaring64NavigableMap positions) {}

  /** Returns one file of positions for each data file, as format version 2 has them. */
  List<DeleteFile> positionFiles(List<Rows> all) throws IOException {
    WriterFactory format =
        Formats.load(FileFormat.PARQUET)
            .layout(
                LakeField.schemaOf(LakeField.POSITION_DELETE),
                LakeField.idsOf(LakeField.POSITION_DELETE),
                options,
                conf);
    return Parallel.map(all, rows -> positionFile(rows.task, rows.positions, format));
  }

  private DeleteFile positionFile(
      FileScanTask task, Roaring64NavigableMap positions, WriterFactory format) throws IOException {
    Path path = new Path(folder, UUID.randomUUID() + "-deletes.parquet");
    byte[] dataFile = task.file().location().getBytes(UTF_8);
    LongVector some = new LongVector(Layout.WHOLE).reserve(Batch.MAX_ROWS);
    Batch batch = new Batch(2);
    batch.columns[0] = DictionaryVector.constant(Layout.BYTES, Slice.of(dataFile));
    batch.columns[1] = some;
    BatchWriter out = format.create(Storage.create(path, conf), format.leastMemory(), conf);
    try (out) {
      org.roaringbitmap.longlong.LongIterator all = positions.getLongIterator();
      while (all.hasNext()) {
        for (batch.size = 0; batch.size < Batch.MAX_ROWS && all.hasNext(); batch.size++) {
          some.values[batch.size] = all.next();
        }
        out.write(batch);
      }
    }
    // Equal bounds tell older readers too that it is for one data file.
    Map<Integer, ByteBuffer> bounds =
        Map.of(LakeField.POSITION_DELETE.get(0).id(), ByteBuffer.wrap(dataFile));
    return FileMetadata.deleteFileBuilder(task.spec())
        .ofPositionDeletes()
        .withPath(path.toString())
        .withFormat(org.apache.iceberg.FileFormat.PARQUET)
        .withFileSizeInBytes(out.metrics().length())
        .withReferencedDataFile(task.file().location())
        .withMetrics(new Metrics(out.metrics().rows(), null, null, null, null, bounds, bounds))
        .withPartition(task.partition())
        .build();
  }

  /** Returns one vector for each data file, all in one Puffin file. */
  List<DeleteFile> vectors(List<Rows> all) throws IOException {
    Supplier<OutputFile> puffin =
        () ->
            new DurableFileIO(conf)
                .newOutputFile(new Path(folder, UUID.randomUUID() + "-deletes.puffin").toString());
    // The other constructor wants a whole table, only to name the file.
    @SuppressWarnings("deprecation")
    BaseDVFileWriter vectors = new BaseDVFileWriter(puffin, path -> null);
    try (vectors) {
      for (Rows rows : all) {
        FileScanTask task = rows.task;
        rows.positions.forEach(
            position ->
                vectors.delete(task.file().location(), position, task.spec(), task.partition()));
      }
    } catch (NotCommitted e) {
      throw (IOException) requireNonNull(e.getCause());
    }
    return vectors.result().deleteFiles();
  }
}
