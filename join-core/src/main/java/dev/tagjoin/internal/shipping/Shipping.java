package dev.tagjoin.internal.shipping;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.message.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Carries objects between the client and its tasks by Java serialization. */
public final class Shipping {
  private Shipping() {}

  public static byte[] toBytes(Object value) throws IOException {
    ByteBuilder bytes = new ByteBuilder(4096);
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          @Override
          protected void annotateClass(Class<?> type) throws IOException {
            writeLong(ProgramLoaders.register(type.getClassLoader()));
          }
        }) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  /** Whether two values are shipped alike, as two objects of one lambda with equal captures are. */
  public static boolean alike(Object one, Object other) {
    try {
      return one.equals(other) || Arrays.equals(toBytes(one), toBytes(other));
    } catch (IOException unshippable) {
      return false;
    }
  }

  /** The classes of everything that {@code value} holds, lambdas' owners included. */
  public static Set<Class<?>> classesIn(Object value) throws IOException {
    Set<Class<?>> classes = new LinkedHashSet<>();
    try (ObjectOutputStream out =
        new ObjectOutputStream(OutputStream.nullOutputStream()) {
          @Override
          protected void annotateClass(Class<?> type) {
            classes.add(type);
          }
        }) {
      out.writeObject(value);
    }
    return classes;
  }

  /**
   * Finds a class through its own loader if this process shipped it, and else through the job's,
   * which knows {@code -libjars}.
   */
  public static <T> T fromBytes(byte[] bytes, Class<T> type, Configuration conf)
      throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass name)
              throws IOException, ClassNotFoundException {
            ClassLoader own = ProgramLoaders.find(readLong());
            if (own != null) {
              return Class.forName(name.getName(), false, own);
            }
            Class<?> found = conf.getClassByNameOrNull(name.getName());
            return found != null ? found : super.resolveClass(name);
          }
        }) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(
          "The class " + e.getMessage() + " is not in the job's jar. Add its jar with -libjars.",
          e);
    }
  }

  /** Returns a copy, as a task would have, so that the user's objects stay untouched. */
  public static <T> T copy(T value, Class<T> type, Configuration conf) throws IOException {
    return fromBytes(toBytes(value), type, conf);
  }

  /** Base64 keeps a configuration from trimming, expanding or refusing the user's text. */
  public static void put(Configuration conf, String name, Object value) throws IOException {
    conf.set(name, Base64.getEncoder().encodeToString(toBytes(value)));
  }

  public static <T> T get(Configuration conf, String name, Class<T> type) throws IOException {
    String encoded = conf.getRaw(name);
    if (encoded == null) {
      throw new IOException("The job's configuration has no " + name + ".");
    }
    return fromBytes(Base64.getDecoder().decode(encoded), type, conf);
  }

  /** Says why {@code value}, called {@code role}, cannot reach the tasks; null if it can. */
  public static @Nullable String obstacle(String role, Object value) {
    try {
      toBytes(value);
      return null;
    } catch (IOException e) {
      return Message.of(
          "Cannot ship %s to the tasks: it holds a %s, which is not Serializable."
              + " Capture only serializable values, or use a static method.",
          role, e.getMessage());
    }
  }
}
