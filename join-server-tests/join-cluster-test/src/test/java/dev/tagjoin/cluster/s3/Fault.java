package dev.tagjoin.cluster.s3;

import java.util.function.Predicate;

/** Refuses one of the changes from a given request on, and in an outage every request after it. */
final class Fault implements Predicate<String> {
  private final Predicate<String> first;
  private final int step;
  private final boolean outage;
  private int changes;

  Fault(Predicate<String> first, int step, boolean outage) {
    this.first = first;
    this.step = step;
    this.outage = outage;
  }

  @Override
  public boolean test(String request) {
    if (hasStruck()) {
      return outage;
    }
    boolean counts = changes > 0 ? !request.matches("(GET|HEAD) .*") : first.test(request);
    return counts && changes++ == step;
  }

  boolean hasStruck() {
    return changes > step;
  }
}
