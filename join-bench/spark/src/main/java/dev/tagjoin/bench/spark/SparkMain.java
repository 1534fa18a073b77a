package dev.tagjoin.bench.spark;

import org.apache.spark.sql.SparkSession;

/** Runs each argument as a statement on a two-thread Spark that listens on loopback only. */
public final class SparkMain {
  private SparkMain() {}

  public static void main(String[] statements) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.log.level", "WARN")
            // The default of 200 is meant for a cluster.
            .config("spark.sql.shuffle.partitions", 8)
            .getOrCreate();
    for (String statement : statements) {
      spark.sql(statement);
    }
    spark.stop();
  }
}
