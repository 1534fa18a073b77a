"""Writes a workload's result with Polars: WORKLOAD DATA_FOLDER OUTPUT_FOLDER COLUMN,..."""

import sys
from pathlib import Path

import polars as pl

workload, folder, output = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
columns = sys.argv[4].split(",")


def csv(name, *numbers, kind=pl.Int32):
    """Only what is compared is parsed."""
    types = dict.fromkeys(numbers, kind)
    return pl.scan_csv(folder / f"{name}.csv", infer_schema=False, schema_overrides=types)


def pipes(name, key):
    return pl.scan_csv(
        folder / f"{name}.txt",
        has_header=False,
        separator="|",
        quote_char=None,
        infer_schema=False,
        schema_overrides={key: pl.Int32},
    )


def join(left, right, left_key, right_key, how="inner"):
    return left.join(right, left_on=left_key, right_on=right_key, how=how)


def by_time(name, column):
    """Keeps the text beside the time, which is faster than printing it again."""
    time = pl.col(column).str.to_datetime("%Y-%m-%dT%H:%M:%S%.6f", cache=False)
    return csv(name).with_columns(time=time).sort("time")


def star():
    customers = join(
        csv("customer", "c_custkey", "c_nationkey"), csv("nation", "n_nationkey"), "c_nationkey", "n_nationkey"
    )
    orders = join(csv("orders", "o_orderkey", "o_custkey"), customers, "o_custkey", "c_custkey")
    items = join(csv("lineitem", "l_orderkey", "l_partkey", "l_suppkey"), orders, "l_orderkey", "o_orderkey")
    items = join(items, csv("part", "p_partkey"), "l_partkey", "p_partkey")
    return join(items, csv("supplier", "s_suppkey"), "l_suppkey", "s_suppkey")


def parquet(name):
    return pl.scan_parquet(folder / f"{name}.parquet")


def differences():
    old, new = parquet("orders"), parquet("revised")
    differs = {name: pl.col(name).ne_missing(pl.col(f"{name}_right")) for name in old.collect_schema().names()[1:]}
    gone, added = pl.col("o_orderkey_right").is_null(), pl.col("o_orderkey").is_null()
    names = [pl.when(test).then(pl.lit(name)) for name, test in differs.items()]
    return (
        old.join(new, on="o_orderkey", how="full")
        .filter(pl.any_horizontal(gone, added, *differs.values()))
        .with_columns(
            o_orderkey=pl.coalesce("o_orderkey", "o_orderkey_right"),
            _source=pl.when(gone).then(pl.lit("left")).when(added).then(pl.lit("right")).otherwise(pl.lit("both")),
            _changed=pl.when(~gone & ~added).then(pl.concat_str(names, separator="+", ignore_nulls=True)),
        )
    )


def applied():
    changes = parquet("changes")
    last = changes.filter(pl.col("seq") == pl.col("seq").max().over("o_orderkey"), pl.col("op") != "D")
    return pl.concat([parquet("orders").join(changes, on="o_orderkey", how="anti"), last.select(columns)])


def points_and_blocks():
    return csv("points", "address", kind=pl.Int64), csv("blocks", "low", "high", kind=pl.Int64)


def table(name, *numbers, kind=pl.Int32):
    """Reads a table of a workload that exists both as Parquet and as CSV."""
    return csv(name, *numbers, kind=kind) if workload.endswith("-csv") else parquet(name)


def within_limit():
    purchases, limits = table("purchases", "customer", "cents"), table("limits", "customer_id", "most")
    return join(purchases, limits, "customer", "customer_id").filter(pl.col("cents") <= pl.col("most"))


def near():
    """Joins on the two buckets within a signal's reach, which is a little faster than join_where."""
    signals, echoes = table("signals", "sent", kind=pl.Int64), table("echoes", "heard", kind=pl.Int64)
    sent, heard = pl.col("sent"), pl.col("heard")
    twice = pl.concat([signals.with_columns(bucket=(sent + reach) // 1000) for reach in (-500, 500)])
    return twice.join(echoes.with_columns(bucket=heard // 1000), on="bucket").filter((sent - heard).abs() <= 500)


DB_BENCHMARK = {
    "db-q1": ("small", "id1", "inner"),
    "db-q2": ("medium", "id2", "inner"),
    "db-q3": ("medium", "id2", "left"),
    "db-q4": ("medium", "id5", "inner"),
    "db-q5": ("big", "id3", "inner"),
}


def joined():
    match workload.removesuffix("-csv"):
        case "wide":
            return join(pipes("lineitem", "column_1"), pipes("orders", "column_1"), "column_1", "column_1")
        case "parquet" | "large-parquet":
            return join(parquet("lineitem"), parquet("orders"), "l_orderkey", "o_orderkey")
        case "slim":
            return join(parquet("sales"), parquet("products"), "product", "product_id")
        case "slim-avro":
            # Polars has no lazy scan or sink for Avro.
            sales, products = (pl.read_avro(folder / f"{name}.avro").lazy() for name in ("sales", "products"))
            return join(sales, products, "product", "product_id")
        case "jsonl":
            events, users = (pl.scan_ndjson(folder / f"{name}.jsonl") for name in ("events", "users"))
            return join(events, users, "actor", "user_id")
        case "diff" | "diff-command":
            return differences()
        case "apply":
            return applied()
        case question if question in DB_BENCHMARK:
            right, key, how = DB_BENCHMARK[question]
            return parquet("x").join(parquet(right), on=key, how=how)
        case "quoted":
            return join(csv("people", "town"), csv("towns", "town_id"), "town", "town_id", "left")
        case "star":
            return star()
        case "asof":
            trades, quotes = by_time("trades", "traded_at"), by_time("quotes", "quoted_at")
            return trades.join_asof(quotes, on="time", by_left="symbol", by_right="ticker", check_sortedness=False)
        case "range":
            points, blocks = points_and_blocks()
            return points.join_where(blocks, pl.col("address").is_between(pl.col("low"), pl.col("high")))
        case "range-as-of":
            # Right only because the intervals are disjoint.
            points, blocks = points_and_blocks()
            nearest = points.sort("address").join_asof(blocks.sort("low"), left_on="address", right_on="low")
            return nearest.filter(pl.col("address") <= pl.col("high"))
        case "if" | "if-ten":
            return within_limit()
        case "near":
            return near()
        case _:
            return join(pipes("employees", "column_3"), pipes("locations", "column_1"), "column_3", "column_1")


output.mkdir()
if any(folder.glob("*.parquet")):
    joined().select(columns).sink_parquet(output / "part", compression="snappy", maintain_order=False)
elif any(folder.glob("*.avro")):
    joined().collect().write_avro(output / "part", compression="snappy", name="Row")
elif any(folder.glob("*.jsonl")):
    joined().sink_ndjson(output / "part", maintain_order=False)
elif any(folder.glob("*.csv")):
    joined().select(columns).sink_csv(output / "part", maintain_order=False)
else:
    joined().sink_csv(output / "part", include_header=False, separator="|", quote_style="never", maintain_order=False)
