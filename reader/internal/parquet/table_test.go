package parquet

import (
	"strconv"
	"strings"
	"testing"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/reader/internal/readertest"
)

func tableOf(t *testing.T, data []byte, options batch.ReadOptions, spelling batch.Spelling) []map[string]readertest.Field {
	t.Helper()
	options.Values = true
	columns, rows, err := readertest.Rows(open(t, data, options), spelling)
	if err != nil {
		t.Fatal(err)
	}
	named := make([]map[string]readertest.Field, len(rows))
	for i, row := range rows {
		named[i] = map[string]readertest.Field{}
		for k, field := range row {
			named[i][columns[k].Name] = field
		}
	}
	return named
}

func TestValuesOfEveryType(t *testing.T) {
	for _, c := range []struct {
		file, column string
		row          int
		kind         batch.Type
		text         string
	}{
		{"pyarrow", "flag", 0, batch.Bool, "true"},
		{"pyarrow", "flag", 1, batch.Null, ""},
		{"pyarrow", "small", 0, batch.Int, "-7"},
		{"pyarrow", "u32", 0, batch.Int, "4294967295"},
		{"pyarrow", "u64", 0, batch.Text, "18446744073709551615"},
		{"pyarrow", "half", 0, batch.Float, "1.5"},
		{"pyarrow", "single", 0, batch.Float, "0.1"},
		{"pyarrow", "double", 0, batch.Float, "1234567.25"},
		{"pyarrow", "price", 0, batch.Text, "-0.05"},
		{"pyarrow", "huge", 0, batch.Text, "123456789012345678901234567.890"},
		{"pyarrow", "day", 0, batch.Text, "1969-07-20"},
		{"pyarrow", "clock", 0, batch.Text, "20:17:40.5"},
		{"pyarrow", "local", 0, batch.Text, "1969-07-20T20:17:40.5"},
		{"pyarrow", "utc", 0, batch.Text, "1969-07-20T20:17:40.5Z"},
		{"pyarrow", "key", 0, batch.Text, "00000000-0000-0000-0000-0000000000ff"},
		{"pyarrow", "nothing", 0, batch.Null, ""},
		{"pyarrow", "level", 0, batch.Text, "hard"},
		{"pyarrow", "tags", 0, batch.Nested, `["a\"b",null]`},
		{"pyarrow", "tags", 1, batch.Nested, `[]`},
		{"pyarrow", "scores", 0, batch.Nested, `{"1":[0.5,"NaN"],"2":null}`},
		{"pyarrow", "scores", 1, batch.Nested, `{}`},
		{"pyarrow", "moves", 0, batch.Nested, `[{"cell":4,"on":"1969-07-20"},null,{"cell":null,"on":null}]`},
		{"pyarrow", "moves", 1, batch.Null, ""},
		{"int96", "local", 0, batch.Text, "1969-07-20T20:17:40.5"},
		{"duckdb", "price", 0, batch.Text, "12.5"},
		{"duckdb", "took", 0, batch.Text, "P14M3DT1.500S"},
	} {
		data := fixture("types-" + c.file)
		if c.kind != batch.Nested && c.column != "moves" {
			if got := read(t, data, batch.ReadOptions{IDs: true, IDColumn: c.column})[c.row].ID; got != c.text {
				t.Errorf("%s as an id: got %q, want %q", c.column, got, c.text)
			}
		}
		if c.file == "duckdb" {
			continue // it has a binary column, so no table
		}
		if got := tableOf(t, data, batch.ReadOptions{}, batch.AsWritten)[c.row][c.column]; got != (readertest.Field{Type: c.kind, Text: c.text}) {
			t.Errorf("%s, row %d: got %+v, want %s", c.column, c.row, got, c.text)
		}
	}
}

func TestBytesThatAreNotTextAreRefused(t *testing.T) {
	_, _, err := readertest.Rows(open(t, fixture("types-duckdb"), readertest.Everything(0)), batch.AsWritten)
	if err == nil || !strings.Contains(err.Error(), `"place"`) {
		t.Errorf("got %v, want an error that names the column", err)
	}
}

func TestTableRespellsBoards(t *testing.T) {
	board := fixtureBoard(0)
	for column, want := range map[string]string{"string": board, "nested": board, "struct.puzzle": `{"puzzle":"` + board + `"}`} {
		row := tableOf(t, fixture("boards-polars"), batch.ReadOptions{Column: column, SolutionColumn: "none"}, batch.Dots)[0]
		field, _, _ := strings.Cut(column, ".")
		if row[field].Text != want || row["large"].Text != zeros(board) {
			t.Errorf("%s: got %v", column, row)
		}
	}
	row := tableOf(t, write(1, 1, cellLeaves("c", []string{zeros(board)})), batch.ReadOptions{}, batch.Dots)[0]
	for cell := range board {
		if got := row["c"+strconv.Itoa(cell)]; got != (readertest.Field{Type: batch.Text, Text: board[cell : cell+1]}) {
			t.Errorf("cell %d: got %+v", cell, got)
		}
	}
}
