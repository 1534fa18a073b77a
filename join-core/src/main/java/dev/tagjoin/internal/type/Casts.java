package dev.tagjoin.internal.type;

import com.google.common.base.Utf8;
import com.google.common.io.BaseEncoding;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Puts a value into another type, exactly or not at all: the new cell equals the old one wherever
 * the two types meet.
 */
public final class Casts {
  private static final int UUID_BYTES = 16;
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private Casts() {}

  /**
   * Returns the type of a left column that also takes a right one's values. It stays as it is
   * unless a wider one holds both.
   */
  public static Type common(Type left, Type right) {
    Type wider = Widening.common(left, right);
    if (wider != null) {
      return wider;
    }
    boolean keepsLeft =
        !left.isText()
            && left.kind() != Type.Kind.JSON
            && left.isNested() == right.isNested()
            && isPossible(right, left);
    return keepsLeft ? left : Type.STRING;
  }

  /** Returns whether some value of one type could be held by the other. */
  public static boolean isPossible(Type from, Type to) {
    if (Encodings.isEncoded(to)) {
      return Encodings.mayDecode(from, to) || isPossible(from, Encodings.plain(to));
    }
    if (from.kind() == Type.Kind.NULL
        || to.isText()
        || to.kind() == Type.Kind.JSON
        || from.equals(to)
        || (to.isNested() && (from.isText() || from.kind() == Type.Kind.JSON))) {
      return true;
    }
    if (from.isNested() || to.isNested()) {
      if (from.kind() != to.kind()) {
        return false;
      }
      List<Integer> partners = SchemaPairing.ofChildren(from, to);
      return !partners.contains(SchemaPairing.ABSENT)
          && IntStream.range(0, partners.size())
              .allMatch(
                  child ->
                      isPossible(
                          from.children().get(child).type(),
                          to.children().get(partners.get(child)).type()));
    }
    Form source = Form.of(from);
    Form target = Form.of(to);
    if (from.isText() || from.kind() == Type.Kind.JSON) {
      return target != Form.TEXT && to.kind() != Type.Kind.HALF;
    }
    return source.isOrdinal()
        ? (source.domain() == target.domain() && to.kind() != Type.Kind.HALF)
            || (from.isExactNumber() && target == Form.BOOLEAN)
        : source == target || EnumSet.of(Form.UUID, Form.BASE64).equals(EnumSet.of(source, target));
  }

  /** Returns a cast. A value that one of the operand's null tokens spells becomes null. */
  public static Conversion of(Operand from, Type to) {
    Conversion ofAny = Encodings.isEncoded(to) ? Encodings.decoding(from, to) : find(from, to);
    boolean holdsEmpty =
        to.isText() || to.kind() == Type.Kind.JSON || to.kind() == Type.Kind.BINARY;
    Conversion cast =
        from.type().kind() != Type.Kind.TEXT || holdsEmpty
            ? ofAny
            : (cell, out) -> cell.length > 0 && ofAny.apply(cell, out);
    if (from.nullTokens().isEmpty()) {
      return cast;
    }
    NullTokens nulls = new NullTokens(from);
    return (cell, out) -> !nulls.include(cell) && cast.apply(cell, out);
  }

  /**
   * Returns a cast that the user did not ask for. It refuses a string that says more than its
   * number or time, such as "01067" or "", and JSON that is no string as bytes.
   */
  public static Conversion keeping(Operand from, Type to) {
    Conversion cast = of(from, to);
    boolean isJson = from.type().kind() == Type.Kind.JSON;
    boolean toBytes = to.kind() == Type.Kind.BINARY;
    if (!(isJson || from.type().kind() == Type.Kind.STRING)
        || Encodings.isEncoded(to)
        || !(toBytes || Form.of(to).isOrdinal())) {
      return cast;
    }
    NullTokens nulls = new NullTokens(from);
    int quotes = isJson ? 2 : 0;
    return (cell, out) -> {
      boolean isString = !isJson || cell.bytes[cell.offset] == '"';
      boolean loses =
          toBytes
              ? !isString
              : isString
                  && (cell.length == quotes
                      || (to.isNumber() && !isPlainNumber(from.plainText(cell))));
      if (loses && !nulls.include(cell)) {
        throw new IllegalArgumentException(
            Message.of(
                "%q would not read back from the type %t.", CellText.of(from.type(), cell), to));
      }
      return cast.apply(cell, out);
    };
  }

