package csv

import (
	"encoding/binary"
	"math/bits"

	"github.com/sudokuvet/sudokuvet/internal/grid"
	"github.com/sudokuvet/sudokuvet/reader/internal/columns"
	"github.com/sudokuvet/sudokuvet/reader/internal/text"
)

// simple is a row of which only the board and the solution are wanted. It does
// what hurry would, in a loop with nothing else in it.
type simple struct {
	// How many other fields stand before, between and after the two.
	before, between, after int
	both, solutionFirst    bool
}

func newSimple(choice columns.Choice, width int) *simple {
	first, last := choice.Board.First, choice.Board.First
	s := &simple{both: choice.Solution.Count > 0}
	if s.both {
		first, last = min(first, choice.Solution.First), max(last, choice.Solution.First)
		s.between, s.solutionFirst = last-first-1, first == choice.Solution.First
	}
	s.before, s.after = first, width-1-last
	return s
}

func (s *simple) run(c *text.Chunk, separator byte) {
	t, b := c.Text, c.Batch
	for c.Pos < c.To {
		at := c.Pos
		if mayBeComment[t[at]] && t[at] != separator {
			return
		}
		if s.before > 0 {
			if at = passFields(t, at, s.before, separator); at < 0 || t[at] != separator {
				return
			}
			at++
		}
		first, at := gridAt(t, at)
		if at < 0 || !c.Guess(first) {
			return
		}
		second := first
		if s.both {
			if s.between > 0 && t[at] == separator {
				at = passFields(t, at+1, s.between, separator)
			}
			if at < 0 || t[at] != separator {
				return
			}
			if second, at = gridAt(t, at+1); at < 0 || !c.Guess(second) {
				return
			}
		}
		if s.after > 0 && t[at] == separator {
			if at = passFields(t, at+1, s.after, separator); at < 0 {
				return
			}
		}
		if t[at] != '\n' {
			at = lineBreak(t, at, separator)
		}
		if at < 0 || at-c.Pos > text.MaxRecord {
			return
		}
		if s.solutionFirst {
			first, second = second, first
		}
		if b.Boards = append(b.Boards, uint32(first)); s.both {
			b.Solutions = append(b.Solutions, uint32(second))
		}
		c.Record(at+1, 1)
	}
}

// gridAt takes the field at t[at] for 81 bytes, in quotes or not. It returns
// where they start, and where the field ends or -1.
func gridAt(t []byte, at int) (start, end int) {
	switch {
	case at+grid.Size >= len(t):
	case t[at] != '"':
		return at, at + grid.Size
	case at+grid.Size+2 < len(t) && t[at+grid.Size+1] == '"':
		return at + 1, at + grid.Size + 2
	}
	return 0, -1
}

// passFields returns where the count-th field from t[at] on ends, or where the
// line does if that is sooner. It returns -1 for quoting of any but the
// plainest kind, and near the end of the text.
func passFields(t []byte, at, count int, separator byte) int {
	const ones, lows, highs = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x8080808080808080
	separators, start := uint64(separator)*ones, at
	for at+8 <= len(t) {
		word := binary.LittleEndian.Uint64(t[at:])
		x, y, z := word^separators, word^'\n'*ones, word^'"'*ones
		found := ^((x&lows + lows | x) & (y&lows + lows | y) & (z&lows + lows | z)) & highs
		next := at + 8
		for ; found != 0; found &= found - 1 {
			end := at + bits.TrailingZeros64(found)>>3
			if t[end] == '"' {
				if end != start {
					return -1
				}
				if end = text.IndexEither(t, end+1, '"', '\n') + 1; end >= len(t) || t[end-1] != '"' {
					return -1
				}
				found, next = 1, end+1 // no more of this word
			}
			if count--; count == 0 || t[end] != separator {
				return end
			}
			start = end + 1
		}
		at = next
	}
	return -1
}
