package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.StringsAsBytes;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.type.Addresses;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TextContent;
import dev.tagjoin.internal.type.Times;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.KeyType;
import java.io.IOException;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds how the columns of some tables meet, with a look at their first values where types do not
 * tell.
 */
final class CommonTypes {
  private final List<InputTable> tables;

  private final Set<String> notes = new LinkedHashSet<>();

  CommonTypes(List<InputTable> tables) {
    this.tables = tables;
  }

  List<InputTable> tables() {
    return tables;
  }

  InputTable tableOf(ResultColumn.Origin origin) {
    return tables.get(origin.input());
  }

  Operand operand(ResultColumn.Origin origin) {
    return tableOf(origin).operand(origin.index());
  }

  private List<Operand> operands(List<ResultColumn.Origin> origins) {
    return origins.stream().map(this::operand).toList();
  }

  List<String> firstValues(ResultColumn.Origin origin) throws IOException {
    return tableOf(origin).firstValues(origin.index());
  }

  /** Returns what the user should know about the columns that have met so far. */
  List<String> notes() {
    return List.copyOf(notes);
  }

  /**
   * Returns how one part of a key is compared. {@code asked} is the type that the user named, or
   * null. In a join an empty text is a null key, while diff and apply tell it from null as they do
   * in any column.
   */
  CommonType ofKey(List<ResultColumn.Origin> origins, @Nullable KeyType asked, Operation operation)
      throws IOException {
    CommonType byTypes = ofKeyOperands(operands(origins), asked);
    CommonType common =
        checked(asked == null ? betweenSpellings(byTypes, origins, false) : byTypes, origins);
    if (!operation.is(Operation.Use.MATCHES)) {
      return common.comparing(operands(origins));
    }
    return common.withEmptyAsNull(
        origins.stream()
            .anyMatch(
                each -> tableOf(each).scanner().columns().get(each.index()).isDelimitedText()));
  }

  private static CommonType ofKeyOperands(List<Operand> operands, @Nullable KeyType asked) {
    if (asked == null) {
      return CommonType.ofKey(operands);
    }
    Form form =
        switch (asked) {
          case TEXT -> Form.TEXT;
          case NUMBER -> Form.NUMBER;
          case DATE -> Form.INSTANT;
        };
    CommonType natural = CommonType.orByText(operands);
    if (natural.form() == Form.JSON && form == Form.TEXT) {
      return CommonType.in(Form.TEXT_OR_JSON, operands);
    }
    return natural.domain() == form.domain() ? natural : CommonType.in(form, operands);
  }

  /** Returns how compared columns meet. Where their types cannot, their values differ. */
  CommonType ofComparison(List<ResultColumn.Origin> origins) throws IOException {
    CommonType common = betweenSpellings(CommonType.orByText(operands(origins)), origins, true);
    return checked(common.comparing(operands(origins)), origins);
  }

  /**
   * Returns how texts meet whose locales or zones differ, or with {@code byFormat} their date
   * formats. The same bytes may then mean different values, so each number and time meets by its
   * value.
   */
  private CommonType betweenSpellings(
      CommonType common, List<ResultColumn.Origin> origins, boolean byFormat) throws IOException {
    List<Operand> operands = operands(origins);
    boolean oneSpelling =
        operands.stream().map(Operand::locale).distinct().count() < 2
            && (!byFormat || operands.stream().map(Operand::dateFormat).distinct().count() < 2);
    if (common.form() != Form.TEXT
        || (oneSpelling && inOneZone(origins))
        || origins.stream().anyMatch(each -> tableOf(each).isDeclared(each.index()))
        || isCopiedText(origins)) {
      return common;
    }
    Set<TextContent> contents = contentsOf(origins);
    boolean areTimes =
        EnumSet.of(TextContent.DATES, TextContent.TIMES).containsAll(contents)
            && contents.contains(TextContent.TIMES);
    return CommonType.in(areTimes ? Form.INSTANT : Form.TEXT_OR_VALUE, operands);
  }

  /**
   * Returns whether a column starts with values that only another column's spelling can read, such
   * as addresses that look like grouped numbers. It is then a copy of that text, and meets it as
   * text.
   */
  private boolean isCopiedText(List<ResultColumn.Origin> origins) throws IOException {
    for (ResultColumn.Origin origin : origins) {
      List<String> values = operand(origin).isUntyped() ? firstValues(origin) : List.of();
      if (!readsAny(operand(origin), values)
          && operands(origins).stream().anyMatch(other -> readsAny(other, values))) {
        return true;
      }
    }
    return false;
  }

  private static boolean readsAny(Operand spelling, List<String> values) {
    Times times = spelling.times();
    return values.stream()
        .anyMatch(value -> spelling.plainNumber(value) != null || times.parse(value) != null);
  }

  private boolean inOneZone(List<ResultColumn.Origin> origins) {
    return operands(origins).stream()
        .allMatch(each -> each.sharesZoneWith(operand(origins.get(0))));
  }

  /** Returns what the columns hold, apart from those that show no value. */
  private Set<TextContent> contentsOf(List<ResultColumn.Origin> origins) throws IOException {
    Set<TextContent> contents = EnumSet.noneOf(TextContent.class);
    for (ResultColumn.Origin origin : origins) {
      contents.add(TextContent.of(operand(origin), firstValues(origin)));
    }
    contents.remove(TextContent.NOTHING);
    return contents;
  }

