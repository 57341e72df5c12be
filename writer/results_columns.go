package writer

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/grid"
	"github.com/sudokuvet/sudokuvet/internal/parquetio/flat"
)

// Each fill function gives an empty Parquet column a value for each of records.

func fillPlaces(row, line *flat.Values, b *batch.Batch, records []int32) {
	row.Data = batch.Resize(row.Data, 8*len(records))
	data, first := row.Data, b.FirstRow
	for n, i := range records {
		binary.LittleEndian.PutUint64(data[8*n:8*n+8], uint64(first+int64(i)))
	}
	if len(b.Lines) == 0 {
		line.Present = repeatByte(line.Present, 0, len(records))
		return
	}
	line.Present, line.Data = repeatByte(line.Present, 1, len(records)), batch.Resize(line.Data, 8*len(records))
	data, first, lines := line.Data, b.FirstLine, b.Lines
	for n, i := range records {
		binary.LittleEndian.PutUint64(data[8*n:8*n+8], uint64(first+int64(lines[i])))
	}
}

func fillIDs(v *flat.Values, b *batch.Batch, records []int32) {
	v.Present = repeatByte(v.Present, 0, len(records))
	for n, i := range records {
		if id, ok := b.IDs.Get(int(i)); ok {
			v.Present[n], v.Data = 1, flat.AppendText(v.Data, id)
		}
	}
}

func fillDifficulty(v *flat.Values, b *batch.Batch, records []int32) {
	v.Present = repeatByte(v.Present, 0, len(records))
	for n, i := range records {
		if difficulty := difficultyOf(b, int(i)); difficulty != grid.Unrated {
			v.Present[n], v.Data = 1, append(v.Data, byte(difficulty-grid.Singles))
		}
	}
}

func fillCells(v *flat.Values, e extra, b *batch.Batch, records []int32) {
	v.Present = repeatByte(v.Present, 0, len(records))
	v.Data = slices.Grow(v.Data, len(records)*(4+grid.Size))
	for n, i := range records {
		if data, ok := e.appendCells(binary.LittleEndian.AppendUint32(v.Data, grid.Size), b, int(i)); ok {
			v.Present[n], v.Data = 1, data
		}
	}
}

// appendParquetText appends a string, which readers refuse unless it is UTF-8.
func appendParquetText(data, text []byte) []byte {
	if !utf8.Valid(text) {
		text = batch.AppendUTF8(nil, text)
	}
	return flat.AppendText(data, text)
}

// repeatByte returns n copies of c, in s's memory if that is enough.
func repeatByte(s []byte, c byte, n int) []byte {
	if s = batch.Resize(s, n); n > 0 {
		s[0] = c
	}
	for filled := 1; filled < n; filled *= 2 {
		copy(s[filled:], s[:filled])
	}
	return s
}
