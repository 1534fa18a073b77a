package com.example.shop;

/** A line {@code id,customer}, whose customer may be empty. */
record Order(String id, String customer) {
  static Order parse(String line) {
    String[] fields = line.split(",", -1);
    if (fields.length != 2) {
      throw new IllegalArgumentException("an order has two fields");
    }
    return new Order(fields[0], fields[1]);
  }

  @Override
  public String toString() {
    return id + "," + customer;
  }
}
