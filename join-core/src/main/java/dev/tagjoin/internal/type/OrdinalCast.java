package dev.tagjoin.internal.type;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Casts to a number, a time or a span, through the form in which values are compared. */
final class OrdinalCast implements Conversion {
  private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);

  private final Type from;
  private final Type to;
  private final ValueReader values;
  private final Slice view = new Slice();

  OrdinalCast(Operand from, Type to) {
    this.from = from.type();
    this.to = to;
    values = new ValueReader(new ValueRule(from, CommonType.in(Form.of(to), List.of())));
  }

  @Override
  public boolean apply(Slice cell, ByteBuilder out) {
    Slice ordinal = values.read(view.set(cell));
    if (ordinal == null) {
      return false;
    }
    if (to.isFloating()) {
      putFloating(ordinal, cell, out);
    } else if (!putSmall(ordinal, out)) {
      putLarge(ordinal, cell, out);
    }
    return true;
  }

  private void putFloating(Slice ordinal, Slice cell, ByteBuilder out) {
    boolean single = to.kind() == Type.Kind.FLOAT;
    Number number = Ordinals.decode(ordinal.bytes, ordinal.offset);
    double value = single ? number.floatValue() : number.doubleValue();
    if (number instanceof BigDecimal exact
        && (Double.isInfinite(value) || Floats.meaning(value, single).compareTo(exact) != 0)) {
      throw Casts.unfit(CellText.of(from, cell), to);
    }
    // Zero has one ordinal, and two signs.
    boolean negativeZero = value == 0 && CellText.of(from, cell).strip().startsWith("-");
    Cells.putFloating(negativeZero ? -0.0 : value, single, out);
  }

  // The usual values, without making an object.
  private boolean putSmall(Slice ordinal, ByteBuilder out) {
    long units = Ordinals.toUnits(ordinal, to.scale());
    if (units == Ordinals.NO_UNITS) {
      return false;
    }
    long day = SECONDS_PER_DAY.longValue();
    long whole = to.kind() == Type.Kind.DATE ? units / day : units;
    boolean fits =
        switch (to.kind()) {
          case DECIMAL ->
              to.size() > Type.LONG_DIGITS || Math.abs(whole) < LongMath.pow(10, to.size());
          case DATE -> units % day == 0 && whole == (int) whole;
          default ->
              (whole >= 0 || to.kind() != Type.Kind.UNSIGNED)
                  && Long.SIZE - Long.numberOfLeadingZeros(Math.abs(whole)) < to.size();
        };
    if (fits) {
      Cells.putWhole(whole, out);
    }
    return fits;
  }

  private void putLarge(Slice ordinal, Slice cell, ByteBuilder out) {
    if (!(Ordinals.decode(ordinal.bytes, ordinal.offset) instanceof BigDecimal value)) {
      throw Casts.unfit(CellText.of(from, cell), to);
    }
    BigDecimal[] units =
        value.divideAndRemainder(
            to.kind() == Type.Kind.DATE
                ? SECONDS_PER_DAY
                : BigDecimal.ONE.movePointLeft(to.scale()));
    BigInteger whole = units[0].toBigInteger();
    boolean fits =
        switch (to.kind()) {
          case DECIMAL -> whole.abs().compareTo(BigInteger.TEN.pow(to.size())) < 0;
          case UNSIGNED -> whole.signum() >= 0 && whole.bitLength() <= to.size();
          case DATE -> whole.bitLength() < Integer.SIZE;
          default -> whole.bitLength() < to.size();
        };
    if (!fits || units[1].signum() != 0) {
      throw Casts.unfit(CellText.of(from, cell), to);
    }
    Cells.putWhole(whole, out);
  }
}
