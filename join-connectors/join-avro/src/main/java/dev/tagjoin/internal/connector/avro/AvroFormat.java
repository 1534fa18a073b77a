package dev.tagjoin.internal.connector.avro;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.FormatLimits;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.storage.Compression;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.hadoop.conf.Configuration;

/** Avro. */
public final class AvroFormat implements Format {
  static final String NAME = "Avro";
  private static final int SAMPLED_FILES = 8;

  @Override
  public List<TableFile> inspect(
      List<InputFile> files, TextOptions options, Consumer<String> notes, RunContext run)
      throws IOException {
    // Thousands of parts share a few schemas, so each is kept once.
    Map<String, Schema> known = new ConcurrentHashMap<>();
    List<AvroTableFile.Header> headers =
        Parallel.map(
            files,
            file -> file.size() == 0 ? null : AvroTableFile.Header.read(file, known, run.conf()));
    IdentityHashMap<Schema, Resolution> resolutions = new IdentityHashMap<>();
    List<Schema> newestFirst =
        Lists.reverse(headers).stream()
            .sorted(Comparator.comparingLong(header -> -header.file().modified()))
            .map(AvroTableFile.Header::schema)
            .filter(schema -> resolutions.put(schema, Resolution.NONE) == null)
            .toList();
    for (Schema schema : newestFirst) {
      resolutions.put(schema, Resolution.of(schema, newestFirst));
    }
    return headers.stream()
        .<TableFile>map(header -> header.resolved(requireNonNull(resolutions.get(header.schema()))))
        .filter(part -> part.schema().size() > 0)
        .toList();
  }

  @Override
  public UnaryOperator<TableFile> beforeRewrite(List<TableFile> files, Configuration conf)
      throws IOException {
    Map<String, Set<Spelling.Trait>> traits = new HashMap<>();
    for (List<TableFile> some : Lists.partition(files, files.size() / SAMPLED_FILES + 1)) {
      ((AvroTableFile) Collections.max(some, Comparator.comparingLong(part -> part.file().size())))
          .sample(traits, conf);
    }
    Spelling spelling = new Spelling(traits);
    return file -> ((AvroTableFile) file).keepingTo(spelling);
  }

  @Override
  public StoredForm formOf(StoredForm.Source table, Configuration conf) throws IOException {
    return AvroForm.of(table, conf);
  }

  @Override
  public WriterFactory layout(TableSchema schema, WriteOptions options, Configuration conf) {
    AvroHeader header =
        options.stored() instanceof AvroForm form ? form.header(schema) : newHeader(schema);
    return new AvroWriterFactory(
        schema,
        options.codec() == null
            ? header
            : header.with(DataFileConstants.CODEC, codecNamed(options.codec(), conf)),
        options.stored() instanceof AvroForm kept ? kept.spelling() : Spelling.USUAL);
  }

  private static AvroHeader newHeader(TableSchema schema) {
    // Without this, Hive would take dates before 1582 for Julian ones.
    AvroHeader header =
        new AvroHeader(Map.of(WriterClock.HIVE_PROLEPTIC, "true"))
            .with(DataFileConstants.SCHEMA, new WrittenSchema().of(schema).toString())
            .with(DataFileConstants.CODEC, DataFileConstants.SNAPPY_CODEC);
    return schema.columns().stream().anyMatch(WrittenSchema::hasHiveTimestamp)
        ? header.with(WriterClock.HIVE_ZONE, "UTC")
        : header;
  }

  private static String codecNamed(String name, Configuration conf) {
    return switch (name) {
      case "none" -> DataFileConstants.NULL_CODEC;
      case "snappy" -> DataFileConstants.SNAPPY_CODEC;
      case "zstd", "zst" -> {
        // Avro finds out that the library is missing only in the tasks.
        new Compression(conf).named("zstd");
        yield DataFileConstants.ZSTANDARD_CODEC;
      }
      case "deflate", "gzip", "gz" -> DataFileConstants.DEFLATE_CODEC;
      case "bzip2", "bz2" -> DataFileConstants.BZIP2_CODEC;
      case "xz" -> DataFileConstants.XZ_CODEC;
      default -> throw FormatLimits.codec(NAME, name, "snappy, zstd, deflate, bzip2, xz or none");
    };
  }
}
