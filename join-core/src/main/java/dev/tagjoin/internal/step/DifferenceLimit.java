package dev.tagjoin.internal.step;

import java.math.BigDecimal;

/** How many rows of a diff may differ: a number, or a share of the larger table. */
public record DifferenceLimit(BigDecimal amount, boolean isPercent) {
  public DifferenceLimit {
    amount = amount.stripTrailingZeros();
  }

  /** Returns the rows that may differ if the larger table has so many. */
  public long rowsOf(long larger) {
    return (isPercent ? amount.multiply(BigDecimal.valueOf(larger)).movePointLeft(2) : amount)
        .longValue();
  }

  @Override
  public String toString() {
    return amount.toPlainString() + (isPercent ? "%" : "");
  }
}
