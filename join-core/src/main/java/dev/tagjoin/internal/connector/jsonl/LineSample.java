package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.connector.jsonl.JsonMembers.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A line that has been parsed name by name, from which a {@link LinePattern} is cut. */
final class LineSample {
  private final int from;
  private final int to;
  private final Stencil.Builder text;
  private final List<Leaf> leaves = new ArrayList<>();

  /** What a pattern does with a value. */
  private enum Role {
    /** It must be the sample's. */
    FIXED,
    /** It may differ, and is scanned in full. */
    READ,
    /** Nobody reads it, so it is held against a stencil, or skipped if it varies too much. */
    UNREAD
  }

  /**
   * A value that is not taken apart.
   *
   * @param hash stands for the stencil of its text
   */
  private record Leaf(Field field, Role role, int start, int end, long hash) {}

  /** Takes the current line, whose {@code deciding} fields other lines must have as it does. */
  LineSample(JsonObjects objects, Collection<Field> deciding) {
    from = objects.start();
    to = from + objects.length();
    text = new Stencil.Builder(objects.text().array(), from, to);
    if (!objects.isNull()) {
      addLeaves(objects.members(), deciding);
    }
  }

  private void addLeaves(JsonMembers object, Collection<Field> deciding) {
    Field field = object.first();
    for (int left = object.size(); left > 0; left--, field = field.follower()) {
      if (field.inner != null && text.isObjectAt(field.start)) {
        addLeaves(field.inner, deciding);
        continue;
      }
      boolean isFixed = field.isPinned || field.hasOwnParser() || deciding.contains(field);
      Role role = isFixed ? Role.FIXED : object.isRead(field) ? Role.READ : Role.UNREAD;
      if (role == Role.UNREAD) {
        text.loosen(field.start, field.end);
      }
      leaves.add(
          new Leaf(field, role, field.start, field.end, text.hashOf(field.start, field.end)));
    }
  }

  int length() {
    return to - from;
  }

  /** Returns whether another has the same fields, with the same values in the fixed ones. */
  boolean isVariantOf(LineSample other) {
    boolean isSame = leaves.size() == other.leaves.size();
    for (int index = 0; isSame && index < leaves.size(); index++) {
      Leaf own = leaves.get(index);
      Leaf its = other.leaves.get(index);
      isSame = own.field == its.field && (own.role != Role.FIXED || own.hash == its.hash);
    }
    return isSame;
  }

  /** Notes the unread fields in which no one stencil fits both this sample and a variant of it. */
  void noteVarying(LineSample variant, Set<Field> varying) {
    for (int index = 0; index < leaves.size(); index++) {
      Leaf own = leaves.get(index);
      if (own.role == Role.UNREAD && own.hash != variant.leaves.get(index).hash) {
        varying.add(own.field);
      }
    }
  }

  /**
   * Returns the pattern that puts the values of some fields into the columns at the same indexes.
   *
   * @param varying the unread fields that it scans past, since a stencil would seldom fit them
   * @param unwanted takes the values that are scanned only to see that they are sound
   */
  LinePattern cut(
      JsonScanner scanner,
      List<@Nullable Field> fields,
      JsonValue[][] columns,
      Set<Field> varying,
      JsonValue[] unwanted) {
    Map<Field, JsonValue[]> wanted = new HashMap<>();
    List<JsonValue[]> absent = new ArrayList<>();
    List<LinePattern.Copy> copies = new ArrayList<>();
    for (int index = 0; index < columns.length; index++) {
      Field field = index < fields.size() ? fields.get(index) : null;
      if (field == null) {
        absent.add(columns[index]);
        continue;
      }
      JsonValue[] first = wanted.putIfAbsent(field, columns[index]);
      if (first != null) {
        copies.add(new LinePattern.Copy(first, columns[index]));
      }
    }
    List<LinePattern.Step> steps = new ArrayList<>();
    int start = from;
    for (Leaf leaf : leaves) {
      JsonValue[] column =
          wanted.getOrDefault(leaf.field, leaf.role == Role.READ ? unwanted : null);
      if (column != null || (leaf.role == Role.UNREAD && varying.contains(leaf.field))) {
        // The byte after a fixed number shows that no further digit follows.
        int end = leaf.role == Role.FIXED ? leaf.end + 1 : leaf.start;
        steps.add(new LinePattern.Step(text.cut(start, end), leaf.start - start, column));
        start = leaf.end;
      }
    }
    return new LinePattern(
        scanner,
        steps.toArray(new LinePattern.Step[0]),
        text.cut(start, to),
        absent.toArray(new JsonValue[0][]),
        copies.toArray(new LinePattern.Copy[0]));
  }
}
