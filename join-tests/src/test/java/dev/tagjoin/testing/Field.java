package dev.tagjoin.testing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A random column, known to the tests alone. Its values are plain Java: every exact number is a
 * BigDecimal, bytes are Base64, and maps and structs are maps by text.
 */
public record Field(String name, Sort sort, int digits, int scale, List<Field> parts) {
  static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final List<String> NAMES =
      List.of("a", "Customer Name", "größe", "1st", "a-b", "a.b", "q\"uote", "名");
  private static final List<String> WORDS =
      List.of(
          "x",
          "Zoë",
          "a,\"b\"",
          "two\nlines",
          "\\",
          "😀",
          "007",
          "null",
          "\u0001",
          "y".repeat(200));

  public enum Sort {
    BOOLEAN,
    SHORT,
    INT,
    LONG,
    DECIMAL,
    FLOAT,
    DOUBLE,
    STRING,
    BYTES,
    DATE,
    TIMESTAMP,
    INSTANT,
    LIST,
    MAP,
    STRUCT
  }

  public static Field of(String name, Sort sort, Field... parts) {
    return new Field(name, sort, 0, 0, List.of(parts));
  }

  public static Field random(String suffix, int depth, Random random) {
    String name = NAMES.get(random.nextInt(NAMES.size())) + suffix;
    Sort sort =
        Sort.values()[random.nextInt(depth == 0 ? Sort.LIST.ordinal() : Sort.values().length)];
    int digits = 1 + random.nextInt(38);
    return switch (sort) {
      case DECIMAL -> new Field(name, sort, digits, random.nextInt(digits + 1), List.of());
      case LIST -> of(name, sort, random("", depth - 1, random));
      case MAP ->
          of(
              name,
              sort,
              of("key", random.nextBoolean() ? Sort.INT : Sort.STRING),
              random("", depth - 1, random));
      case STRUCT -> of(name, sort, random("0", depth - 1, random), random("1", depth - 1, random));
      default -> of(name, sort);
    };
  }

  public boolean isNested() {
    return !parts.isEmpty();
  }

  /** A value or null. Delimited text cannot tell an empty value from null, so it gets none. */
  public @Nullable Object draw(boolean empties, Random random) {
    return random.nextInt(6) == 0 ? null : present(empties, random);
  }

  /** A value for each part. */
  public Map<String, ?> drawRow(boolean empties, Random random) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    parts.forEach(part -> row.put(part.name, part.draw(empties, random)));
    return row;
  }

  private Object present(boolean empties, Random random) {
    int least = empties ? 0 : 1;
    long seconds = random.nextLong(-9_000_000_000L, 9_000_000_000L);
    int nanos = random.nextInt(3) == 0 ? 0 : random.nextInt(1_000_000_000);
    return switch (sort) {
      case BOOLEAN -> random.nextBoolean();
      case SHORT -> BigDecimal.valueOf((short) random.nextInt());
      case INT -> BigDecimal.valueOf(random.nextInt() >> random.nextInt(32));
      case LONG -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64));
      case DECIMAL -> {
        BigInteger size =
            new BigInteger(random.nextInt(130), random).mod(BigInteger.TEN.pow(digits));
        yield new BigDecimal(random.nextBoolean() ? size : size.negate(), scale);
      }
      case FLOAT -> (float) Math.scalb(random.nextGaussian(), random.nextInt(-40, 80));
      case DOUBLE -> Math.scalb(random.nextGaussian(), random.nextInt(-40, 80));
      case STRING ->
          random
              .ints(random.nextInt(least, 3), 0, WORDS.size())
              .mapToObj(WORDS::get)
              .collect(Collectors.joining());
      case BYTES -> {
        byte[] bytes = new byte[random.nextInt(least, 9)];
        random.nextBytes(bytes);
        yield Base64.getEncoder().encodeToString(bytes);
      }
      case DATE -> LocalDate.ofEpochDay(random.nextInt(-700_000, 2_900_000));
      case TIMESTAMP -> LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC);
      case INSTANT -> Instant.ofEpochSecond(seconds, nanos / 1000 * 1000L);
      case LIST ->
          Stream.generate(() -> parts.get(0).draw(true, random)).limit(random.nextInt(4)).toList();
      case MAP, STRUCT -> {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        for (int index = 0, count = sort == Sort.MAP ? random.nextInt(3) : parts.size();
            index < count;
            index++) {
          String key =
              sort == Sort.MAP
                  ? parts.get(0).present(true, random).toString()
                  : parts.get(index).name;
          entries.put(key, part(key).draw(true, random));
        }
        yield entries;
      }
    };
  }

  /** The field of a map's values, or a struct's field of this name. */
  Field part(String key) {
    return sort == Sort.MAP ? parts.get(1) : Iterables.find(parts, part -> part.name.equals(key));
  }

  /**
   * Brings what some reader returned into the form of {@link #draw}.
   *
   * @param spelled whether it passed through text, and so may be a string whatever its type
   */
  public @Nullable Object settle(@Nullable Object read, boolean spelled) {
    if (read == null) {
      return null;
    }
    Object value = spelled ? parse(read) : read;
    return switch (sort) {
      case SHORT, INT, LONG, DECIMAL -> new BigDecimal(((Number) value).toString()).setScale(scale);
      case BYTES -> Base64.getEncoder().encodeToString((byte[]) value);
      case LIST ->
          ((List<?>) value).stream().map(item -> parts.get(0).settle(item, spelled)).toList();
      case MAP, STRUCT -> {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        ((Map<?, ?>) value)
            .forEach(
                (key, item) ->
                    entries.put(key.toString(), part(key.toString()).settle(item, spelled)));
        yield entries;
      }
      default -> value;
    };
  }

  private Object parse(Object read) {
    String text = read.toString();
    try {
      return switch (sort) {
        case BOOLEAN -> JSON.readValue(text, Boolean.class);
        case SHORT, INT, LONG, DECIMAL -> new BigDecimal(text);
        case FLOAT -> Float.valueOf(text);
        case DOUBLE -> Double.valueOf(text);
        case STRING -> read;
        case BYTES -> Base64.getDecoder().decode(text);
        case DATE -> LocalDate.parse(text);
        case TIMESTAMP -> LocalDateTime.parse(text);
        case INSTANT -> Instant.parse(text);
        case LIST, MAP, STRUCT ->
            read instanceof String ? JSON.readValue(text, Object.class) : read;
      };
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
