package job

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/engine"
	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/state"
	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/tally"
)

// Env is the world that a job runs in. Only Store is needed.
type Env struct {
	Store  storage.Store
	Stdin  io.Reader
	Stdout io.Writer
	// StdinName is what results call standard input, if not "-".
	StdinName string
	// StdinSource, if set, supplies standard input's records with no file to read.
	StdinSource func(batch.ReadOptions) batch.Source
	// Sink, if set, receives every record, with its line, id and detail.
	Sink batch.Sink

	// Announce, if set, is given the summary just before _SUCCESS is written,
	// so that a run that fails to report its success does not claim it.
	Announce func(*tally.Summary) error
	Notice   func(text string)
	Progress *Progress
	// Version is what the report says made it.
	Version string
}

// Progress is how far a run has come. It may be read while the run goes on.
type Progress struct {
	Boards atomic.Int64
	// Bytes counts towards TotalBytes, which is -1 if some input is a pipe.
	Bytes, TotalBytes atomic.Int64
	Files, TotalFiles atomic.Int64
}

// job is a Spec in its Env.
type job struct {
	*Spec
	Env
	finder *inputs.Finder
	engine *engine.Engine
	state  state.Dir
	keys   state.KeysWriter
	// pinned refuses an input that has changed since it was listed, for a job
	// whose steps must all see the same bytes.
	pinned bool
}

func newJob(spec *Spec, env Env) *job {
	env.Store = storage.Within(spec.Dir, env.Store)
	if env.Progress == nil {
		env.Progress = new(Progress)
	}
	if env.StdinName == "" {
		env.StdinName = inputs.Stdin
	}
	workers := spec.Workers
	if workers == 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	j := &job{
		Spec:   spec,
		Env:    env,
		finder: &inputs.Finder{Store: env.Store, Dir: spec.Dir, Ignore: spec.State},
		engine: engine.New(workers),
		state:  state.Dir{Store: env.Store, Path: spec.State},
	}
	if spec.State != "" {
		j.finder.Seen = j.state.Has
	}
	if env.StdinSource != nil {
		env.Stdin = strings.NewReader("")
	}
	if env.Stdin != nil {
		j.finder.Stdin = inputs.NewStream(env.StdinName, env.Stdin)
	}
	return j
}

func (j *job) close() {
	j.finder.Close()
	j.finder.Stdin.Close()
}

func (j *job) notice(format string, args ...any) {
	if j.Notice != nil {
		j.Notice(fmt.Sprintf(format, args...))
	}
}

// InputError is an input that could not be read. With --keep-going, the run
// goes on without it.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }

// inputError blames an input for err, unless the run was stopped.
func inputError(ctx context.Context, name string, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return &InputError{inputs.Named(name, err)}
}
