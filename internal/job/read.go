package job

import (
	"cmp"
	"context"
	"errors"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/engine"
	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/tally"
	"github.com/sudokuvet/sudokuvet/reader"
	"github.com/sudokuvet/sudokuvet/writer"
)

// source is an input whose format is known.
type source struct {
	batch.Source
	in     *inputs.Input
	opened *inputs.Opened
}

// open opens an input and detects its layout.
func (j *job) open(ctx context.Context, in *inputs.Input, options batch.ReadOptions) (_ *source, err error) {
	defer func() { err = inputError(ctx, in.Name, err) }()
	opened, err := j.finder.Open(ctx, in)
	if err != nil {
		return nil, err
	}
	src := &source{in: in, opened: opened}
	defer func() {
		if err != nil {
			err = src.explain(err)
			_ = opened.Close()
		}
	}()
	defer engine.Recover(&err)
	if opened.File != in.File && in.Member == 0 {
		if j.pinned {
			return nil, storage.ErrChanged
		}
		in.File, in.Size = opened.File, opened.Size
	}
	if in.File.Name == inputs.Stdin && j.StdinSource != nil {
		src.Source = j.StdinSource(options)
		return src, nil
	}
	src.Source, err = reader.Open(ctx, opened.Input, options)
	return src, err
}

func (s *source) close() {
	_, _ = s.Close(), s.opened.Close() // nothing was written to them
}

// run takes a source through the engine. The outputs are those that the pass
// writes to, so that their failures are told from the input's.
func (j *job) run(ctx context.Context, src *source, pass engine.Pass, written outputs) (*tally.Tally, error) {
	pass.File, pass.Source = src.in.Name, src.Source
	var read int64
	pass.Progress = func(records int, inputBytes int64) {
		j.Progress.Boards.Add(int64(records))
		j.Progress.Bytes.Add(max(0, inputBytes-read))
		read = max(read, inputBytes)
	}
	counted, err := j.engine.Run(ctx, pass)
	j.Progress.Bytes.Add(max(0, src.in.Size-read))
	if writeErr := written.writeError(); writeErr != nil {
		return nil, writeErr
	}
	if fatal, ok := errors.AsType[*FatalError](err); ok {
		return nil, fatal.Err
	}
	return counted, inputError(ctx, src.in.Name, src.explain(err))
}

// explain returns what really went wrong with a reading that ended in err: a
// file that changed, or whose store failed, looks damaged or even sound.
func (s *source) explain(err error) error {
	if err != nil && s.in.Member > 0 {
		return err // its Verify would read the rest
	}
	return cmp.Or(s.opened.Verify(), err)
}

// FatalError is an error from inside a pass that is no fault of the input. The
// run ends with Err.
type FatalError struct{ Err error }

func (e *FatalError) Error() string { return e.Err.Error() }

// readOptions is how an input is read when its outputs are to be written.
func (j *job) readOptions() batch.ReadOptions {
	checks := j.checks()
	options := j.Reading.options()
	options.ChunkSize = checks.ChunkSize()
	options.Lines = j.wantsResults()
	options.IDs = j.wantsResults() || j.Report != ""
	options.Records = j.Out != "" || j.Rejects != ""
	_, options.Values = writer.FormatOf(j.Out)
	return options
}

func (j *job) wantsResults() bool { return j.Results != "" || j.Sink != nil }
