package parquet

import (
	"context"
	"fmt"
	"io"
	"os"
)

// tempFile goes away when it is closed.
type tempFile struct {
	*os.File
	named bool // Windows cannot remove a file that is open
}

func (f tempFile) Close() error {
	err := f.File.Close()
	if f.named {
		_ = os.Remove(f.Name())
	}
	return err
}

// spool copies a pipe to a file that has no name, so that not even a killed run
// leaves it behind.
func spool(ctx context.Context, pipe io.Reader) (file tempFile, size int64, err error) {
	const failed = "a Parquet stream needs a temporary copy (in TMPDIR), which failed: %w"
	created, err := os.CreateTemp("", "sudokuvet-*.parquet")
	if err != nil {
		return file, 0, fmt.Errorf(failed, err)
	}
	file = tempFile{File: created, named: os.Remove(created.Name()) != nil}

	// A silent pipe cannot be interrupted, so the copy may be left behind. It
	// ends at its next write.
	type outcome struct {
		size int64
		err  error
	}
	done := make(chan outcome, 1)
	go func() {
		size, err := io.Copy(struct{ io.Writer }{created}, struct{ io.Reader }{pipe})
		done <- outcome{size, err}
	}()
	select {
	case copied := <-done:
		if copied.err == nil {
			return file, copied.size, nil
		}
		err = fmt.Errorf(failed, copied.err)
	case <-ctx.Done():
		err = ctx.Err()
	}
	_ = file.Close()
	return tempFile{}, 0, err
}
