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


def joined():
    match workload:
        case "wide":
            return join(pipes("lineitem", "column_1"), pipes("orders", "column_1"), "column_1", "column_1")
        case "parquet":
            items, orders = (pl.scan_parquet(folder / f"{name}.parquet") for name in ("lineitem", "orders"))
            return join(items, orders, "l_orderkey", "o_orderkey")
        case "quoted":
            return join(csv("people", "town"), csv("towns", "town_id"), "town", "town_id", "left")
        case "star":
            return star()
        case "asof":
            trades, quotes = by_time("trades", "traded_at"), by_time("quotes", "quoted_at")
            return trades.join_asof(quotes, on="time", by_left="symbol", by_right="ticker", check_sortedness=False)
        case "range":
            # Faster than join_where, and right because the intervals are disjoint.
            points = csv("points", "address", kind=pl.Int64).sort("address")
            blocks = csv("blocks", "low", "high", kind=pl.Int64).sort("low")
            return points.join_asof(blocks, left_on="address", right_on="low").filter(pl.col("address") <= pl.col("high"))
        case _:
            return join(pipes("employees", "column_3"), pipes("locations", "column_1"), "column_3", "column_1")


output.mkdir()
if workload == "parquet":
    joined().sink_parquet(output / "part", compression="snappy", maintain_order=False)
elif any(folder.glob("*.csv")):
    joined().select(columns).sink_csv(output / "part", maintain_order=False)
else:
    joined().sink_csv(output / "part", include_header=False, separator="|", quote_style="never", maintain_order=False)
