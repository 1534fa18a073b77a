package dev.tagjoin.internal.type;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tells which fields of a type's structs some values give, by paths such as {@code address.zip}.
 */
public final class StructFields {
  /** Stands in a path for the elements of a list or the values of a map. */
  public static final String ELEMENTS = "[]";

  private StructFields() {}

  /**
   * Returns whether a type is a struct whose fields stand alone, unlike those of a union or a
   * variant.
   */
  public static boolean areIndependent(Type type) {
    List<Column> fields = type.children();
    return type.kind() == Type.Kind.STRUCT
        && type.label().isEmpty()
        && !IntStream.range(0, fields.size())
            .allMatch(at -> fields.get(at).name().equals("member" + at));
  }

  /** Adds the paths in {@code to} that the values of a type give. */
  public static void ofType(Type from, Type to, String path, Set<String> given) {
    if (!to.isNested() || from.kind() != to.kind()) {
      return;
    }
    given.add(path + ".");
    List<Integer> partners = SchemaPairing.ofChildren(from, to);
    for (int index = 0; index < partners.size(); index++) {
      int twin = partners.get(index);
      if (twin >= 0) {
        given.add(below(path, to, twin));
        ofType(
            from.children().get(index).type(),
            to.children().get(twin).type(),
            below(path, to, twin),
            given);
      }
    }
  }

  /** Adds the paths in {@code to} that a JSON value gives. */
  public static void ofJson(String json, Type to, String path, Set<String> given) {
    if (to.kind() == Type.Kind.STRUCT && JsonParts.isObject(json)) {
      given.add(path + ".");
      JsonParts.members(json)
          .forEach(
              (name, value) -> {
                int field = SchemaPairing.byName(to.children(), List.of(name));
                if (field >= 0) {
                  given.add(below(path, to, field));
                  ofJson(value, to.children().get(field).type(), below(path, to, field), given);
                }
              });
    } else if (to.isNested() && to.kind() != Type.Kind.STRUCT) {
      Type item = to.children().get(to.children().size() - 1).type();
      Iterables.concat(JsonParts.elements(json), JsonParts.members(json).values())
          .forEach(value -> ofJson(value, item, path + ELEMENTS, given));
    }
  }

  /** Returns the paths that are not given, of the fields whose struct is. */
  public static List<String> lacking(Type type, String path, Predicate<String> isGiven) {
    List<String> lacking = new ArrayList<>();
    for (int index = 0; index < type.children().size(); index++) {
      String inner = below(path, type, index);
      if (areIndependent(type) && isGiven.test(path + ".") && !isGiven.test(inner)) {
        lacking.add(inner);
      }
      lacking.addAll(lacking(type.children().get(index).type(), inner, isGiven));
    }
    return lacking;
  }

  private static String below(String path, Type type, int child) {
    return path
        + (type.kind() == Type.Kind.STRUCT ? "." + type.children().get(child).name() : ELEMENTS);
  }
}
