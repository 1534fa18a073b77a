package dev.tagjoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.DOUBLE;
import static org.apache.parquet.format.Type.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Uses ORC's library as Hive does, with timestamps in the JVM's zone. */
final class OrcPeer {
  private OrcPeer() {}

  static void write(Field row, List<? extends Map<String, ?>> rows, File file) throws IOException {
    Configuration conf = new Configuration();
    conf.setLong("orc.stripe.row.count", 4096);
    Path path = Storage.localPath(file);
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(conf)
            .fileSystem(Storage.of(path, conf))
            .setSchema(typeOf(row))
            .setProlepticGregorian(true)
            .compress(CompressionKind.ZLIB)
            .bloomFilterColumns(row.parts().get(0).name())
            .rowIndexStride(1000);
    try (Writer out = OrcFile.createWriter(path, options)) {
      for (List<? extends Map<String, ?>> some :
          Lists.partition(rows, VectorizedRowBatch.DEFAULT_SIZE)) {
        VectorizedRowBatch batch = out.getSchema().createRowBatch();
        batch.reset();
        StructColumnVector columns = new StructColumnVector(some.size(), batch.cols);
        some.forEach(values -> put(row, values, columns, batch.size++));
        out.addRowBatch(batch);
      }
    }
  }

  private static TypeDescription typeOf(Field field) {
    List<TypeDescription> parts = field.parts().stream().map(OrcPeer::typeOf).toList();
    return switch (field.sort()) {
      case SHORT -> TypeDescription.createShort();
      case LONG -> TypeDescription.createLong();
      case BYTES -> TypeDescription.createBinary();
      case INSTANT -> TypeDescription.createTimestampInstant();
      case DECIMAL ->
          TypeDescription.createDecimal().withScale(field.scale()).withPrecision(field.digits());
      case LIST -> TypeDescription.createList(parts.get(0));
      case MAP -> TypeDescription.createMap(parts.get(0), parts.get(1));
      case STRUCT -> {
        TypeDescription struct = TypeDescription.createStruct();
        field.parts().forEach(part -> struct.addField(part.name(), typeOf(part)));
        yield struct;
      }
      default -> TypeDescription.fromString(field.sort().name());
    };
  }

