// Package solver counts the solutions of a board, without allocating.
//
// Every board given to it must be valid; any byte but '1' to '9' is a blank.
// Solutions are found in the same order on every machine.
package solver

import "github.com/sudokuvet/sudokuvet/internal/grid"

// Solver holds the working memory of a search, some 27 KB. The zero value is
// ready, and serves one goroutine at a time.
type Solver struct {
	search  search
	spelled [2]grid.Text
}

// Count returns the number of solutions, but stops at limit.
func (s *Solver) Count(board *grid.Text, limit int) int {
	s.search.stack[0].load(board)
	return s.search.run(limit)
}

// Solution is the first solution that the last Count found. Ask for it before
// giving the Solver another board; the text holds until the next Solution.
func (s *Solver) Solution() *grid.Text { return s.spell(0) }

// Other is like Solution, for the second solution of a Count of two or more.
func (s *Solver) Other() *grid.Text { return s.spell(1) }

func (s *Solver) spell(i int) *grid.Text {
	s.search.solutions[i].spell(&s.spelled[i])
	return &s.spelled[i]
}

// Unique reports whether solution, which must solve board, is its only one.
func (s *Solver) Unique(board, _ *grid.Text) bool { return s.Count(board, 2) == 1 }

// SpareClue finds the first clue at or after from that can go with solution,
// which must be the board's only one, still unique.
func (s *Solver) SpareClue(board, _ *grid.Text, from grid.Cell) (grid.Cell, bool) {
	var clues marks
	clues.load(board)
	for cell := from; cell < grid.Size; cell++ {
		if !grid.IsClue(board[cell]) {
			continue
		}
		// Any new solution would have another digit here.
		s.search.stack[0] = clues
		s.search.stack[0].invert(spots[cell])
		if s.search.run(1) == 0 {
			return cell, true
		}
	}
	return 0, false
}
