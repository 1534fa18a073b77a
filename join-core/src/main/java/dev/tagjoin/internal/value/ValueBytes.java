package dev.tagjoin.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.common.reflect.TypeToken;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.shipping.ProgramLoaders;
import dev.tagjoin.internal.shipping.Shipping;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.NotSerializableException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes any plain Java value as a kind and its content. Records, lists, sets, maps, entries and
 * optionals are taken apart, so they need not be serializable. A class is named only where it is
 * not the declared one.
 */
public final class ValueBytes {
  private static final Kind[] KINDS = Kind.values();

  private enum Kind {
    NULL,
    STRING,
    INT,
    LONG,
    DOUBLE,
    FLOAT,
    SHORT,
    BYTE,
    CHAR,
    BOOLEAN,
    DECIMAL,
    BYTES,
    DATE,
    INSTANT,
    LOCAL_TIME,
    UUID,
    ENUM,
    RECORD,
    WRITABLE,
    LIST,
    SET,
    MAP,
    ENTRY,
    OPTIONAL,
    SERIALIZED
  }

  private static final Map<Class<?>, Kind> PLAIN =
      ImmutableMap.<Class<?>, Kind>builder()
          .put(String.class, Kind.STRING)
          .put(Integer.class, Kind.INT)
          .put(Long.class, Kind.LONG)
          .put(Double.class, Kind.DOUBLE)
          .put(Float.class, Kind.FLOAT)
          .put(Short.class, Kind.SHORT)
          .put(Byte.class, Kind.BYTE)
          .put(Character.class, Kind.CHAR)
          .put(Boolean.class, Kind.BOOLEAN)
          .put(BigDecimal.class, Kind.DECIMAL)
          .put(byte[].class, Kind.BYTES)
          .put(LocalDate.class, Kind.DATE)
          .put(Instant.class, Kind.INSTANT)
          .put(LocalDateTime.class, Kind.LOCAL_TIME)
          .put(UUID.class, Kind.UUID)
          .put(Optional.class, Kind.OPTIONAL)
          .build();

  private ValueBytes() {}

  private static Kind kindOf(Object value, Type declared) {
    Kind plain = PLAIN.get(value.getClass());
    if (plain != null) {
      return plain;
    }
    if (value instanceof Enum<?> || value instanceof Record || value instanceof Writable) {
      return value instanceof Enum<?>
          ? Kind.ENUM
          : value instanceof Record ? Kind.RECORD : Kind.WRITABLE;
    }
    // A collection comes back as the usual one, so a component of a special class stays whole.
    Class<?> wanted =
        declared instanceof TypeVariable<?> || declared instanceof WildcardType
            ? Object.class
            : TypeToken.of(declared).getRawType();
    if (value instanceof SortedSet<?> || value instanceof SortedMap<?, ?>) {
      return Kind.SERIALIZED;
    }
    if (value instanceof List<?> && wanted.isAssignableFrom(ArrayList.class)) {
      return Kind.LIST;
    }
    if (value instanceof Set<?> && wanted.isAssignableFrom(LinkedHashSet.class)) {
      return Kind.SET;
    }
    if (value instanceof Map<?, ?> && wanted.isAssignableFrom(LinkedHashMap.class)) {
      return Kind.MAP;
    }
    return value instanceof Map.Entry<?, ?>
            && wanted.isAssignableFrom(AbstractMap.SimpleImmutableEntry.class)
        ? Kind.ENTRY
        : Kind.SERIALIZED;
  }

  public static void write(@Nullable Object value, Type declared, DataOutput out)
      throws IOException {
    Kind kind = value == null ? Kind.NULL : kindOf(value, declared);
    out.writeByte(Arrays.binarySearch(KINDS, kind));
    if (value == null) {
      return;
    }
    switch (kind) {
      case STRING, DECIMAL, UUID, LOCAL_TIME -> writeBytes(value.toString().getBytes(UTF_8), out);
      case INT, LONG, SHORT, BYTE -> WritableUtils.writeVLong(out, ((Number) value).longValue());
      case DOUBLE -> out.writeDouble((Double) value);
      case FLOAT -> out.writeFloat((Float) value);
      case CHAR -> out.writeChar((Character) value);
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case BYTES -> writeBytes((byte[]) value, out);
      case DATE -> WritableUtils.writeVLong(out, ((LocalDate) value).toEpochDay());
      case INSTANT -> {
        Instant time = (Instant) value;
        WritableUtils.writeVLong(out, time.getEpochSecond());
        WritableUtils.writeVInt(out, time.getNano());
      }
      case ENUM, RECORD, WRITABLE -> writeObject(value, declared, out);
      case LIST, SET -> writeAll((Collection<?>) value, argument(declared, 0), out);
      case MAP -> {
        writeAll(((Map<?, ?>) value).keySet(), argument(declared, 0), out);
        writeAll(((Map<?, ?>) value).values(), argument(declared, 1), out);
      }
      case ENTRY -> {
        write(((Map.Entry<?, ?>) value).getKey(), argument(declared, 0), out);
        write(((Map.Entry<?, ?>) value).getValue(), argument(declared, 1), out);
      }
      case OPTIONAL -> write(((Optional<?>) value).orElse(null), argument(declared, 0), out);
      default -> {
        try {
          writeBytes(Shipping.toBytes(value), out);
        } catch (NotSerializableException e) {
          throw new IOException(
              "a " + e.getMessage() + " is neither a Java record, a Writable nor Serializable", e);
        }
      }
    }
  }

