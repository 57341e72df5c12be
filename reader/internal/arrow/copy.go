package arrow

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"

	"github.com/sudokuvet/sudokuvet/internal/batch"
)

// rowsPerBatch is where a record batch of the output ends, unless one of the
// input ends first.
const rowsPerBatch = 1 << 16

const useDirectory = "write to a directory, with one file for each input"

type copier struct {
	out    *output
	writer interface {
		Write(arrow.Record) error
		Close() error
	}
	schema    *arrow.Schema
	selection batch.Selection
	spelling  batch.Spelling

	takers []*taker // one for each column
	from   *records
	rows   []int // of from, selected and not yet written
}

// NewCopier writes a file or a stream as the input is, in the same compression.
func (s *source) NewCopier(w io.Writer, selection batch.Selection, spelling batch.Spelling) (batch.Sink, error) {
	for _, field := range s.schema.Fields() {
		if !canTake(field.Type) {
			return nil, cannotCopy(field)
		}
	}
	options := []ipc.Option{ipc.WithSchema(s.schema)}
	switch s.codec {
	case lz4Frames:
		options = append(options, ipc.WithLZ4())
	case zstdFrames:
		options = append(options, ipc.WithZstd())
	}
	c := &copier{out: &output{w: bufio.NewWriter(w)}, schema: s.schema, selection: selection}
	if selection == batch.Passed { // others may hold no board to respell
		c.spelling = spelling
	}
	if !s.isFile {
		c.writer = ipc.NewWriter(c.out, options...)
		return c, nil
	}
	writer, err := ipc.NewFileWriter(c.out, options...)
	c.writer = writer
	return c, err
}

func (c *copier) Begin(src batch.Source) error {
	s, ok := src.(*source)
	if !ok {
		return fmt.Errorf("it is %s, and the inputs before it are arrow; %s", src.Layout().Format, useDirectory)
	}
	if !s.schema.Equal(c.schema) {
		return errors.New("its columns differ from those of the inputs before it; " + useDirectory)
	}
	if err := c.flush(); err != nil {
		return err
	}
	c.takers = c.takers[:0]
	for n := range s.schema.NumFields() {
		t := &taker{parser: &s.options.Parser}
		if s.choice.Board.Has(n) {
			t.spelling, t.cells = c.spelling, s.choice.Board.Count > 1
		}
		c.takers = append(c.takers, t)
	}
	return nil
}

// NewPart returns the copier itself: all its work is in Write.
func (c *copier) NewPart() batch.Part { return c }

func (c *copier) Encode(*batch.Batch) error { return nil }

func (c *copier) Write(b *batch.Batch) error {
	chunk := b.Payload.(*chunk)
	for i, status := range b.Status {
		if !c.selection.Takes(status) {
			continue
		}
		if c.from != chunk.records || len(c.rows) == rowsPerBatch {
			if err := c.flush(); err != nil {
				return err
			}
		}
		c.from, c.rows = chunk.records, append(c.rows, chunk.first+i)
	}
	if chunk.first+chunk.count == chunk.rows {
		return c.flush()
	}
	return nil
}

func (c *copier) flush() (err error) {
	if len(c.rows) == 0 {
		return nil
	}
	defer guard(&err)
	arrays := make([]arrow.Array, len(c.takers))
	for n, t := range c.takers {
		if arrays[n] = array.MakeFromData(t.take(c.from.columns[n], c.rows, t.cells)); t.err != nil {
			return fmt.Errorf("column %q: %w", c.schema.Field(n).Name, t.err)
		}
	}
	err = c.writer.Write(array.NewRecord(c.schema, arrays, int64(len(c.rows))))
	c.from, c.rows = nil, c.rows[:0]
	if err != nil && strings.Contains(err.Error(), "Dictionary replacement") {
		return errors.New("a column's dictionary changes, and an Arrow file can hold only one; " + useDirectory)
	}
	return c.out.explain(err)
}

func (c *copier) Close() (err error) {
	defer guard(&err)
	if err := c.flush(); err != nil {
		return err
	}
	if err := c.writer.Close(); err != nil {
		return c.out.explain(err)
	}
	return c.out.w.Flush()
}

// output is the io.WriteSeeker that the file writer wants, though it only ever
// asks where it is.
type output struct {
	w       *bufio.Writer
	written int64
	err     error
}

func (o *output) Write(p []byte) (n int, err error) {
	n, o.err = o.w.Write(p)
	o.written += int64(n)
	return n, o.err
}

func (o *output) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return o.written, nil
}

// explain prefers a failed write to what the library made of it.
func (o *output) explain(err error) error {
	if o.err != nil {
		return o.err
	}
	return err
}
