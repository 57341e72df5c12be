package reader

import (
	"path"
	"strings"

	"github.com/sudokuvet/sudokuvet/internal/batch"
)

var formatOfExtension = map[string]batch.Format{
	".csv": batch.CSV, ".tsv": batch.CSV, ".tab": batch.CSV, ".psv": batch.CSV,
	".txt": batch.Lines, ".sdm": batch.Lines,
	".sdk": batch.Grids, ".ss": batch.Grids,
	".json": batch.JSON, ".jsonl": batch.JSONLines, ".ndjson": batch.JSONLines,
	".parquet": batch.Parquet, ".pq": batch.Parquet, ".parq": batch.Parquet,
	".arrow": batch.Arrow, ".arrows": batch.Arrow, ".feather": batch.Arrow, ".ipc": batch.Arrow,
	".npy": batch.NPY,
}

// Extension tells what a file's name says about it. It returns the extensions
// as they are written, dot included, and empty where there is none that it
// knows: "a.CSV.gz" gives csv, ".CSV" and ".gz". The format is only a hint, as
// a .txt file may hold any text. A compressed file with no other extension,
// such as "boards.gz", counts as data of no known format.
func Extension(name string) (format batch.Format, dataExt, compressionExt string, isData bool) {
	ext := path.Ext(name)
	switch strings.ToLower(ext) {
	case ".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz":
		compressionExt, ext = ext, path.Ext(strings.TrimSuffix(name, ext))
	}
	if format, ok := formatOfExtension[strings.ToLower(ext)]; ok {
		return format, ext, compressionExt, true
	}
	return "", "", compressionExt, compressionExt != "" && ext == ""
}