  private static void put(Field field, @Nullable Object value, ColumnVector vector, int at) {
    vector.ensureSize(at + 1, true);
    if (value == null) {
      vector.noNulls = false;
      vector.isNull[at] = true;
      return;
    }
    switch (field.sort()) {
      case BOOLEAN -> ((LongColumnVector) vector).vector[at] = value.equals(true) ? 1 : 0;
      case SHORT, INT, LONG ->
          ((LongColumnVector) vector).vector[at] = Long.parseLong(value.toString());
      case DECIMAL ->
          ((DecimalColumnVector) vector).set(at, HiveDecimal.create((BigDecimal) value));
      case FLOAT, DOUBLE ->
          ((DoubleColumnVector) vector).vector[at] = ((Number) value).doubleValue();
      case STRING -> ((BytesColumnVector) vector).setVal(at, value.toString().getBytes(UTF_8));
      case BYTES ->
          ((BytesColumnVector) vector).setVal(at, Base64.getDecoder().decode(value.toString()));
      case DATE ->
          ((DateColumnVector) vector).setUsingProlepticCalendar(true).vector[at] =
              ((LocalDate) value).toEpochDay();
      case TIMESTAMP ->
          ((TimestampColumnVector) vector).set(at, Timestamp.valueOf((LocalDateTime) value));
      case INSTANT -> ((TimestampColumnVector) vector).set(at, Timestamp.from((Instant) value));
      case LIST -> {
        ListColumnVector list = (ListColumnVector) vector;
        list.offsets[at] = list.childCount;
        ((List<?>) value)
            .forEach(item -> put(field.parts().get(0), item, list.child, list.childCount++));
        list.lengths[at] = list.childCount - list.offsets[at];
      }
      case MAP -> {
        MapColumnVector map = (MapColumnVector) vector;
        map.offsets[at] = map.childCount;
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          put(field.parts().get(0), entry.getKey(), map.keys, map.childCount);
          put(field.parts().get(1), entry.getValue(), map.values, map.childCount++);
        }
        map.lengths[at] = map.childCount - map.offsets[at];
      }
      case STRUCT -> {
        for (int index = 0; index < field.parts().size(); index++) {
          Field part = field.parts().get(index);
          put(
              part,
              ((Map<?, ?>) value).get(part.name()),
              ((StructColumnVector) vector).fields[index],
              at);
        }
      }
    }
  }

  static List<?> read(File file) throws IOException {
    Configuration conf = new Configuration();
    Path path = Storage.localPath(file);
    List<@Nullable Object> rows = new ArrayList<>();
    try (Reader in =
            OrcFile.createReader(
                path,
                OrcFile.readerOptions(conf)
                    .filesystem(Storage.of(path, conf))
                    .convertToProlepticGregorian(true));
        RecordReader batches = in.rows()) {
      VectorizedRowBatch batch = in.getSchema().createRowBatch();
      while (batches.nextBatch(batch)) {
        StructColumnVector columns = new StructColumnVector(batch.size, batch.cols);
        IntStream.range(0, batch.size).forEach(at -> rows.add(get(in.getSchema(), columns, at)));
      }
    }
    return rows;
  }

  private static @Nullable Object get(TypeDescription type, ColumnVector vector, int index) {
    int at = vector.isRepeating ? 0 : index;
    if (!vector.noNulls && vector.isNull[at]) {
      return null;
    }
    List<TypeDescription> parts = type.getChildren();
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    return switch (type.getCategory()) {
      case BOOLEAN -> ((LongColumnVector) vector).vector[at] == 1;
      case DECIMAL -> ((DecimalColumnVector) vector).vector[at].getHiveDecimal().bigDecimalValue();
      case FLOAT -> (float) ((DoubleColumnVector) vector).vector[at];
      case DOUBLE -> ((DoubleColumnVector) vector).vector[at];
      case STRING -> new String(bytes((BytesColumnVector) vector, at), UTF_8);
      case BINARY -> bytes((BytesColumnVector) vector, at);
      case DATE -> LocalDate.ofEpochDay(((LongColumnVector) vector).vector[at]);
      case TIMESTAMP -> ((TimestampColumnVector) vector).asScratchTimestamp(at).toLocalDateTime();
      case TIMESTAMP_INSTANT -> ((TimestampColumnVector) vector).asScratchTimestamp(at).toInstant();
      case LIST ->
          items(vector, at)
              .mapToObj(item -> get(parts.get(0), ((ListColumnVector) vector).child, item))
              .toList();
      case MAP -> {
        MapColumnVector map = (MapColumnVector) vector;
        items(map, at)
            .forEach(
                item ->
                    entries.put(
                        String.valueOf(get(parts.get(0), map.keys, item)),
                        get(parts.get(1), map.values, item)));
        yield entries;
      }
      case STRUCT -> {
        for (int part = 0; part < parts.size(); part++) {
          entries.put(
              type.getFieldNames().get(part),
              get(parts.get(part), ((StructColumnVector) vector).fields[part], at));
        }
        yield entries;
      }
      default -> ((LongColumnVector) vector).vector[at];
    };
  }

  private static IntStream items(ColumnVector vector, int at) {
    MultiValuedColumnVector many = (MultiValuedColumnVector) vector;
    return IntStream.range((int) many.offsets[at], (int) (many.offsets[at] + many.lengths[at]));
  }

  private static byte[] bytes(BytesColumnVector vector, int at) {
    return vector.length[at] == 0
        ? new byte[0]
        : Arrays.copyOfRange(
            vector.vector[at], vector.start[at], vector.start[at] + vector.length[at]);
  }
}
