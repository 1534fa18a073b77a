package dev.tagjoin.bench.data;

import java.nio.file.Path;
import java.util.List;

/** 10 M purchases and 1 M limits. About half of a customer's purchases are within each limit. */
record Purchases(int limitsPerCustomer) implements SqlInputs {
  static final Query WITHIN_LIMIT =
      new Query(
          List.of("id", "customer", "cents", "quantity", "most", "card"),
          "purchases JOIN limits ON customer = customer_id AND cents::INTEGER <= most::INTEGER",
          "join purchases limits --on customer=customer_id --if cents<=most");

  @Override
  public List<Relation> relations() {
    return List.of(
        new Relation("purchases", "id", "customer", "cents", "quantity"),
        new Relation("limits", "customer_id", "most", "card"));
  }

  @Override
  public List<String> queries(double scale, Path dataFolder) {
    int limits = Generator.scaled(1_000_000, scale);
    int customers = Math.max(1, limits / limitsPerCustomer);
    return List.of(
        """
        SELECT i, (seeded(i, 'customer') %% %s)::INTEGER, (seeded(i, 'cents') %% 100000)::INTEGER,
          (seeded(i, 'quantity') %% 100)::INTEGER
        FROM range(%s) t(i)\
        """
            .formatted(customers, Generator.scaled(10_000_000, scale)),
        """
        SELECT (i %% %s)::INTEGER, (seeded(i, 'most') %% 100000)::INTEGER, 'card ' || seeded(i, 'card') %% 50
        FROM range(%s) t(i) ORDER BY seeded(i, 'order')\
        """
            .formatted(customers, limits));
  }
}
