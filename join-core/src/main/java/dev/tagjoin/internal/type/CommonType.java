package dev.tagjoin.internal.type;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.InvalidJoinException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the values of some columns are compared with each other. Keys, bounds, filters and
 * comparisons all resolve it here, once, before the job.
 *
 * @param emptyIsNull whether an empty value counts as null, as in a key of delimited text
 * @param parts for {@link Form#NESTED}, how the parts meet: a struct's fields by their folded
 *     names, or {@link #KEYS} and {@link #VALUES}
 */
public record CommonType(Form form, boolean emptyIsNull, Map<String, CommonType> parts)
    implements Serializable {
  /** Names the keys of a map among the parts. No folded name has a capital letter. */
  static final String KEYS = "Keys";

  /** Names the elements of a list, or the values of a map, among the parts. */
  static final String VALUES = "Values";

  /**
   * Returns the meeting that the columns' types call for. Text is read as the type that it meets.
   *
   * @throws InvalidJoinException if no two values could be equal
   */
  public static CommonType of(List<Operand> operands) {
    CommonType found = find(operands);
    if (found == null) {
      List<Operand> typed = operands.stream().filter(CommonType::isTyped).toList();
      Operand one = typed.get(0);
      Operand other =
          typed.stream()
              .filter(each -> find(List.of(one, each)) == null)
              .findFirst()
              .orElse(typed.get(1));
      throw Arguments.invalid(
          "The column %q is %t, but %q is %t, so no rows could match. Read one as another"
              + " type with %s.",
          one.name(), one.type().toString(), other.name(), other.type().toString(), Setting.TYPES);
    }
    return found;
  }

  /** Returns how a part of a key meets, and refuses JSON values that are never equal. */
  public static CommonType ofKey(List<Operand> all) {
    List<Operand> operands =
        all.stream().filter(each -> each.type().kind() != Type.Kind.NULL).toList();
    if (areUnlikeJson(operands)) {
      Operand one = operands.get(0);
      Operand other =
          operands.stream()
              .filter(each -> !jsonKind(each).equals(jsonKind(one)))
              .findFirst()
              .orElseThrow();
      boolean hasBooleans = operands.stream().anyMatch(each -> each.type().equals(Type.BOOLEAN));
      throw Arguments.invalid(
          "The key %q holds JSON %s, but %q holds JSON %s, so no rows could match. To match"
              + " them all the same, use %s, or read both as one type with %s.",
          one.name(),
          jsonKind(one),
          other.name(),
          jsonKind(other),
          Setting.KEY_TYPES.to(hasBooleans ? "text" : "number"),
          Setting.TYPES);
    }
    return of(all);
  }

  /** Returns how the columns meet, or compares them by their text if their types cannot. */
  public static CommonType orByText(List<Operand> operands) {
    CommonType found = find(operands);
    return found != null ? found : in(Form.TEXT, operands);
  }

  /** Has the columns meet in a form that the user or their values chose. */
  public static CommonType in(Form form, List<Operand> operands) {
    return new CommonType(
        form, operands.stream().anyMatch(each -> each.type().kind() == Type.Kind.TEXT), Map.of());
  }

  /**
   * Adapts this meeting to values that are compared, and not joined. Beside a type that has empty
   * values, delimited text tells them from null.
   */
  public CommonType comparing(List<Operand> operands) {
    boolean tellsApart =
        operands.stream()
            .anyMatch(each -> each.type().mayBeEmpty() && each.type().kind() != Type.Kind.TEXT);
    return withEmptyAsNull(emptyIsNull && !tellsApart);
  }

  public CommonType withEmptyAsNull(boolean isNull) {
    return new CommonType(form, isNull, parts);
  }

  public Domain domain() {
    return form.domain();
  }

  /**
   * Returns whether all are columns of JSON, each with one kind of value, and not all with the
   * same. Such types were only found in the values, so a string is not read as the number that it
   * meets.
   */
  private static boolean areUnlikeJson(List<Operand> operands) {
    return operands.stream()
            .allMatch(
                each ->
                    each.origin() == Operand.Origin.JSON && each.type().kind() != Type.Kind.JSON)
        && operands.stream().map(CommonType::jsonKind).distinct().count() > 1;
  }

  private static String jsonKind(Operand operand) {
    return operand.type().isNumber() ? "numbers" : operand.type().isText() ? "strings" : "booleans";
  }

  private static boolean isTyped(Operand operand) {
    return !operand.isUntyped() && operand.type().kind() != Type.Kind.NULL;
  }

  private static @Nullable CommonType find(List<Operand> all) {
    List<Operand> operands =
        all.stream().filter(each -> each.type().kind() != Type.Kind.NULL).toList();
    List<Operand> typed = operands.stream().filter(CommonType::isTyped).toList();
    if (areUnlikeJson(operands)) {
      return in(Form.JSON, all);
    }
    if (operands.stream().anyMatch(each -> each.type().kind() == Type.Kind.JSON)) {
      if (operands.stream()
          .allMatch(
              each ->
                  each.type().kind() == Type.Kind.JSON || each.origin() == Operand.Origin.JSON)) {
        return in(Form.JSON, all);
      }
      if (typed.isEmpty()) {
        return in(Form.TEXT_OR_JSON, all);
      }
    }
    boolean hasText = typed.size() < operands.size();
    // An inferred type must not make bad rows of the text that it meets.
    if (typed.isEmpty()
        || (hasText && typed.stream().allMatch(each -> each.origin() == Operand.Origin.INFERRED))) {
      // An inferred number has the plain spelling, so the text that it meets must get that too.
      boolean respells =
          typed.stream().anyMatch(each -> each.type().isNumber())
              && operands.stream().anyMatch(each -> each.locale() != null);
      return in(respells ? Form.TEXT_OR_VALUE : Form.TEXT, all);
    }
    Set<Form> forms = EnumSet.noneOf(Form.class);
    typed.forEach(each -> forms.add(Form.of(each.type())));
    if (forms.equals(Set.of(Form.NESTED))) {
      return nested(typed, operands);
    }
    Form form = common(forms, operands);
    if (form == null && typed.stream().anyMatch(each -> each.origin() == Operand.Origin.INFERRED)) {
      form = Form.TEXT;
    }
    return form == null ? null : in(form, all);
  }

  private static @Nullable Form common(Set<Form> forms, List<Operand> operands) {
    Form first = forms.iterator().next();
    if (forms.stream().anyMatch(form -> form.domain() != first.domain())) {
      return null;
    }
    if (first.domain() == Domain.TIME) {
      boolean allLocal =
          !forms.contains(Form.INSTANT) && operands.stream().noneMatch(Operand::isUntyped);
      // A day is the same day in any zone, but what two zones' clocks show must meet as instants.
      boolean onOneClock =
          operands.stream().allMatch(operands.get(0)::sharesZoneWith)
              || operands.stream().allMatch(each -> each.type().kind() == Type.Kind.DATE);
      return allLocal && onOneClock ? Form.LOCAL_TIME : Form.INSTANT;
    }
    if (forms.equals(Set.of(Form.BASE64))) {
      boolean spelled = operands.stream().anyMatch(each -> each.origin() != Operand.Origin.STATED);
      return spelled
          ? Form.BASE64
          : operands.stream().anyMatch(Operand::isUntyped) ? Form.TEXT : Form.BYTES;
    }
    if (forms.size() == 1) {
      return first;
    }
    return first.domain() == Domain.NUMBER
        ? Form.NUMBER
        : forms.equals(Set.of(Form.UUID, Form.BASE64)) ? Form.UUID : null;
  }

  private static @Nullable CommonType nested(List<Operand> typed, List<Operand> operands) {
    Type.Kind kind = typed.get(0).type().kind();
    Map<String, List<Operand>> byPart = new HashMap<>();
    for (Operand operand : typed) {
      if (operand.type().kind() != kind) {
        return null;
      }
      List<Column> children = operand.type().children();
      for (int index = 0; index < children.size(); index++) {
        String part =
            kind == Type.Kind.STRUCT
                ? ColumnNames.fold(children.get(index).name())
                : index == children.size() - 1 ? VALUES : KEYS;
        byPart
            .computeIfAbsent(part, unused -> new ArrayList<>())
            .add(operand.withType(children.get(index).type()));
      }
    }
    if (!byPart.isEmpty()
        && byPart.values().stream().allMatch(part -> part.size() < typed.size())) {
      return null;
    }
    Map<String, CommonType> parts = new HashMap<>();
    for (Map.Entry<String, List<Operand>> part : byPart.entrySet()) {
      if (typed.size() < operands.size()) {
        part.getValue().add(typed.get(0).literal());
      }
      CommonType common = find(part.getValue());
      if (common == null) {
        return null;
      }
      parts.put(part.getKey(), common);
    }
    return new CommonType(Form.NESTED, in(Form.NESTED, operands).emptyIsNull(), Map.copyOf(parts));
  }
}