  /**
   * Returns how times, points and bounds meet. {@code formatIsTaken} says that a date format does
   * not show that they are times, since it serves a key.
   */
  CommonType ofAxis(List<ResultColumn.Origin> origins, boolean formatIsTaken) throws IOException {
    List<Operand> operands = operands(origins);
    // Even an inferred type must give its order to the text that it meets.
    CommonType typed =
        CommonType.of(
            operands.stream()
                .map(each -> each.origin() == Operand.Origin.INFERRED ? each.stated() : each)
                .toList());
    return checked(
        typed.form().isOrdinal()
            ? typed
            : CommonType.in(
                requireNonNullElse(formOfText(origins, formatIsTaken), Form.INSTANT), operands),
        origins);
  }

  /**
   * Returns how values meet that may lie a margin apart, or null unless they are numbers or times.
   */
  @Nullable CommonType ofMargin(List<ResultColumn.Origin> origins) throws IOException {
    List<Operand> operands = operands(origins);
    if (operands.stream()
        .anyMatch(
            each ->
                !each.isUntyped()
                    && each.type().kind() != Type.Kind.NULL
                    && !Form.of(each.type()).isOrdinal())) {
      return null;
    }
    boolean hasValues = false;
    for (ResultColumn.Origin origin : origins) {
      hasValues |= !operand(origin).isUntyped() || !firstValues(origin).isEmpty();
    }
    CommonType common = ofAxis(origins, true);
    return hasValues
            && operands.stream().allMatch(Operand::isUntyped)
            && formOfText(origins, true) == null
        ? null
        : common;
  }

  /**
   * Refuses a distance without a unit if the columns, which meet in this type, are known to hold
   * times.
   */
  void requireUnit(
      Setting setting, Distance distance, List<ResultColumn.Origin> origins, CommonType common)
      throws IOException {
    if (distance.lacksUnit()
        && common.domain().countsSeconds()
        && (operands(origins).stream().anyMatch(each -> Form.of(each.type()).isOrdinal())
            || formOfText(origins, true) == Form.INSTANT)) {
      throw Arguments.invalid(
          "%s is the number %s, but %q holds dates or times. Give a span of time with its"
              + " unit, such as %sd or %ss.",
          setting, distance, operand(origins.get(0)).name(), distance, distance);
    }
  }

  /** Returns how addresses meet the CIDR blocks in this column. */
  CommonType ofNetworks(ResultColumn.Origin blocks) throws IOException {
    List<String> values = firstValues(blocks);
    if (!values.isEmpty()
        && values.stream()
            .noneMatch(value -> Addresses.isAddress(value.replaceFirst("/\\d+$", "")))) {
      throw Arguments.invalid(
          "%s takes a low and a high bound, or else CIDR blocks like 10.0.0.0/8, but %q holds"
              + " %q.",
          Setting.BETWEEN, operand(blocks).name(), values.get(0));
    }
    return CommonType.in(Form.ADDRESS, List.of());
  }

  // Null if no value shows one.
  private @Nullable Form formOfText(List<ResultColumn.Origin> origins, boolean formatIsTaken)
      throws IOException {
    for (ResultColumn.Origin origin :
        origins.stream()
            .sorted(Comparator.comparing(each -> operand(each).dateFormat() == null))
            .toList()) {
      String pattern = operand(origin).dateFormat();
      if (pattern != null && !formatIsTaken) {
        return Form.INSTANT;
      }
      Times times = operand(origin).times();
      for (String value : firstValues(origin)) {
        Form form =
            times.parse(value) != null
                ? Form.INSTANT
                : operand(origin).suggestsNumbers(value)
                    ? Form.NUMBER
                    : Addresses.isAddress(value) ? Form.ADDRESS : null;
        if (form != null) {
          return form;
        }
      }
    }
    return null;
  }

  CommonType checked(CommonType common, List<ResultColumn.Origin> origins) throws IOException {
    if (common.form() == Form.BASE64) {
      StringsAsBytes.refuseAgainstText(
          origins.stream()
              .map(each -> new StringsAsBytes.Side(tableOf(each), each.index(), each.input() == 0))
              .toList());
    } else if (common.form() == Form.INSTANT) {
      // A day is the same day in any zone, also where text spells it.
      if (!inOneZone(origins) && contentsOf(origins).equals(Set.of(TextContent.DATES))) {
        return new CommonType(Form.LOCAL_TIME, common.emptyIsNull(), common.parts());
      }
      if (origins.stream().anyMatch(each -> tableOf(each).zone() == null)) {
        noteDefaultZone(origins);
      }
    }
    return common;
  }

  private void noteDefaultZone(List<ResultColumn.Origin> origins) throws IOException {
    ResultColumn.Origin local = null;
    boolean meetsInstant = !inOneZone(origins);
    for (ResultColumn.Origin origin : origins) {
      Operand operand = operand(origin);
      Times times = operand.times();
      List<Boolean> areInstants =
          operand.isUntyped()
              ? firstValues(origin).stream()
                  .filter(value -> times.parse(value) != null)
                  .map(times::isInstant)
                  .toList()
              : operand.type().isPointInTime() ? List.of(operand.type().utc()) : List.of();
      boolean lacksZone = areInstants.contains(false) && tableOf(origin).zone() == null;
      local = local == null && lacksZone ? origin : local;
      meetsInstant |= areInstants.contains(true);
    }
    if (local != null && meetsInstant) {
      notes.add(
          Message.of(
              "Times without a zone in %q of %s were taken as UTC, to meet times that have one."
                  + " Name their zone with %s.",
              operand(local).name(), tableOf(local).name(), Setting.TIME_ZONE));
    }
  }
}
