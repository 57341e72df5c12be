package reader_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/reader/internal/readertest"
)

// cellColumns writes the puzzle as CSV and as JSON Lines, with its cells in any order.
func cellColumns(order []int, name func(row, column int) string) (csv, jsonl string) {
	var names, cells, members []string
	for _, cell := range order {
		name, value := name(cell/9+1, cell%9+1), puzzle[cell:cell+1]
		names, cells, members = append(names, name), append(cells, value), append(members, fmt.Sprintf("%q:%q", name, value))
	}
	return strings.Join(names, ",") + "\n" + strings.Join(cells, ",") + "\n", "{" + strings.Join(members, ",") + "}\n"
}

func TestCellsFollowTheirNames(t *testing.T) {
	shuffled, inRows, inColumns := rand.New(rand.NewPCG(1, 2)).Perm(81), make([]int, 81), make([]int, 81)
	for i := range inRows {
		inRows[i], inColumns[i] = i, i%9*9+i/9
	}
	for _, c := range []struct {
		name  string
		order []int
		names func(row, column int) string
	}{
		{"r1c1 shuffled", shuffled, func(r, c int) string { return fmt.Sprintf("r%dc%d", r, c) }},
		{"r1c1 by columns", inColumns, func(r, c int) string { return fmt.Sprintf("r%dc%d", r, c) }},
		{"col1_row1 shuffled", shuffled, func(r, c int) string { return fmt.Sprintf("col%d_row%d", c, r) }},
		{"counted", shuffled, func(r, c int) string { return fmt.Sprint("cell", 9*r+c-10) }},
		{"two digits", shuffled, func(r, c int) string { return fmt.Sprint("x", 10*r+c) }},
		{"x before y, in reading order", inRows, func(r, c int) string { return fmt.Sprintf("x%dy%d", c, r) }},
	} {
		csv, jsonl := cellColumns(c.order, c.names)
		for _, file := range []string{csv, jsonl} {
			result, _, err := readEveryWay(t, "", []byte(file), batch.ReadOptions{}, 100)
			if err != nil || len(result.Records) != 1 || result.Records[0].Board != puzzle {
				t.Errorf("%s: got %v, %v from %s", c.name, result.Records, err, file)
			}
			respelled := clean(t, readertest.File("", []byte(file)), readertest.Everything(0), batch.Passed, batch.Zeros)
			if want := strings.NewReplacer(`"."`, "0", ".", "0").Replace(file); string(respelled) != want {
				t.Errorf("%s: respelled as %s, want %s", c.name, respelled, want)
			}
		}
	}
}

func TestMingledCellsAreRefused(t *testing.T) {
	var names, cells []string
	for i := range puzzle {
		names, cells = append(names, fmt.Sprintf("p%d,s%d", i, i)), append(cells, puzzle[i:i+1], solved[i:i+1])
	}
	file := strings.Join(names, ",") + "\n" + strings.Join(cells, ",")
	if _, _, err := read(readertest.File("", []byte(file)), batch.ReadOptions{}); err == nil || !strings.Contains(err.Error(), "together") {
		t.Errorf("got %v, want advice to store the columns together", err)
	}
}
