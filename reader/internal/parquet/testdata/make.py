"""Writes the Parquet files beside it. Needs pyarrow, polars and duckdb."""

import datetime as dt
import json
import os
import uuid
from decimal import Decimal

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

os.chdir(os.path.dirname(os.path.abspath(__file__)))


def cells(row):
    """The same boards as fixtureBoard in the tests."""
    return [(k // 9 * 3 + k // 27 + k + row) % 9 + 1 if (k * k + row) % 5 < 2 else 0 for k in range(81)]


# Every column of these files holds the same boards, and row 4 is null.
lists = [None if row == 3 else cells(row) for row in range(12)]
texts = [c and "".join(map(str, c)) for c in lists]
nested = [c and [c[i : i + 9] for i in range(0, 81, 9)] for c in lists]
shapes = {
    "string": pa.array(texts),
    "large": pa.array(texts, pa.large_string()),
    "fixed": pa.array([t and t.encode() for t in texts], pa.binary(81)),
    "category": pa.array(texts).dictionary_encode(),
    "list": pa.array(lists, pa.list_(pa.int8())),
    "floats": pa.array(lists, pa.list_(pa.float32())),
    "longs": pa.array(lists, pa.list_(pa.int64())),
    "nested": pa.array(nested, pa.list_(pa.list_(pa.uint8()))),
    "characters": pa.array([t and list(t) for t in texts]),
    "lines": pa.array([t and [t[i : i + 9] for i in range(0, 81, 9)] for t in texts]),
    "struct": pa.array([{"puzzle": t} for t in texts]),
}
boards = pa.table(shapes)
pq.write_table(
    boards,
    "boards-pyarrow.parquet",
    data_page_version="2.0",
    write_page_checksum=True,
    write_statistics=False,
    store_schema=False,
    use_dictionary=["category", "characters.list.element"],
    column_encoding={
        "string": "DELTA_BYTE_ARRAY",
        "large": "DELTA_LENGTH_BYTE_ARRAY",
        "fixed": "DELTA_BYTE_ARRAY",
        "list.list.element": "BYTE_STREAM_SPLIT",
        "floats.list.element": "BYTE_STREAM_SPLIT",
        "longs.list.element": "DELTA_BINARY_PACKED",
        "nested.list.element.list.element": "DELTA_BINARY_PACKED",
    },
    compression={
        "string": "lz4",
        "large": "brotli",
        "fixed": "gzip",
        "list.list.element": "zstd",
        "floats.list.element": "lz4",
        "longs.list.element": "snappy",
    },
)
pl.from_arrow(boards).write_parquet("boards-polars.parquet", statistics=False)
duckdb.sql("copy boards to 'boards-duckdb.parquet' (parquet_version v2, compression lz4)")

# One row of each type, and then one of nulls and empty lists.
moment = dt.datetime(1969, 7, 20, 20, 17, 40, 500000)
types = {
    "puzzle": pa.array(texts[:2]),
    "flag": pa.array([True, None]),
    "small": pa.array([-7, None], pa.int8()),
    "u32": pa.array([2**32 - 1, None], pa.uint32()),
    "u64": pa.array([2**64 - 1, None], pa.uint64()),
    "half": pa.array([1.5, None], pa.float16()),
    "single": pa.array([0.1, None], pa.float32()),
    "double": pa.array([1234567.25, None]),
    "price": pa.array([Decimal("-0.05"), None], pa.decimal128(9, 2)),
    "huge": pa.array([Decimal("123456789012345678901234567.890"), None], pa.decimal128(38, 3)),
    "day": pa.array([moment.date(), None]),
    "clock": pa.array([moment.time(), None]),
    "local": pa.array([moment, None], pa.timestamp("ms")),
    "utc": pa.array([moment, None], pa.timestamp("ns", "UTC")),
    "key": pa.array([uuid.UUID(int=255).bytes, None], pa.uuid()),
    "nothing": pa.nulls(2),
    "level": pa.DictionaryArray.from_arrays(pa.array([2, None], pa.int8()), ["easy", "fair", "hard"], ordered=True),
    "tags": pa.array([['a"b', None], []]),
    "scores": pa.array([[(1, [0.5, float("nan")]), (2, None)], []], pa.map_(pa.int32(), pa.list_(pa.float64()))),
    "moves": pa.array([[{"cell": 4, "on": moment.date()}, None, {"cell": None}], None]),
}
pandas = {"index_columns": [{"kind": "range", "name": None, "start": 0, "stop": 2, "step": 1}], "columns": []}
table = pa.table(types).replace_schema_metadata({"pandas": json.dumps(pandas), "origin": "a test"})
pq.write_table(table, "types-pyarrow.parquet", write_statistics=False, data_page_version="2.0")
pq.write_table(table.select(["puzzle", "local"]), "types-int96.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
duckdb.sql(f"""copy (select '{texts[0]}' puzzle, 12.5::decimal(4, 1) price, interval '14 months 3 days 1.5 seconds' took,
    'POINT(1 2)'::geometry place) to 'types-duckdb.parquet' (geoparquet_version v2)""")
