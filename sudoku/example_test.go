package sudoku_test

import (
	"fmt"

	"github.com/sudokuvet/sudokuvet/sudoku"
)

func Example() {
	board, err := sudoku.Parse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	fmt.Println(board.Valid(), board.Clues(), err)
	// Output: true 30 <nil>
}

func ExampleFromGrid() {
	board, err := sudoku.FromGrid([9][9]int{{5, 3, 0, 0, 7}, {6, 0, 0, 1, 9, 5}, {0, 9, 5}})
	fmt.Println(board.Valid(), err)
	// Output: false <nil>
}

func ExampleParse() {
	_, err := sudoku.Parse("4.30021E+78")
	fmt.Println(err)
	// Output: not a board: 4.30021E+78 is a rounded number: a spreadsheet has lost the digits; export the column again as text
}

func ExampleBoard_Conflict() {
	board, _ := sudoku.Parse("83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	if conflict, found := board.Conflict(); found {
		fmt.Println(conflict)
	}
	// Output: 8 twice in box 1: r1c1 and r3c3
}

func ExampleBoard_Solve() {
	board, _ := sudoku.Parse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	solution, _ := board.Solve()
	fmt.Println(solution)
	fmt.Println(board.CheckSolution(solution), board.CountSolutions(2))
	// Output:
	// 534678912672195348198342567859761423426853791713924856961537284287419635345286179
	// <nil> 1
}

func ExampleBoard_Canonical() {
	one, _ := sudoku.FromGrid([9][9]int{{4, 7}})
	other, _ := sudoku.FromGrid([9][9]int{{9}, {2}})
	a, _ := one.Canonical()
	b, _ := other.Canonical()
	fmt.Println(one == other, a == b)
	// Output: false true
}
