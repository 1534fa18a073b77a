package dev.tagjoin.internal.connector.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.lake.LakeValues;
import dev.tagjoin.internal.connector.lake.PartitionTransform;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.BatchBuilder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionTransformTest {
  private final Random random = new Random(1);

  private Object draw(Type type) {
    long whole = random.nextLong() >> random.nextInt(64);
    return switch (type.kind()) {
      case STRING ->
          random
              .ints(random.nextInt(6), 0, 4)
              .mapToObj(List.of("a", "é", "北", "😀")::get)
              .collect(Collectors.joining());
      case BINARY ->
          ByteBuffer.wrap(Arrays.copyOf(Longs.toByteArray(random.nextLong()), random.nextInt(9)));
      case UUID -> new UUID(random.nextLong(), whole);
      case DECIMAL -> BigDecimal.valueOf(whole, type.scale());
      case DATE -> (Object) (int) (whole % 3_000_000);
      case TIME -> (Object) Math.floorMod(whole, 86_400_000_000L);
      case TIMESTAMP -> (Object) (whole / 4);
      default -> type.size() == Long.SIZE ? (Object) whole : (Object) (int) whole;
    };
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int",
        "long",
        "decimal(20, 2)",
        "date",
        "time",
        "timestamp",
        "timestamptz_ns",
        "string",
        "binary",
        "uuid"
      })
  @SuppressWarnings("unchecked")
  void agreesWithIceberg(String name) {
    org.apache.iceberg.types.Type source = Types.fromPrimitiveString(name);
    Type type = IcebergFields.typeOf(source);
    Map<String, PartitionTransform.Kind> kinds =
        Map.of(
            "bucket[13]",
            PartitionTransform.Kind.BUCKET,
            "truncate[3]",
            PartitionTransform.Kind.TRUNCATE,
            "year",
            PartitionTransform.Kind.YEAR,
            "month",
            PartitionTransform.Kind.MONTH,
            "day",
            PartitionTransform.Kind.DAY,
            "hour",
            PartitionTransform.Kind.HOUR);
    for (String spelled : new TreeSet<>(kinds.keySet())) {
      Transform<Object, Object> theirs = (Transform<Object, Object>) Transforms.fromString(spelled);
      PartitionTransform ours =
          new PartitionTransform(
              List.of(0), type, kinds.get(spelled), spelled.startsWith("bucket") ? 13 : 3);
      for (int round = 0; round < 500 && theirs.canTransform(source); round++) {
        Object value = draw(type);
        BatchBuilder batch = new BatchBuilder(List.of(type.layout()));
        batch.column(0).add(Slice.of(LakeValues.cell(type, value)));
        batch.endRow();
        ByteBuilder out = new ByteBuilder();
        ours.put(batch.build(), 0, new Slice(), out);
        assertThat(Cells.framed(out.array(), 0, new Slice()).copy())
            .as("%s of %s", spelled, value)
            .isEqualTo(
                LakeValues.cell(
                    IcebergFields.typeOf(theirs.getResultType(source)),
                    theirs.bind(source).apply(value)));
      }
    }
  }
}