  private static void writeObject(Object value, Type declared, DataOutput out) throws IOException {
    Class<?> type =
        value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    out.writeUTF(type.equals(declared) ? "" : type.getName());
    if (value instanceof Enum<?> constant) {
      out.writeUTF(constant.name());
    } else if (value instanceof Record) {
      RecordShape shape = RecordShape.of(type);
      for (int index = 0; index < shape.size(); index++) {
        write(shape.get(value, index), shape.type(index), out);
      }
    } else {
      ((Writable) value).write(out);
    }
  }

  private static void writeAll(Collection<?> values, Type declared, DataOutput out)
      throws IOException {
    WritableUtils.writeVInt(out, values.size());
    for (Object value : values) {
      write(value, declared, out);
    }
  }

  private static void writeBytes(byte[] bytes, DataOutput out) throws IOException {
    WritableUtils.writeVInt(out, bytes.length);
    out.write(bytes);
  }

  /** Reads what was written with the same declared type. */
  public static @Nullable Object read(Type declared, DataInput in) throws IOException {
    Kind kind = KINDS[in.readByte()];
    return switch (kind) {
      case NULL -> null;
      case STRING -> readText(in);
      case DECIMAL -> new BigDecimal(readText(in));
      case UUID -> UUID.fromString(readText(in));
      case LOCAL_TIME -> LocalDateTime.parse(readText(in));
      case INT -> WritableUtils.readVInt(in);
      case LONG -> WritableUtils.readVLong(in);
      case SHORT -> (short) WritableUtils.readVInt(in);
      case BYTE -> (byte) WritableUtils.readVInt(in);
      case DOUBLE -> in.readDouble();
      case FLOAT -> in.readFloat();
      case CHAR -> in.readChar();
      case BOOLEAN -> in.readBoolean();
      case BYTES -> readBytes(in);
      case DATE -> LocalDate.ofEpochDay(WritableUtils.readVLong(in));
      case INSTANT ->
          Instant.ofEpochSecond(WritableUtils.readVLong(in), WritableUtils.readVInt(in));
      case ENUM, RECORD, WRITABLE -> readObject(kind, declared, in);
      case LIST -> readAll(argument(declared, 0), in);
      case SET -> new LinkedHashSet<>(readAll(argument(declared, 0), in));
      case MAP -> {
        List<@Nullable Object> keys = readAll(argument(declared, 0), in);
        Iterator<@Nullable Object> values = readAll(argument(declared, 1), in).iterator();
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        keys.forEach(key -> map.put(key, values.next()));
        yield map;
      }
      case ENTRY ->
          new AbstractMap.SimpleImmutableEntry<>(
              read(argument(declared, 0), in), read(argument(declared, 1), in));
      case OPTIONAL -> Optional.ofNullable(read(argument(declared, 0), in));
      case SERIALIZED -> Shipping.fromBytes(readBytes(in), Object.class, Loader.current());
    };
  }

  private static Object readObject(Kind kind, Type declared, DataInput in) throws IOException {
    String name = in.readUTF();
    try {
      Class<?> type = name.isEmpty() ? (Class<?>) declared : Loader.find(name);
      if (kind == Kind.ENUM) {
        return constant(type, in.readUTF());
      }
      if (kind == Kind.WRITABLE) {
        Writable value =
            type == NullWritable.class
                ? NullWritable.get()
                : (Writable) ReflectionUtils.newInstance(type, null);
        value.readFields(in);
        return value;
      }
      RecordShape shape = RecordShape.of(type);
      @Nullable Object[] components = new Object[shape.size()];
      for (int index = 0; index < components.length; index++) {
        components[index] = read(shape.type(index), in);
      }
      return shape.create(components);
    } catch (ReflectiveOperationException e) {
      throw new IOException(
          Message.of(
              "cannot make a %s: %s",
              name.isEmpty() ? declared.getTypeName() : name, Throwables.getRootCause(e)),
          e);
    }
  }

  private static Object constant(Class<?> type, String name) {
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> ((Enum<?>) constant).name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static List<@Nullable Object> readAll(Type declared, DataInput in) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    for (int left = WritableUtils.readVInt(in); left > 0; left--) {
      values.add(read(declared, in));
    }
    return values;
  }

  private static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[WritableUtils.readVInt(in)];
    in.readFully(bytes);
    return bytes;
  }

  private static String readText(DataInput in) throws IOException {
    return new String(readBytes(in), UTF_8);
  }

  private static Type argument(Type declared, int index) {
    return declared instanceof ParameterizedType generic
            && index < generic.getActualTypeArguments().length
        ? generic.getActualTypeArguments()[index]
        : Object.class;
  }

  /** Finds and caches classes through the thread's loader, which in a task knows the job's jars. */
  private static final class Loader {
    private static final ThreadLocal<Configuration> LAST =
        ThreadLocal.withInitial(() -> new Configuration(false));

    static Class<?> find(String name) throws ClassNotFoundException {
      Class<?> known = current().getClassByNameOrNull(name);
      return known != null ? known : ProgramLoaders.findClass(name);
    }

    static Configuration current() {
      Configuration conf = LAST.get();
      conf.setClassLoader(
          requireNonNullElse(
              Thread.currentThread().getContextClassLoader(), Loader.class.getClassLoader()));
      return conf;
    }
  }
}
