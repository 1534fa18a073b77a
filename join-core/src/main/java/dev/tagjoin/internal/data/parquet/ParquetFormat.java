package dev.tagjoin.internal.data.parquet;

import dev.tagjoin.internal.data.files.InputFile;
import dev.tagjoin.internal.data.files.Parallel;
import dev.tagjoin.internal.data.table.FileLayout;
import dev.tagjoin.internal.data.table.Format;
import dev.tagjoin.internal.data.table.TableFile;
import dev.tagjoin.internal.data.table.TableSchema;
import dev.tagjoin.internal.data.table.TextOptions;
import dev.tagjoin.internal.data.table.WriteOptions;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** Parquet. */
public final class ParquetFormat implements Format {
  @Override
  public List<TableFile> inspect(
      List<InputFile> files, TextOptions options, Consumer<String> notes, Configuration conf)
      throws IOException {
    return inspect(files, conf);
  }

  /** Hive leaves parts of no bytes, which are left out. */
  public static List<TableFile> inspect(List<InputFile> files, Configuration conf)
      throws IOException {
    return Parallel.map(files, file -> file.size() == 0 ? null : ParquetFile.inspect(file, conf));
  }

  @Override
  public FileLayout layout(TableSchema schema, WriteOptions options, Configuration conf) {
    return ParquetLayout.of(schema, options.codec() == null ? "snappy" : options.codec(), null);
  }
}
