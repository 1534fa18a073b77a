package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.option.Strategy;
import java.io.Serializable;

/**
 * A step of a join and how it runs.
 *
 * @param index its place in the chain, from 0
 */
public record PlannedStep(int index, JoinSpec join, Exchange exchange) implements Serializable {
  public boolean isLookup() {
    return exchange.strategy() == Strategy.BROADCAST;
  }

  /**
   * Returns whether a lookup has rows to write that only the client can tell, once all tasks have
   * finished.
   */
  public boolean writesLateRows() {
    return isLookup() && join.needs().writesWithout(exchange.probeSource());
  }

  /**
   * Returns whether the lookup also holds the rows with a null key, and marks them by an empty
   * order. Reading them again in a task would change their places in the input.
   */
  public boolean holdsNullKeys() {
    return isLookup() && join.needs().rowOrder() == Needs.RowOrder.NUMBERED;
  }
}
