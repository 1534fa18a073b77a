package dev.tagjoin.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The suite's data and what a join of it must give. Half the orders have one customer, who is
 * listed twice; most others have an unknown customer; a few have none, and a few are malformed.
 */
public final class Shop {
  public static final String HOT_CUSTOMER = "7";
  public static final String BAD_ORDER = "one,field,more";

  private static final int ORDERS = 60_000;
  private static final int CUSTOMERS = 500;

  public final List<String> orders = new ArrayList<>();
  public final List<String> customers = new ArrayList<>(List.of(HOT_CUSTOMER + ",twin"));
  public final List<String> matches = new ArrayList<>();
  public final List<String> loneOrders = new ArrayList<>();
  public final List<String> loneCustomers;

  public Shop() {
    IntStream.range(0, CUSTOMERS).forEach(id -> customers.add(id + ",name" + id));
    IntStream.range(0, ORDERS).mapToObj(Shop::order).forEach(orders::add);
    Map<String, List<String>> byId =
        customers.stream().collect(Collectors.groupingBy(line -> field(line, 0)));
    loneCustomers = new ArrayList<>(customers);
    for (String order : orders) {
      List<String> partners = byId.getOrDefault(field(order, 1), List.of());
      partners.forEach(customer -> matches.add(order + "," + field(customer, 1)));
      loneCustomers.removeAll(partners);
      if (partners.isEmpty() && !order.equals(BAD_ORDER)) {
        loneOrders.add(order);
      }
    }
  }

  private static String order(int id) {
    if (id % 10_000 == 4_001) {
      return BAD_ORDER;
    }
    String customer = id % 2 == 0 ? HOT_CUSTOMER : id % 97 == 0 ? "" : Integer.toString(id % 9_000);
    return "order" + id + "," + customer;
  }

  private static String field(String line, int index) {
    return line.split(",", -1)[index];
  }

  public List<String> leftJoin() {
    List<String> rows = new ArrayList<>(matches);
    loneOrders.forEach(order -> rows.add(order + ","));
    return rows;
  }

  public List<String> fullJoin() {
    List<String> rows = leftJoin();
    loneCustomers.forEach(customer -> rows.add("," + customer));
    return rows;
  }

  public long badOrders() {
    return orders.stream().filter(BAD_ORDER::equals).count();
  }

  public Map<String, Long> orderCounts() {
    long nullKeys = loneOrders.stream().filter(order -> order.endsWith(",")).count();
    return counts(orders.size(), badOrders(), nullKeys, loneOrders.size() - nullKeys);
  }

  public Map<String, Long> customerCounts() {
    return counts(customers.size(), 0, 0, loneCustomers.size());
  }

  private static Map<String, Long> counts(long read, long rejected, long nullKey, long unmatched) {
    return Map.of(
        "read", read,
        "rejected", rejected,
        "null_key", nullKey,
        "matched", read - rejected - nullKey - unmatched,
        "unmatched", unmatched);
  }
}
