//go:build linux || darwin

package solver

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sudokuvet/sudokuvet/internal/grid"
)

// A read of one byte before or after a board ends this test with a fault.
func TestBoardAgainstGuardPages(t *testing.T) {
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	page := pages[size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	puzzle, solution := minimalPuzzle(seeded())
	var s Solver
	for _, start := range []int{0, size - grid.Size} {
		board := (*grid.Text)(page[start:])
		if *board = puzzle; s.Count(board, 2) != 1 || *s.Solution() != solution {
			t.Errorf("not solved at offset %d", start)
		}
	}
}
