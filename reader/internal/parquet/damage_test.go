package parquet

import (
	"bytes"
	"context"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/reader/internal/readertest"
)

func TestEveryCutIsAnError(t *testing.T) {
	data := fixture("types-int96")
	for size := range len(data) {
		if _, err := tryRead(readertest.File("a.parquet", data[:size]), batch.ReadOptions{}); err == nil {
			t.Fatalf("the first %d bytes were read", size)
		}
	}
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

func TestFlippedBytesLoseNoRecordUnnoticed(t *testing.T) {
	options := readertest.Everything(0)
	options.Column, options.SolutionColumn = "1", "none"
	for _, name := range boardFixtures {
		data := fixture(name)
		want := read(t, data, options)
		for at := 0; at < len(data); at += 11 {
			damaged := bytes.Clone(data)
			damaged[at] ^= 1 << (at % 8)
			before := allocated()
			got, err := tryRead(readertest.File("a.parquet", damaged), options)
			if size := allocated() - before; size > 64<<20 {
				t.Errorf("%s, byte %d: allocated %d bytes", name, at, size)
			}
			checksummed := name == "boards-pyarrow"
			if err == nil && (len(got) != len(want) || checksummed && !slices.Equal(got, want)) {
				t.Errorf("%s, byte %d: got %v", name, at, got)
			}
			if err != nil && strings.Contains(err.Error(), "cannot be decoded") && !strings.Contains(err.Error(), "footer") {
				t.Errorf("%s, byte %d: %v", name, at, err)
			}
		}
	}
}

func TestChecksumIsVerified(t *testing.T) {
	data := fixture("boards-pyarrow")
	data[bytes.LastIndex(data, []byte(zeros(fixtureBoard(11))))] ^= 1
	_, err := tryRead(readertest.File("a.parquet", data), batch.ReadOptions{Column: "struct.puzzle", SolutionColumn: "none"})
	if err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("got %v", err)
	}
}

func FuzzReader(f *testing.F) {
	for _, name := range append([]string{"types-pyarrow", "types-int96", "types-duckdb"}, boardFixtures...) {
		f.Add(fixture(name), uint8(0))
		f.Add(fixture(name), uint8(7))
	}
	f.Fuzz(func(t *testing.T, data []byte, column uint8) {
		options := readertest.Everything(81 * 5)
		options.Column, options.SolutionColumn = string('1'+rune(column%9)), "none"
		in := readertest.File("a.parquet", data)
		in.Remote = column > 127
		reopen := func() batch.Source { return must(Open(context.Background(), in, options)) }
		if src, err := Open(t.Context(), in, options); err != nil || src.(*source).file.Rows > 1e5 {
			return // runs let a few bytes hold very many rows
		}
		want, err := tryRead(in, options)
		if err != nil {
			return
		}
		_, _, _ = readertest.Rows(reopen(), batch.Zeros)
		out, err := readertest.Copy(batch.All, batch.AsWritten, readertest.Readable, reopen())
		if err != nil {
			return // a codec is not needed to read a page that is stored as it is
		}
		if got := read(t, out, options); !slices.Equal(got, want) {
			t.Errorf("the copy has %v, want %v", got, want)
		}
	})
}
