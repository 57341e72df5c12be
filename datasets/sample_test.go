package datasets_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/sudokuvet/sudokuvet/datasets"
)

var update = flag.Bool("update", false, "write sample.csv again")

// sampleRecords are the two boards by which the manual explains the rule, and
// then generated ones.
func sampleRecords(t *testing.T) []datasets.Record {
	const solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
	return append([]datasets.Record{
		{Puzzle: "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79", Solution: solution, Planted: "ok"},
		{Puzzle: "83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79", Solution: solution, Planted: "conflict"},
	}, collect(t, datasets.Options{Boards: 2998, Seed: 81, Faults: 0.05, Unique: true})...)
}

func TestSampleIsCurrent(t *testing.T) {
	records := sampleRecords(t)
	requireEveryFault(t, records)
	want := []byte("puzzle,solution\n")
	for _, record := range records {
		want = fmt.Appendf(want, "%s,%s\n", record.Puzzle, record.Solution)
	}
	if *update {
		if err := os.WriteFile("sample.csv", want, 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	got, err := io.ReadAll(datasets.Sample())
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Error("sample.csv is not what the generator makes; if every corpus is meant to change, run go generate ./datasets")
	}
}
