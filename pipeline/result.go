package pipeline

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/job"
)

// Status is a record's verdict, spelled as in results files.
type Status string

// A record gets the first of these that applies.
const (
	Malformed         Status = "malformed"          // it holds no readable 9×9 board
	Conflict          Status = "conflict"           // a digit repeats in a row, column or box
	BadSolution       Status = "bad_solution"       // the solution beside it is wrong
	ClueCount         Status = "clue_count"         // its number of clues is out of range
	Unsolvable        Status = "unsolvable"         // it has no solution
	MultipleSolutions Status = "multiple_solutions" // it has more than one
	NotMinimal        Status = "not_minimal"        // a clue can go with the solution still unique
	Excluded          Status = "excluded"           // it matches a board of Options.Exclude
	Duplicate         Status = "duplicate"          // it matches an earlier OK board
	OK                Status = "ok"                 // none of the above
)

// Result is the verdict on one record. A field that does not apply is zero.
type Result struct {
	File string
	// Row counts the file's records, and Line its lines, both from 1. A binary
	// format has no lines.
	Row, Line int64
	// ID comes from the id column.
	ID string

	Status Status
	// Valid is false only for Malformed and Conflict.
	Valid bool
	Clues int
	// Detail says what is wrong and where.
	Detail string

	// These are filled if Options.With names them. Board and Canonical have '.'
	// for a blank. Solution and Difficulty are for boards with exactly one
	// solution; Difficulty is singles, intersections, subsets, fish or beyond.
	Board, Solution, Canonical, Difficulty string
}

// resultSink is a batch.Sink, and its own Part, that calls the user's function.
type resultSink struct {
	onResult func(Result) error
	with     []string
}

func (*resultSink) Begin(batch.Source) error  { return nil }
func (s *resultSink) NewPart() batch.Part     { return s }
func (*resultSink) Close() error              { return nil }
func (*resultSink) Encode(*batch.Batch) error { return nil }

func (s *resultSink) Write(b *batch.Batch) (err error) {
	defer blameCaller("Options.OnResult", &err)
	withBoard := slices.Contains(s.with, "board")
	for i := range b.Len() {
		if err := s.onResult(resultOf(b, i, withBoard)); err != nil {
			return &job.FatalError{Err: err}
		}
	}
	return nil
}

// blameCaller, deferred, keeps a panic in the caller's function from being
// taken for a damaged file.
func blameCaller(function string, err *error) {
	if cause := recover(); cause != nil {
		*err = &job.FatalError{Err: fmt.Errorf("pipeline: %s panicked: %v\n%s", function, cause, debug.Stack())}
	}
}

func resultOf(b *batch.Batch, i int, withBoard bool) Result {
	text := func(column *batch.Strings) string {
		value, _ := column.Get(i)
		return string(value)
	}
	status := b.Status[i]
	result := Result{
		File:      b.File,
		Row:       b.FirstRow + int64(i),
		Line:      b.Line(i),
		ID:        text(&b.IDs),
		Status:    Status(status.String()),
		Valid:     status.Valid(),
		Clues:     int(b.Clues[i]),
		Solution:  text(&b.Solved),
		Canonical: text(&b.Canonical),
	}
	if status != batch.OK {
		result.Detail = text(&b.Details)
	}
	if withBoard && status != batch.Malformed {
		result.Board = b.Board(i).String()
	}
	if len(b.Difficulty) > 0 {
		result.Difficulty = b.Difficulty[i].String()
	}
	return result
}
