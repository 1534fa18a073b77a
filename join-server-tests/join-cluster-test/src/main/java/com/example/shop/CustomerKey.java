package com.example.shop;

import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.source.AbstractKeyExtractor;

/** An order's customer. The keys match only if the job's configuration has reached the task. */
final class CustomerKey extends AbstractKeyExtractor<Order> {
  private static final long serialVersionUID = 1;

  private final Faults faults;
  private transient String prefix;

  CustomerKey(Faults faults) {
    this.faults = faults;
  }

  @Override
  protected void setUp() {
    prefix = configuration().get("shop.customer.prefix");
    faults.evidence().keepSurroundings(configuration());
  }

  @Override
  public void extract(Order order, KeyWriter key) throws InterruptedException {
    faults.countRow();
    key.putText(order.customer().isEmpty() ? null : prefix + order.customer());
  }
}
