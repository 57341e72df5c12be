"""pyarrow alone, which can scan a corpus but not judge it."""

import pyarrow as pa

import command

COLUMNS = ["puzzle", "solution"]


def batches(path):
    """Streams the two columns, as bytes: checking their UTF-8 would be wasted."""
    if path.endswith(".parquet"):
        from pyarrow import parquet

        return parquet.ParquetFile(path, pre_buffer=False).iter_batches(batch_size=32768, columns=COLUMNS)

    from pyarrow import csv

    return csv.open_csv(
        path,
        read_options=csv.ReadOptions(block_size=4 << 20),
        convert_options=csv.ConvertOptions(column_types=dict.fromkeys(COLUMNS, pa.binary()), include_columns=COLUMNS),
    )


def scan(path):
    return {"boards": sum(len(batch) for batch in batches(path))}


if __name__ == "__main__":
    command.main(pa.__version__, scan)