  /**
   * Returns the cast of a value that a table is to store. It is {@link #keeping}, and also refuses
   * text that has more digits than a float gives back.
   */
  public static Conversion storing(Operand from, Type to) {
    Conversion cast = keeping(from, to);
    if (to.kind() != Type.Kind.FLOAT || from.type().isNumber()) {
      return cast;
    }
    Slice view = new Slice();
    return (cell, out) -> {
      int start = out.length();
      String text = cell.length > Numbers.FLOAT_DIGITS ? from.plainText(cell) : null;
      if (!cast.apply(cell, out)) {
        return false;
      }
      if (text != null
          && !Floats.keepsDigits(Cells.floating(view.set(out.array(), start, Float.BYTES)), text)) {
        out.setLength(start);
        throw unfit(text, to);
      }
      return true;
    };
  }

  private static boolean isPlainNumber(String text) {
    return JsonParts.isNumber(text) || text.matches("NaN|-?Infinity");
  }

  /** Appends the new cell, and says whether there is one. */
  public static boolean tryApply(Conversion cast, Slice cell, ByteBuilder out) {
    try {
      return cast.apply(cell, out);
    } catch (IllegalArgumentException unfit) {
      return false;
    }
  }

  private static Conversion find(Operand operand, Type to) {
    Type from = operand.type();
    if (LocalNumbers.mayHold(from) && to.kind() == Type.Kind.TEXT && !to.label().isEmpty()) {
      return LocalNumbers.spelling(from, to);
    }
    // A float's 0.1 must become a double's 0.1, which widening its bits does not give.
    if (to.equals(Widening.common(from, to))
        && !from.isNested()
        && !(from.isFloating() && from.kind() != to.kind())) {
      Conversion wider = Widening.conversion(from, to);
      return wider != null ? wider : Casts::copy;
    }
    if (!isPossible(from, to)) {
      return (cell, out) -> {
        throw unfit(CellText.of(from, cell), to);
      };
    }
    if (from.kind() == Type.Kind.TEXT && to.kind() == Type.Kind.JSON && !to.label().isEmpty()) {
      return TextAsJson.of(operand, to);
    }
    if (to.isNested() && !from.isNested()) {
      return new JsonConversion(operand, to);
    }
    if (to.isNested()) {
      Conversion parts =
          SchemaFit.ofNested(
              from,
              to,
              (part, target) -> keeping(operand.withType(part).withNullTokens(List.of()), target));
      return parts != null ? parts : Casts::copy;
    }
    if (Form.of(to).isOrdinal()) {
      return new OrdinalCast(operand, to);
    }
    ByteBuilder spelled = new ByteBuilder();
    boolean takesBytes =
        (from.kind() == Type.Kind.BINARY && to.kind() != Type.Kind.JSON)
            || (to.kind() == Type.Kind.BINARY
                && (from.kind() == Type.Kind.UUID || operand.origin() == Operand.Origin.STATED));
    return (cell, out) -> {
      if (to.kind() == Type.Kind.JSON) {
        CellText.writeJson(from, cell, out);
      } else if (takesBytes) {
        putBytes(cell, from, to, out);
      } else {
        spelled.clear();
        CellText.write(from, cell, spelled);
        putText(spelled.viewIn(cell), to, out);
      }
      return true;
    };
  }

  /** Converts a cell without changing it. */
  public static boolean copy(Slice cell, ByteBuilder out) {
    out.write(cell);
    return true;
  }

  private static void putBytes(Slice cell, Type from, Type to, ByteBuilder out) {
    int length = to.kind() == Type.Kind.UUID ? UUID_BYTES : to.size();
    if (to.isText()
        ? !Utf8.isWellFormed(cell.bytes, cell.offset, cell.length)
        : length > 0 && cell.length != length) {
      throw unfit(CellText.of(from, cell), to);
    }
    out.write(cell);
  }

  private static void putText(Slice text, Type to, ByteBuilder out) {
    if (to.isText()) {
      out.write(text);
      return;
    }
    String trimmed = TextFolder.trim(text).text();
    Boolean truth = Literals.truth(text);
    if (to.kind() == Type.Kind.BOOLEAN && truth != null) {
      Cells.putWhole(truth ? 1 : 0, out);
    } else if (to.kind() == Type.Kind.UUID && UUID_TEXT.matcher(trimmed).matches()) {
      out.write(HexFormat.of().parseHex(trimmed.replace("-", "")));
    } else if (to.kind() == Type.Kind.BINARY && BaseEncoding.base64().canDecode(trimmed)) {
      putBytes(Slice.of(BaseEncoding.base64().decode(trimmed)), to, to, out);
    } else {
      throw unfit(trimmed, to);
    }
  }

  static IllegalArgumentException unfit(String value, Type type) {
    return new IllegalArgumentException(
        Display.quoted(value) + " does not fit the type " + Display.plain(type.toString()) + ".");
  }
}
