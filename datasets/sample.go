// Package datasets supplies Sudoku corpora for tests, demonstrations and
// benchmarks: a small embedded sample, and a seeded generator of any size.
package datasets

import (
	_ "embed" // for the sample
	"io"
	"strings"
)

//go:generate go test -run TestSampleIsCurrent -update

//go:embed sample.csv
var sample string

// Sample returns a new reader of the embedded sample: a CSV file with the
// header puzzle,solution and 3,000 records. Each sound puzzle has exactly one
// solution. About one record in twenty is malformed, has a conflict or has a
// bad solution.
func Sample() io.Reader { return strings.NewReader(sample) }
