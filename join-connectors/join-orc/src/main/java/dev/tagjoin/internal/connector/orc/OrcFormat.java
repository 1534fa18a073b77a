package dev.tagjoin.internal.connector.orc;

import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.FormatLimits;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;

/** ORC. */
public final class OrcFormat implements Format {
  static final String NAME = "ORC";

  @Override
  public List<TableFile> inspect(
      List<InputFile> files, TextOptions options, Consumer<String> notes, RunContext run)
      throws IOException {
    List<OrcTableFile> parts =
        Parallel.map(
            files, file -> file.size() == 0 ? null : OrcTableFile.inspect(file, run.conf()));
    // Hive once stored no names. It reads such a part's columns by their position.
    List<String> names =
        parts.stream()
            .filter(part -> !part.isNameless())
            .map(part -> part.schema().names())
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    return parts.stream()
        .<TableFile>map(part -> part.isNameless() ? part.named(names) : part)
        .toList();
  }

  @Override
  public boolean keepsNanos() {
    return true;
  }

  @Override
  public StoredForm formOf(StoredForm.Source table, Configuration conf) throws IOException {
    return OrcForm.of(table, conf);
  }

  @Override
  public WriterFactory layout(TableSchema schema, WriteOptions options, Configuration conf) {
    CompressionKind codec = codecNamed(Objects.requireNonNullElse(options.codec(), "snappy"));
    return options.stored() instanceof OrcForm form
        ? new OrcWriterFactory(
            schema,
            form.row(schema),
            options.codec() == null ? form.codec() : codec,
            form.metadata(),
            form.clock(schema))
        : new OrcWriterFactory(schema, OrcTypes.toOrc(schema), codec, Map.of(), OrcClock.UTC);
  }

  private static CompressionKind codecNamed(String codec) {
    return switch (codec) {
      case "none" -> CompressionKind.NONE;
      case "snappy" -> CompressionKind.SNAPPY;
      case "zstd", "zst" -> CompressionKind.ZSTD;
      case "lz4" -> CompressionKind.LZ4;
      case "zlib", "deflate", "gzip", "gz" -> CompressionKind.ZLIB;
      default -> throw FormatLimits.codec(NAME, codec, "snappy, zstd, lz4, zlib or none");
    };
  }
}
