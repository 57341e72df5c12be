// Package feed helps the binary formats to live with pipes, which may fall
// silent and cannot seek.
package feed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
)

// Await returns what read returns, with a panic as an error, or ctx's error as
// soon as ctx ends. In that case read runs on until its input is closed, and
// keeps all the memory it was given.
func Await[T any](ctx context.Context, read func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	var none T
	if err := ctx.Err(); err != nil {
		return none, err
	}
	done := make(chan result, 1)
	go func() {
		var r result
		defer func() {
			if cause := recover(); cause != nil {
				r.err = fmt.Errorf("the file is damaged: %v", cause)
			}
			done <- r
		}()
		r.value, r.err = read()
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// Spool is a temporary file. Where the system allows, it has no name, so not
// even a killed run leaves it behind.
type Spool struct {
	*os.File
	named bool
}

// NewSpool returns an empty Spool.
func NewSpool() (*Spool, error) {
	file, err := os.CreateTemp("", "sudokuvet-*")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary file (set TMPDIR to a directory with room): %w", err)
	}
	return &Spool{File: file, named: os.Remove(file.Name()) != nil}, nil
}

// Fill returns a Spool with the rest of r in it, and its size.
func Fill(ctx context.Context, r io.Reader) (*Spool, int64, error) {
	spool, err := NewSpool()
	if err != nil {
		return nil, 0, err
	}
	size, err := Await(ctx, func() (int64, error) { return io.Copy(struct{ io.Writer }{spool}, r) })
	if err != nil {
		return nil, 0, errors.Join(err, spool.Close())
	}
	return spool, size, nil
}

// Close removes the file. A nil Spool has nothing to remove.
func (s *Spool) Close() error {
	if s == nil {
		return nil
	}
	err := s.File.Close()
	if s.named {
		err = errors.Join(err, os.Remove(s.Name()))
	}
	return err
}
