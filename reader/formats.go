package reader

import (
	"context"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/reader/internal/arrow"
	"github.com/sudokuvet/sudokuvet/reader/internal/json"
	"github.com/sudokuvet/sudokuvet/reader/internal/npy"
	"github.com/sudokuvet/sudokuvet/reader/internal/parquet"
)

// binaryFormats opens each binary format. The Input's Stream starts at byte 0,
// and its At is nil for a pipe and for data that was compressed.
var binaryFormats = map[batch.Format]func(context.Context, batch.Input, batch.ReadOptions) (batch.Source, error){
	batch.Parquet: parquet.Open,
	batch.Arrow:   arrow.Open,
	batch.NPY:     npy.Open,
}

// openJSON opens a text that is JSON or JSON Lines, and that o.Format may say
// which. Nothing has been read from s. The Source closes it.
var openJSON = json.Open
