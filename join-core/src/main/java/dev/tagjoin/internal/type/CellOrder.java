package dev.tagjoin.internal.type;

import dev.tagjoin.internal.bytes.Slice;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the cells of two columns of one row, in one thread. Two texts are compared by value
 * where they spell numbers or times, so that no sample of the rows can change the outcome.
 */
public final class CellOrder {
  /** Is the outcome if a cell is null. */
  public static final int NULL = Integer.MIN_VALUE;

  /** Matches what is surely meant as a number or a date, such as 1,5 or 31/12/2026. */
  private static final Pattern DIGITS = Pattern.compile("[-+\u2212]?\\d[-\\d.,'\u2019/\\h]*(:.*)?");

  private static final Pattern CLOCK = Pattern.compile("\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?");

  private final Readers natural;
  private final List<Readers> byValue;
  private final boolean needsOrder;
  private final boolean areTexts;
  private final boolean areStrings;
  private final Slice leftView = new Slice();
  private final Slice rightView = new Slice();

  private record Readers(Form form, ValueReader left, ValueReader right) {
    Readers(Operand left, Operand right, CommonType common) {
      this(
          common.form(),
          new ValueReader(new ValueRule(left, common)),
          new ValueReader(new ValueRule(right, common)));
    }
  }

  /**
   * Refuses columns whose types cannot meet.
   *
   * @param needsOrder whether it matters which cell is the greater, and not only if they are equal
   */
  public CellOrder(Operand left, Operand right, boolean needsOrder) {
    this.needsOrder = needsOrder;
    List<Operand> both = List.of(left, right);
    CommonType common = meetingOf(left, right);
    areStrings =
        both.stream()
            .allMatch(each -> each.type().isText() && each.origin() == Operand.Origin.STATED);
    areTexts = left.isUntyped() && right.isUntyped();
    boolean isOrdinal = common.form().isOrdinal();
    natural = new Readers(left, right, isOrdinal ? CommonType.in(Form.TEXT, both) : common);
    Stream<CommonType> forms =
        areTexts && (needsOrder || !areStrings)
            ? formsOfText(both).map(form -> CommonType.in(form, both))
            : Stream.of(common).filter(unused -> isOrdinal);
    byValue = forms.map(form -> new Readers(left, right, form)).toList();
  }

  /** Returns how the types of two columns meet, or refuses them if they cannot. */
  public static CommonType meetingOf(Operand left, Operand right) {
    return CommonType.of(List.of(stated(left), stated(right)));
  }

  /** A date format says that digits which fit it are a date, and no number. */
  private static Stream<Form> formsOfText(List<Operand> columns) {
    return columns.stream().anyMatch(column -> column.dateFormat() != null)
        ? Stream.of(Form.INSTANT, Form.NUMBER, Form.ADDRESS)
        : Stream.of(Form.NUMBER, Form.INSTANT, Form.ADDRESS);
  }

  /** Even an inferred type must give its order to the text that it meets. */
  private static Operand stated(Operand column) {
    return column.origin() == Operand.Origin.INFERRED ? column.stated() : column;
  }

  /**
   * Returns a number whose sign is that of left minus right, or {@link #NULL}.
   *
   * @throws IllegalArgumentException if an order is needed, and only one cell is a number or a time
   */
  public int compare(Slice left, Slice right) {
    Readers halfRead = null;
    // Words and ISO dates skip the readers that could only fail, which would be slow.
    boolean areWords = areTexts && isWord(left) && isWord(right);
    for (int index = 0; !areWords && index < byValue.size(); index++) {
      Readers readers = byValue.get(index);
      if (areTexts
          && readers.form == Form.NUMBER
          && startsWithYear(left)
          && startsWithYear(right)) {
        continue;
      }
      Slice one = readers.left.readOrNull(leftView.set(left));
      Slice other = readers.right.readOrNull(rightView.set(right));
      if (one != null && other != null) {
        return Integer.signum(one.compareTo(other));
      }
      halfRead = halfRead == null && (one != null || other != null) ? readers : halfRead;
    }
    Slice one = natural.left.read(leftView.set(left));
    Slice other = natural.right.read(rightView.set(right));
    if (one == null || other == null) {
      return NULL;
    }
    if (areWords || byValue.isEmpty()) {
      return Integer.signum(one.compareTo(other));
    }
    int order = Integer.signum(one.compareTo(other));
    if (needsOrder && !areStrings && !(isClock(one) && isClock(other))) {
      Readers meant = halfRead != null ? halfRead : meantBy(one, other);
      if (meant != null) {
        // One cell is no such value, so its reader words the error, unless that cell is blank.
        meant.left.read(leftView.set(left));
        meant.right.read(rightView.set(right));
        return NULL;
      }
    }
    return halfRead != null && !needsOrder ? 1 : order;
  }

  private static boolean isWord(Slice text) {
    for (int at = text.offset; at < text.end(); at++) {
      if (text.bytes[at] < 0 || (text.bytes[at] >= '0' && text.bytes[at] <= ':')) {
        return false;
      }
    }
    return true;
  }

  private static boolean startsWithYear(Slice text) {
    return text.length > 7
        && text.bytes[text.offset + 4] == '-'
        && text.bytes[text.offset + 7] == '-';
  }

  /** Times of day such as 09:30 are in order as text. */
  private static boolean isClock(Slice text) {
    return text.length > 2
        && text.bytes[text.offset + 2] == ':'
        && CLOCK.matcher(text.text()).matches();
  }

  /** Returns the readers of what two unreadable texts were meant to be, or null for words. */
  private @Nullable Readers meantBy(Slice one, Slice other) {
    if (!DIGITS.matcher(one.text()).matches() || !DIGITS.matcher(other.text()).matches()) {
      return null;
    }
    boolean isDate =
        one.text().matches("\\d\\d?([-/.])\\d\\d?\\1.*") || !Numbers.looksLocal(one.text());
    Form form = isDate ? Form.INSTANT : Form.NUMBER;
    return byValue.stream().filter(each -> each.form == form).findFirst().orElse(byValue.get(0));
  }
}
