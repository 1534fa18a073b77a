package dev.tagjoin.internal.connector;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.TimeScales;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about where and how a table is written.
 *
 * @param inParts whether {@code path} is a folder of parts, and not one file
 * @param header whether text starts with a header; null leaves that to the inputs
 * @param target the Iceberg table that takes the result, once it is {@linkplain #resolved resolved}
 */
public record SinkOptions(
    @Nullable Path path,
    @Nullable OutputStream stream,
    boolean inParts,
    @Nullable FileFormat format,
    @Nullable String codec,
    @Nullable String delimiter,
    boolean spreadsheet,
    @Nullable Boolean header,
    List<String> partitionBy,
    @Nullable TimeUnit timeUnit,
    LakeSink lake,
    @Nullable LakeTarget target) {
  private static final Map<String, String> CODECS =
      Map.of(
          "gz", "gzip", "bz2", "bzip2", "zst", "zstd", "zstd", "zstd", "lz4", "lz4", "snappy",
          "snappy", "deflate", "deflate");

  /**
   * Looks whether the result goes to an Iceberg table. Its files are then Parquet, and the table
   * lays them out.
   */
  public SinkOptions resolved(RunContext run) throws IOException {
    if (!lake.creates()
        && (path == null || LakeKind.at(path, run.conf()) != LakeKind.ICEBERG || !inParts)) {
      if (!lake.buckets().isEmpty()) {
        throw new InvalidJoinException(
            Setting.BUCKET_BY + " needs an Iceberg table: " + Setting.ICEBERG + ".");
      }
      return this;
    }
    LakeTarget table = LakeKind.ICEBERG.load("Opener", LakeTarget.Opener.class).open(this, run);
    return new SinkOptions(
        null,
        null,
        true,
        FileFormat.PARQUET,
        codec,
        null,
        false,
        null,
        List.of(),
        timeUnit,
        lake,
        table);
  }

  /**
   * The format that was asked for, or that the path's suffix names; else text for a stream, and
   * {@code usual} for files.
   */
  public FileFormat chooseFormat(FileFormat usual) {
    FileFormat named =
        format != null ? format : path == null ? FileFormat.CSV : Formats.ofName(path);
    boolean asText = delimiter != null || spreadsheet || header != null;
    if (asText && named != null && named != FileFormat.CSV) {
      throw new InvalidJoinException(
          "A delimiter, a header and "
              + Setting.SPREADSHEET
              + " serve delimited text, but the output is "
              + Display.name(named)
              + ".");
    }
    return named != null ? named : asText ? FileFormat.CSV : usual;
  }

  /** The files of a result with these columns, which are without those that name folders. */
  public TableFiles files(
      Format chosen,
      TableSchema schema,
      List<PartitionColumn> partitions,
      WriteOptions usual,
      Configuration conf)
      throws IOException {
    if (target != null) {
      return target.files(schema);
    }
    if (!partitions.isEmpty() && (!inParts || schema.size() == 0)) {
      throw new InvalidJoinException(
          Setting.PARTITION_BY
              + (inParts ? " leaves no column for the files." : " needs a folder to write to."));
    }
    String bySuffix =
        inParts || path == null || usual.stored() != null
            ? null
            : CODECS.get(
                path.getName().toLowerCase(Locale.ROOT).replaceFirst("(?s)^[^.]*$|.*\\.", ""));
    return new TableFiles(
        chosen.layout(
            schema,
            options(codec != null ? codec.toLowerCase(Locale.ROOT) : bySuffix, usual),
            conf),
        !inParts,
        partitions);
  }

  /** The files of a side output in the same format, and in its usual codec. */
  public TableFiles sideFiles(
      Format chosen, TableSchema schema, WriteOptions usual, Configuration conf) {
    return new TableFiles(chosen.layout(schema, options(null, usual), conf), false, List.of());
  }

  private WriteOptions options(@Nullable String ownCodec, WriteOptions usual) {
    boolean hasTabs = path != null && path.getName().matches("(?is).*\\.tsv(\\.\\w+)?");
    return new WriteOptions(
        ownCodec,
        delimiter != null ? delimiter : hasTabs ? "\t" : usual.delimiter(),
        requireNonNullElse(header, usual.header()),
        spreadsheet,
        usual.stored());
  }

  /** Adds what a report says of it. */
  public Settings addTo(Settings others) {
    return others
        .with(Setting.OUTPUT_FORMAT, format)
        .with(Setting.COMPRESS, codec)
        .with(Setting.TIME_UNIT, timeUnit == null ? null : TimeScales.name(timeUnit))
        .with(Setting.PARTITION_BY, partitionBy)
        .withFlag(Setting.SPREADSHEET, spreadsheet)
        .withFlag(Setting.OUTPUT_HEADER, Boolean.TRUE.equals(header))
        .withFlag(Setting.NO_OUTPUT_HEADER, Boolean.FALSE.equals(header));
  }
}
