package job

import (
	"context"
	"errors"
	"fmt"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/engine"
	"github.com/sudokuvet/sudokuvet/internal/terminal"
)

var errFound = errors.New("the record is found")

// VisitRecord reads one input as far as a row, and calls visit with the batch
// that holds it and its index there.
func VisitRecord(ctx context.Context, name string, reading Reading, row int64, env Env, visit func(b *batch.Batch, i int)) error {
	j := newJob(&Spec{Inputs: []string{name}, Reading: reading}, env)
	defer j.close()
	p, _, err := j.makePlan(ctx)
	if err != nil {
		return err
	}
	if len(p.Files) != 1 {
		return fmt.Errorf("%s: holds %s, and rows are counted in each; name one of them", name, terminal.Count(len(p.Files), "data file"))
	}
	options := reading.options()
	options.Lines, options.IDs = true, true
	src, err := j.open(ctx, &p.Files[0], options)
	if err != nil {
		return err
	}
	defer src.close()
	counted, err := j.run(ctx, src, engine.Pass{Sinks: []batch.Sink{rowFinder{row, visit}}}, nil)
	switch {
	case errors.Is(err, errFound):
		return nil
	case err != nil:
		return err
	}
	return fmt.Errorf("%s: there is no row %d; it has %s", name, row, terminal.Count(counted.Status.Boards(), "record"))
}

// rowFinder is a Sink, and its own Part, that ends the pass at one row.
type rowFinder struct {
	row   int64
	visit func(*batch.Batch, int)
}

func (rowFinder) Begin(batch.Source) error  { return nil }
func (f rowFinder) NewPart() batch.Part     { return f }
func (rowFinder) Close() error              { return nil }
func (rowFinder) Encode(*batch.Batch) error { return nil }

func (f rowFinder) Write(b *batch.Batch) error {
	if i := f.row - b.FirstRow; i < int64(b.Len()) {
		f.visit(b, int(i))
		return &FatalError{errFound}
	}
	return nil
}
