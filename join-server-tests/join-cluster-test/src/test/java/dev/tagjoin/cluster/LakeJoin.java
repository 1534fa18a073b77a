package dev.tagjoin.cluster;

import static dev.tagjoin.cluster.Rows.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Joins two Iceberg tables bucket by bucket into a third. Only that join is a job of the cluster.
 */
public final class LakeJoin {
  private static final String EMBEDDED = " -Dmapreduce.framework.name=local";

  private LakeJoin() {}

  /** Runs {@code tagjoin join}. */
  public interface Command {
    HadoopClient.Outcome join(String arguments) throws Exception;
  }

  /** {@code in} has the shop's files, and {@code catalog} are the options of an empty one. */
  public static void assertExact(Command tagjoin, String in, String catalog) throws Exception {
    String copy = " " + in + "/customers.csv --on 1=name --type anti " + catalog + EMBEDDED;
    tagjoin
        .join(
            in
                + "/orders.csv"
                + copy
                + " --bad-rows skip -o iceberg:shop.orders --bucket-by customer=4")
        .assertSuccess();
    tagjoin
        .join(in + "/customers.csv" + copy + " -o iceberg:shop.customers --bucket-by customer=2")
        .assertSuccess();

    HadoopClient.Outcome joined =
        tagjoin
            .join(
                "iceberg:shop.orders iceberg:shop.customers --on customer --type full"
                    + " --strategy bucketed --split-size 1k -o iceberg:shop.sales "
                    + catalog)
            .assertSuccess();

    assertThat(joined.err()).contains("(bucketed)", "from snapshot");
    assertSameRows(
        tagjoin.join("iceberg:shop.sales" + copy).assertSuccess().out().lines().skip(1).toList(),
        new Shop().fullJoin());
  }
}
