package com.example.shop;

import java.util.Optional;

/** Formats the result. Only tasks load this class, so it can stand in for a bundled library. */
final class Lines {
  private Lines() {}

  static String of(Optional<Order> order, Optional<String> customer) {
    return order.isEmpty()
        ? "," + customer.orElseThrow()
        : order.get() + "," + customer.map(line -> line.split(",", -1)[1]).orElse("");
  }
}
