package engine

import (
	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/tally"
)

// describe writes the detail of a failure that can be told from the record
// alone. The reader, the solver and the Marker describe their own.
func (r *run) describe(b *batch.Batch, i int) {
	switch b.Status[i] {
	case batch.Conflict:
		conflict, _ := b.Board(i).FirstConflict()
		b.Details.Keep(i, conflict.Append(b.Details.Buffer()))
	case batch.BadSolution:
		if _, unreadable := b.Details.Get(i); !unreadable {
			fault, _ := b.Board(i).SolutionFault(b.Solution(i))
			b.Details.Keep(i, fault.Append(b.Details.Buffer()))
		}
	case batch.ClueCount:
		b.Details.Keep(i, r.Checks.Clues.appendDetail(b.Details.Buffer(), b.Clues[i]))
	}
}

// keepExamples takes from a batch the failures that the summary still lacks.
func (r *run) keepExamples(l *load) {
	if !r.Details {
		r.describeMatches(l)
	}
	for i := l.NextFailed(0); i < l.Len() && l.failures&^r.enough != 0; i = l.NextFailed(i + 1) {
		status := l.Status[i]
		if r.kept[status] == tally.MostExamples {
			continue
		}
		if !r.Details {
			r.describe(&l.Batch, i)
		}
		r.examples = append(r.examples, exampleOf(&l.Batch, i))
		if r.kept[status]++; r.kept[status] == tally.MostExamples {
			r.enough |= 1 << status
		}
	}
}

func exampleOf(b *batch.Batch, i int) tally.Example {
	const longestID = 200
	detail, _ := b.Details.Get(i)
	id, _ := b.IDs.Get(i)
	example := tally.Example{
		Status: b.Status[i],
		File:   b.File,
		Row:    b.FirstRow + int64(i),
		ID:     cutText(id, longestID),
		Detail: string(batch.AppendUTF8(nil, detail)),
	}
	if example.Status == batch.Malformed {
		unread, _ := b.Unread.Get(i)
		example.Unread = string(batch.AppendUTF8(nil, unread))
		return example
	}
	example.Board = b.Board(i).String()
	if example.Status == batch.BadSolution && b.Solution(i).Clues() > 0 {
		example.Solution = b.Solution(i).String()
	}
	return example
}

// cutText returns at most the first n characters of UTF-8 text.
func cutText(text []byte, n int) string {
	for at := range string(text) {
		if n--; n < 0 {
			return string(text[:at]) + "…"
		}
	}
	return string(text)
}
