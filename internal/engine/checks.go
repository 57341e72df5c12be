package engine

import (
	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/kernel"
)

// Checks says what is asked of each board beyond being readable and valid.
type Checks struct {
	Clues *ClueRange `json:"clues,omitempty"`
	Proof Proof      `json:"proof,omitempty"`
	// Keys is how the boards that pass are keyed for the Marker.
	Keys Match `json:"keys,omitempty"`

	// What to compute for the results.
	Solution   bool `json:"solution,omitempty"`
	Canonical  bool `json:"canonical,omitempty"`
	Difficulty bool `json:"difficulty,omitempty"`
}

// ChunkSize is the batch.ReadOptions.ChunkSize that suits the checks. Slow
// ones want small batches, so that a short file still keeps every core busy.
func (c *Checks) ChunkSize() int {
	switch {
	case c.Proof == Minimal:
		return 4 << 10
	case c.solves() || c.Canonical || c.Keys == Symmetric:
		return 16 << 10
	}
	return 0
}

// judgeScreened turns the kernel's flags into statuses.
func judgeScreened(b *batch.Batch) {
	b.Status = batch.Resize(b.Status, b.Len())
	clear(b.Status)
	for i := batch.NextSet(b.Flags, 0, 0xff); i < len(b.Flags); i = batch.NextSet(b.Flags, i+1, 0xff) {
		b.Status[i] = statusOfFlags[b.Flags[i]%8]
	}
}

// statusOfFlags is a table because failures come in no order that a branch
// predictor could learn.
var statusOfFlags = func() (table [8]batch.Status) {
	for i := range table {
		switch flags := kernel.Flags(i); {
		case flags&kernel.BadCell != 0:
			table[i] = batch.Malformed
		case flags&kernel.Repeat != 0:
			table[i] = batch.Conflict
		case flags&kernel.BadSolution != 0:
			table[i] = batch.BadSolution
		}
	}
	return table
}()
