// Package engine takes one input's records from a Source to its Sinks on a
// pool of workers, and judges them on the way. It knows no format.
//
//	cut  →  decode, judge, key  →  number, mark  →  tally, encode  →  write
//	(in order)   (any worker)      (in order)      (any worker)     (in order)
package engine

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/tally"
)

// Engine holds the batches and the workers' memory, which serve one input
// after another. It runs one Pass at a time.
type Engine struct {
	workers []*worker
	loads   []*load
}

// New returns an engine with that many workers.
func New(workers int) *Engine {
	e := &Engine{workers: make([]*worker, workers), loads: make([]*load, 2*workers+1)}
	for i := range e.workers {
		e.workers[i] = new(worker)
	}
	for i := range e.loads {
		e.loads[i] = new(load)
	}
	return e
}

// Pass is one reading of one input.
type Pass struct {
	File   string
	Source batch.Source
	Sinks  []batch.Sink // begun already, and left open
	Checks Checks

	// Replay, if set, supplies what the slow checks found in an earlier pass.
	Replay *VerdictReader
	// Marker, if set, sees the boards that pass, in input order, and may fail
	// some as matches of others.
	Marker Marker

	Details bool // some Sink wants the detail of every failure
	Groups  bool // tally by Batch.Groups
	Maps    bool // tally what only the report shows

	// Progress, if set, is told of each batch as it is written.
	Progress func(records int, inputBytes int64)
}

// load is a batch with what the engine keeps beside it.
type load struct {
	batch.Batch
	keyed Keyed
	parts []batch.Part // one for each Sink
	// failures has a bit for each failing status in the batch.
	failures uint16
	failed   []int32 // count's scratch
	cutBy    *worker // whose cache may still hold it
	stage    stage
}

// Run reads the whole input and returns its tally. The first error ends it.
func (e *Engine) Run(ctx context.Context, pass Pass) (*tally.Tally, error) {
	for _, l := range e.loads {
		clear(l.parts)
		l.parts = l.parts[:0]
	}
	group, ctx := errgroup.WithContext(ctx)
	run := &run{Pass: pass, nextRow: 1}
	queue := newQueue(e.loads)
	defer context.AfterFunc(ctx, queue.stop)()
	for _, w := range e.workers {
		w.tally = tally.Tally{}
		group.Go(func() (err error) {
			defer Recover(&err)
			return run.work(ctx, queue, w)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	total := &tally.Tally{Examples: run.examples}
	if pass.Groups {
		total.Groups = new(tally.Groups)
	}
	if pass.Maps {
		total.Maps = new(tally.Maps)
	}
	for _, w := range e.workers {
		total.Merge(&w.tally)
	}
	return total, nil
}

// Recover turns a panic into an error when it is deferred. Decoding libraries panic on
// damaged files and on full disks.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("cannot be read, and may be damaged: %v", cause)
	}
}
