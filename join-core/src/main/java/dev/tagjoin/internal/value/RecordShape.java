package dev.tagjoin.internal.value;

import com.google.common.base.Throwables;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes the objects of one Java record class apart, and puts them together. */
public final class RecordShape {
  private static final ClassValue<RecordShape> SHAPES =
      new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
          return new RecordShape(type);
        }
      };

  private final Constructor<?> constructor;
  private final Method[] accessors;
  private final java.lang.reflect.Type[] types;

  private RecordShape(Class<?> type) {
    RecordComponent[] parts = type.getRecordComponents();
    accessors = Arrays.stream(parts).map(RecordComponent::getAccessor).toArray(Method[]::new);
    types =
        Arrays.stream(parts)
            .map(RecordComponent::getGenericType)
            .toArray(java.lang.reflect.Type[]::new);
    try {
      constructor =
          type.getDeclaredConstructor(
              Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
    constructor.setAccessible(true);
    AccessibleObject.setAccessible(accessors, true);
  }

  public static RecordShape of(Class<?> type) {
    return SHAPES.get(type);
  }

  int size() {
    return types.length;
  }

  java.lang.reflect.Type type(int component) {
    return types[component];
  }

  public @Nullable Object get(Object record, int component) {
    try {
      return accessors[component].invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "cannot read a " + record.getClass().getName() + ": " + Throwables.getRootCause(e), e);
    }
  }

  Object create(@Nullable Object[] components) throws ReflectiveOperationException {
    return constructor.newInstance(components);
  }
}
