package readertest

import (
	"context"
	"runtime/metrics"
	"testing"

	"github.com/sudokuvet/sudokuvet/internal/batch"
)

// Opener is a format's Open.
type Opener func(context.Context, batch.Input, batch.ReadOptions) (batch.Source, error)

// Must opens an input that has to be readable, until the test ends.
func (open Opener) Must(tb testing.TB, in batch.Input, options batch.ReadOptions) batch.Source {
	tb.Helper()
	src, err := open(tb.Context(), in, options)
	if err != nil {
		tb.Fatalf("opening %s: %v", in.Name, err)
	}
	tb.Cleanup(func() {
		if err := src.Close(); err != nil {
			tb.Errorf("closing %s: %v", in.Name, err)
		}
	})
	return src
}

// Records opens an input, reads it and closes it.
func (open Opener) Records(in batch.Input, options batch.ReadOptions) ([]Record, error) {
	src, err := open(context.Background(), in, options)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	result, err := Read(src)
	return result.Records, err
}

// mostAllocated is far more than a small input needs, and far less than a
// damaged length is likely to claim.
const mostAllocated = 200 << 20

// Survive reads, copies and converts a small input that may be damaged. Errors
// are in order; a panic or a huge allocation fails the test. It returns what
// reading gave.
func (open Opener) Survive(tb testing.TB, in func() batch.Input, options batch.ReadOptions) ([]Record, error) {
	tb.Helper()
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	before := allocated()
	records, err := open.Records(in(), options)
	for _, use := range []func(batch.Source){
		func(src batch.Source) { _, _ = Copy(batch.Passed, batch.Dots, Readable, src) },
		func(src batch.Source) { _, _, _ = Rows(src, batch.AsWritten) },
	} {
		if err != nil {
			break
		}
		if src, err := open(tb.Context(), in(), options); err == nil {
			use(src)
			_ = src.Close()
		}
	}
	if size := allocated() - before; size > mostAllocated {
		tb.Fatalf("a small input took %d MiB", size>>20)
	}
	return records, err
}
