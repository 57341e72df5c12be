"""Reads each FILE with pyarrow, polars and DuckDB, and compares it with FILE.json."""

import json
import sys

try:
    import duckdb
    import polars
    import pyarrow.parquet
except ImportError as missing:
    print(missing)
    sys.exit(77)


def with_pyarrow(path):
    table = pyarrow.parquet.read_table(path)
    table.validate(full=True)
    return [table.column_names, *zip(*(column.to_pylist() for column in table.columns))]


def with_polars(path):
    frame = polars.read_parquet(path)
    return [frame.columns, *frame.rows()]


def with_duckdb(path):
    relation = duckdb.read_parquet(path)
    return [relation.columns, *relation.fetchall()]


for path in sys.argv[1:]:
    with open(path + ".json", encoding="utf-8") as file:
        expected = json.load(file)
    for read in with_pyarrow, with_polars, with_duckdb:
        rows = read(path)
        if len(rows) != len(expected):
            sys.exit(f"{path} {read.__name__}: {len(rows)} rows, want {len(expected)}")
        for got, want in zip(rows, expected):
            if list(got) != want or list(map(type, got)) != list(map(type, want)):
                sys.exit(f"{path} {read.__name__}: got {got}, want {want}")
