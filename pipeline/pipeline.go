// Package pipeline checks a Sudoku corpus on all cores, as the sudokuvet
// command does: files in any format that it reads, or boards that a program
// makes. Each record gets one [Status].
package pipeline

import (
	"context"
	"errors"
	"iter"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/engine"
	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/job"
	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// Options say what to read, what to check and what to give back. One of Inputs
// and Boards is needed; the zero value of every other field is the command's default.
type Options struct {
	// Inputs are local files, directories, globs or zip archives.
	Inputs []string
	// Boards yields boards in any spelling, in place of Inputs. Their results
	// have the File "(boards)".
	Boards iter.Seq[string]

	// Format is csv, lines, grids, json, jsonl, parquet, arrow or npy. If it is
	// empty, each file's content tells.
	Format string
	// Column, SolutionColumn and IDColumn are each a name or a number from 1,
	// and the last two may be "none". If empty, they are found.
	Column, SolutionColumn, IDColumn string
	// Blanks are characters to read as blanks, beside the usual ones.
	Blanks string
	// RestoreZeros pads on the left a board of fewer than 81 digits.
	RestoreZeros bool
	// SkipText passes over lines of prose between boards.
	SkipText bool

	// Clues is the number of clues required: "17..30", "22..", "..30" or "81".
	Clues string
	// Solvable requires a solution, Unique exactly one, and Minimal exactly one
	// with no clue to spare.
	Solvable, Unique, Minimal bool
	// Dedupe fails a board that matches an earlier one.
	Dedupe bool
	// Exclude fails a board that matches a valid board of these inputs.
	Exclude []string
	// Symmetric makes boards match up to relabelling and shuffling.
	Symmetric bool

	// OnResult is called with each record's result, in input order and one call
	// at a time, but on any goroutine. An error ends the run, and Run returns it.
	OnResult func(Result) error
	// With names the extras to compute for results: any of "board", "solution",
	// "canonical" and "difficulty".
	With []string
	// Results is a file for the results, in the format that its extension names.
	Results string
	// Clean and Rejects are files for the records of Inputs that pass and fail.
	// Like Results, each may end in '/' for a directory with a file per input.
	Clean, Rejects string

	// Workers is the number of cores to use. Zero is all that are available.
	Workers int
	// MaxMemory bounds the bytes that Dedupe and Exclude take. Zero is three
	// quarters of the machine's memory.
	MaxMemory int64
}

// Run checks every record. Records that fail are counted in the summary; an
// error means that the run could not finish, and then no single-file output is
// written and older files of those names stay.
func Run(ctx context.Context, options Options) (*Summary, error) {
	spec, err := options.spec()
	if err != nil {
		return nil, err
	}
	env := job.Env{Store: storage.Router{}}
	if options.Boards != nil {
		env.StdinName = "(boards)"
		env.StdinSource = func(read batch.ReadOptions) batch.Source { return newBoardSource(options.Boards, read) }
	}
	if options.OnResult != nil {
		env.Sink = &resultSink{options.OnResult, options.With}
	}
	summary, err := job.Run(ctx, spec, env)
	if err != nil {
		return nil, err
	}
	return summaryOf(summary), nil
}

func (o *Options) spec() (spec *job.Spec, err error) {
	spec = &job.Spec{
		Inputs: o.Inputs,
		Reading: job.Reading{
			Format:         batch.Format(o.Format),
			Column:         o.Column,
			SolutionColumn: o.SolutionColumn,
			IDColumn:       o.IDColumn,
			Blanks:         o.Blanks,
			RestoreZeros:   o.RestoreZeros,
			SkipText:       o.SkipText,
		},
		Proof:     engine.Strongest(o.Solvable, o.Unique, o.Minimal),
		Dedupe:    o.Dedupe,
		Exclude:   o.Exclude,
		With:      o.With,
		Results:   o.Results,
		Out:       o.Clean,
		Rejects:   o.Rejects,
		Workers:   o.Workers,
		MaxMemory: o.MaxMemory,
	}
	switch {
	case (o.Boards == nil) == (len(o.Inputs) == 0):
		return nil, errors.New("pipeline: set one of Options.Inputs and Options.Boards")
	case spec.UsesStdout():
		return nil, errors.New("pipeline: an output is named -; name a file, or use Options.OnResult")
	case o.Boards != nil:
		spec.Inputs = []string{inputs.Stdin}
	}
	if o.Symmetric {
		spec.Match = engine.Symmetric
	}
	if o.Clues != "" {
		spec.Clues, err = engine.ParseClueRange(o.Clues)
	}
	return spec, err
}
