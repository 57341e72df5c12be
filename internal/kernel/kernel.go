// Package kernel screens whole batches of boards where they lie, without
// allocating.
package kernel

import "github.com/sudokuvet/sudokuvet/internal/grid"

// Flags say what is wrong with a board. Zero is a clean board.
type Flags uint8

const (
	// BadCell marks a board, or its solution, with a byte that is neither a
	// digit nor one of grid.Blanks. The other flags and the clue count then
	// mean nothing.
	BadCell Flags = 1 << iota
	// Repeat marks a board in which a digit stands twice in one unit.
	Repeat
	// BadSolution marks a solution that is incomplete, is not valid, or
	// differs from a clue.
	BadSolution
)

// Screen judges the boards that start at the given offsets of data, and fills
// clues and flags, which are as long as boards. Solutions is empty, or gives
// each board's solution in the same way. It panics if a board does not lie
// within data, and reads no byte outside the boards' own.
func Screen(data []byte, boards, solutions []uint32, clues []uint8, flags []Flags) {
	for i, at := range boards {
		board := (*grid.Text)(data[at:])
		clues[i], flags[i] = uint8(board.Clues()), badCells(board)
		if _, found := board.FirstConflict(); found {
			flags[i] |= Repeat
		}
		if len(solutions) > 0 {
			solution := (*grid.Text)(data[solutions[i]:])
			flags[i] |= badCells(solution)
			if _, found := board.SolutionFault(solution); found {
				flags[i] |= BadSolution
			}
		}
	}
}

func badCells(board *grid.Text) Flags {
	for _, c := range board {
		if !grid.IsClue(c) && !grid.IsBlank(c) {
			return BadCell
		}
	}
	return 0
}

// Name names the kernel in use.
func Name() string { return "portable" }
