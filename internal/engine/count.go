package engine

import (
	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/tally"
)

// count adds a batch to a worker's tally, and describes its failures if that
// is wanted: both need each conflict, which is then found once.
func (r *run) count(t *tally.Tally, l *load) {
	b := &l.Batch
	if r.Maps && t.Maps == nil {
		t.Maps = new(tally.Maps)
	}
	failed := 0
	l.failures = 0
	for i := b.NextFailed(0); i < b.Len(); i = b.NextFailed(i + 1) {
		status := b.Status[i]
		t.Status[status]++
		l.failures |= 1 << status
		failed++
		switch {
		case status == batch.Malformed:
			b.Clues[i] = 0
			t.Clues[0]-- // the histogram below counts every record
		case status == batch.Conflict:
			r.countConflict(t, b, i)
		case r.Details:
			r.describe(b, i)
		}
	}
	t.Status[batch.OK] += int64(b.Len() - failed)
	t.SkippedLines += b.SkippedLines
	t.CountClues(b.Clues)
	for _, rung := range b.Difficulty {
		t.Difficulty[rung]++
	}
	if r.Maps {
		t.Maps.CountClues(b)
	}
	if r.Groups {
		countGroups(t, b)
	}
}

func (r *run) countConflict(t *tally.Tally, b *batch.Batch, i int) {
	conflict, _ := b.Board(i).FirstConflict()
	t.Conflicts[conflict.Unit]++
	if r.Maps {
		t.Maps.Conflicts[conflict.First]++
		t.Maps.Conflicts[conflict.Second]++
	}
	if r.Details {
		b.Details.Keep(i, conflict.Append(b.Details.Buffer()))
	}
}

func countGroups(t *tally.Tally, b *batch.Batch) {
	if t.Groups == nil {
		t.Groups = new(tally.Groups)
	}
	for i, status := range b.Status {
		value, _ := b.Groups.Get(i)
		t.Groups.Of(value)[status]++
	}
}
