package s3

import (
	"errors"
	"fmt"
	"io"
	"syscall"
	"testing"

	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/storage/storagetest"
)

// BenchmarkCopyToThree reads one object into three uploads, as a clean run with
// rejects and results does. Run it alone, for the peak is the process's.
func BenchmarkCopyToThree(b *testing.B) {
	const megabytes = 64
	server := storagetest.StartMinIO(b)
	storagetest.Setenv(b, server.Env()...)
	s := New(Options{})
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	source, err := s.Create(b.Context(), server.URL("in"))
	check(err)
	megabyte := noise(1 << 20)
	for range megabytes {
		_, err := source.Write(megabyte)
		check(err)
	}
	_, err = source.Commit()
	check(err)

	b.SetBytes(megabytes << 20)
	for b.Loop() {
		var uploads [3]storage.Upload
		for i := range uploads {
			uploads[i], err = s.Create(b.Context(), server.URL(fmt.Sprint("out", i)))
			check(err)
		}
		file, err := s.Open(b.Context(), server.URL("in"))
		check(err)
		_, err = io.Copy(io.MultiWriter(uploads[0], uploads[1], uploads[2]), file)
		check(errors.Join(err, file.Close()))
		for _, upload := range uploads {
			_, err := upload.Commit()
			check(err)
		}
	}
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	b.ReportMetric(float64(usage.Maxrss)*1024/1e6, "peak-MB")
}
