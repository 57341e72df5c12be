// Package solver counts the solutions of a board, without allocating.
//
// Every board given to it must be valid; any byte but '1' to '9' is a blank.
package solver

import (
	"math/bits"

	"github.com/sudokuvet/sudokuvet/internal/grid"
)

// Solver holds the working memory of a search. The zero value is ready, and
// serves one goroutine at a time.
type Solver struct {
	solutions    [2]grid.Text
	found, limit int
	board        grid.Text
	used         [3][9]uint16
}

// Count returns the number of solutions, but stops at limit.
func (s *Solver) Count(board *grid.Text, limit int) int {
	s.board, s.used, s.found, s.limit = *board, [3][9]uint16{}, 0, limit
	for i, c := range board {
		if grid.IsClue(c) {
			s.toggle(grid.Cell(i), 1<<(c-'1'))
		}
	}
	s.search()
	return s.found
}

// Solution is the first solution that the last Count found. It holds until
// the next call that is given a board.
func (s *Solver) Solution() *grid.Text { return &s.solutions[0] }

// Other is the second solution, when the last Count found two or more.
func (s *Solver) Other() *grid.Text { return &s.solutions[1] }

// Unique reports whether solution, which must solve board, is its only one.
func (s *Solver) Unique(board, _ *grid.Text) bool { return s.Count(board, 2) == 1 }

// SpareClue finds the first clue at or after from that can go with solution,
// which must be the board's only one, still unique.
func (s *Solver) SpareClue(board, solution *grid.Text, from grid.Cell) (grid.Cell, bool) {
	thinned := *board
	for cell := from; cell < grid.Size; cell++ {
		if !grid.IsClue(board[cell]) {
			continue
		}
		thinned[cell] = '.'
		if s.Unique(&thinned, solution) {
			return cell, true
		}
		thinned[cell] = board[cell]
	}
	return 0, false
}

func (s *Solver) toggle(c grid.Cell, bit uint16) {
	s.used[0][c.Row()] ^= bit
	s.used[1][c.Column()] ^= bit
	s.used[2][c.Box()] ^= bit
}

func (s *Solver) search() {
	var best grid.Cell
	var choices uint16
	fewest := 10
	for c := grid.Cell(0); c < grid.Size && fewest > 1; c++ {
		if grid.IsClue(s.board[c]) {
			continue
		}
		free := 0x1ff &^ (s.used[0][c.Row()] | s.used[1][c.Column()] | s.used[2][c.Box()])
		if n := bits.OnesCount16(free); n < fewest {
			best, choices, fewest = c, free, n
		}
	}
	if fewest == 10 {
		if s.found < len(s.solutions) {
			s.solutions[s.found] = s.board
		}
		s.found++
		return
	}
	for ; choices != 0 && s.found < s.limit; choices &= choices - 1 {
		s.board[best] = '1' + byte(bits.TrailingZeros16(choices))
		s.toggle(best, choices&-choices)
		s.search()
		s.toggle(best, choices&-choices)
	}
	s.board[best] = '.'
}
