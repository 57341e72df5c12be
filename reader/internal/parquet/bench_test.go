package parquet

import (
	"math/rand/v2"
	"testing"

	pq "github.com/apache/arrow/go/v15/parquet"
	"github.com/apache/arrow/go/v15/parquet/compress"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/reader/internal/readertest"
)

func BenchmarkRead(b *testing.B) {
	const rows = 50_000
	puzzles, solutions := corpus(rand.New(rand.NewPCG(1, 1)), rows)
	for _, c := range []struct {
		name   string
		leaves []leaf
	}{
		{"strings", []leaf{stringLeaf("puzzle", at(puzzles)), stringLeaf("solution", at(solutions))}},
		{"lists", []leaf{listLeaf("puzzle", 1, at(puzzles)), listLeaf("solution", 1, at(solutions))}},
		{"cells", cellLeaves("c", puzzles)},
	} {
		b.Run(c.name, func(b *testing.B) {
			data := write(rows, rows, c.leaves, pq.WithCompression(compress.Codecs.Snappy))
			b.ReportAllocs()
			for b.Loop() {
				must(readertest.Count(open(b, data, batch.ReadOptions{})))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*rows), "ns/row")
		})
	}
}
