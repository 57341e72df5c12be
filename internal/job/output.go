package job

import (
	"context"
	"io"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/engine"
	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/writer"
)

// Output is a file on its way to being published, compressed as its name says.
type Output struct {
	io.Writer
	name       string
	upload     *watchedUpload
	compressor io.WriteCloser

	role role
	sink batch.Sink // made when the first input's format is known
}

// watchedUpload remembers a failed write, whatever an encoder makes of it, so
// that a full disk is never blamed on an input.
type watchedUpload struct {
	storage.Upload
	err error
}

func (w *watchedUpload) Write(p []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.Upload.Write(p)
	}
	return n, w.err
}

// Create starts an output: a file, or standard output.
func Create(ctx context.Context, env Env, name string) (*Output, error) {
	var upload storage.Upload = &stdoutUpload{ctx: ctx, w: env.Stdout}
	if name != Stdout {
		var err error
		if upload, err = env.Store.Create(ctx, name); err != nil {
			return nil, err
		}
	}
	o := &Output{name: name, upload: &watchedUpload{Upload: upload}}
	o.compressor = writer.Compress(o.upload, name)
	o.Writer = o.compressor
	return o, nil
}

// Blame returns the failed write that lies behind err, if there is one.
func (o *Output) Blame(err error) error {
	if o.upload.err != nil {
		return o.upload.err
	}
	return inputs.Named(o.name, err)
}

// finish does all that can fail before the file is published.
func (o *Output) finish() (err error) {
	if o.compressor == nil {
		return nil
	}
	defer func() { err = o.Blame(err) }()
	defer engine.Recover(&err)
	if o.sink != nil {
		if err := o.sink.Close(); err != nil {
			return err
		}
		o.sink = nil
	}
	if err := o.compressor.Close(); err != nil {
		return err
	}
	o.compressor = nil
	return o.upload.Finish()
}

// Publish gives the file its name.
func (o *Output) Publish() (storage.Info, error) {
	if err := o.finish(); err != nil {
		return storage.Info{}, err
	}
	return o.upload.Commit()
}

// Abort discards the file, unless it has been published.
func (o *Output) Abort() {
	if aborter, ok := o.sink.(batch.Aborter); ok {
		aborter.Abort()
	}
	o.sink = nil
	o.upload.Abort()
}

// outputs are files that are published together or not at all.
type outputs []*Output

func (all *outputs) create(ctx context.Context, env Env, name string, r role) (*Output, error) {
	o, err := Create(ctx, env, name)
	if err == nil {
		o.role = r
		*all = append(*all, o)
	}
	return o, err
}

func (all outputs) finish() error {
	for _, o := range all {
		if err := o.finish(); err != nil {
			return err
		}
	}
	return nil
}

// publish finishes every file before it publishes the first, so that a full
// disk leaves all the older ones as they were.
func (all outputs) publish(ctx context.Context) ([]storage.Info, error) {
	if err := all.finish(); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	published := make([]storage.Info, len(all))
	for i, o := range all {
		var err error
		if published[i], err = o.Publish(); err != nil {
			return nil, err
		}
		published[i].Name = o.name
	}
	return published, nil
}

func (all *outputs) abort() {
	for _, o := range *all {
		o.Abort()
	}
}

// writeError returns the first write that failed.
func (all outputs) writeError() error {
	for _, o := range all {
		if o.upload.err != nil {
			return o.upload.err
		}
	}
	return nil
}
