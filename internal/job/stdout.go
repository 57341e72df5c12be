package job

import (
	"context"
	"io"

	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// stdoutUpload is standard output as an Upload. What is written is out at once.
type stdoutUpload struct {
	ctx     context.Context
	w       io.Writer
	pending []byte
}

// Write returns when the run is stopped, even if the pipe's reader has stalled.
func (s *stdoutUpload) Write(p []byte) (int, error) {
	if s.ctx.Err() != nil {
		return 0, context.Cause(s.ctx)
	}
	s.pending = append(s.pending[:0], p...) // the write may outlive the call
	n, err := storage.Interruptibly(s.ctx, func() (int, error) { return s.w.Write(s.pending) })
	return n, inputs.Named("standard output", err)
}

func (*stdoutUpload) Finish() error                 { return nil }
func (*stdoutUpload) Commit() (storage.Info, error) { return storage.Info{Name: Stdout}, nil }
func (*stdoutUpload) Abort()                        {}
