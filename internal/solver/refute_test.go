package solver

import (
	"testing"

	"github.com/sudokuvet/sudokuvet/internal/gridtest"
)

// stallingBoards have no solution, for reasons that settling does not see.
var stallingBoards = []string{
	// 1, 2 and 3 have only r1c1 and r1c2 between them in box 1.
	"........." + "...123..." + "......123" + "..1......" + "..2......" + "..3......" + "........." + "........." + ".........",
}

func TestRefuterAgreesWithBacktracking(t *testing.T) {
	r := seeded()
	var met [2]int
	for range 5000 {
		board, _ := minimalPuzzle(r)
		board = miscopied(r, board)
		var m marks
		if m.load(&board); !m.settle(allBands) {
			continue
		}
		solutions := gridtest.CountSolutions(board, 1)
		met[solutions]++
		if got := refuted(&m); got != (solutions == 0) {
			t.Fatalf("%v: refuted is %t with %d solutions", &board, got, solutions)
		}
	}
	if min(met[0], met[1]) < 50 {
		t.Errorf("boards without and with a solution: %v; too few of a kind", met)
	}
}

func TestStallingBoardsAreCutShort(t *testing.T) {
	r := seeded()
	var s Solver
	for _, board := range stallingBoards {
		stalled := 0
		for range 30 {
			shuffled := gridtest.Shuffle(r, text(board))
			if got := s.Count(&shuffled, 2); got != 0 || s.search.deadEnds > patience {
				t.Fatalf("%v: %d solutions after %d dead ends", &shuffled, got, s.search.deadEnds)
			}
			if s.search.deadEnds == patience {
				stalled++
			}
		}
		if stalled == 0 {
			t.Errorf("%s never needed the refuter", board)
		}
	}
}

// Without one of its clues, a stalling board has solutions beside doomed guesses.
func TestCuttingShortLosesNoSolution(t *testing.T) {
	r := seeded()
	var s Solver
	for _, board := range stallingBoards {
		for range 30 {
			loosened := text(board)
			for loosened == text(board) {
				loosened[r.IntN(len(loosened))] = '.'
			}
			want := s.Count(&loosened, 20)
			for range 10 {
				shuffled := gridtest.Shuffle(r, loosened)
				if got := s.Count(&shuffled, 20); got != want {
					t.Fatalf("%v: %d solutions, but %d before the shuffle", &shuffled, got, want)
				}
			}
		}
	}
}
