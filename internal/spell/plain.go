package spell

import "github.com/sudokuvet/sudokuvet/internal/grid"

// strange is 1 for each byte that cannot stand in a grid.Text.
var strange = func() (table [256]uint8) {
	for c := range table {
		if !grid.IsClue(byte(c)) && !grid.IsBlank(byte(c)) {
			table[c] = 1
		}
	}
	return table
}()

// IsPlainCell reports whether c is a digit or one of grid.Blanks.
func IsPlainCell(c byte) bool { return strange[c] == 0 }

// IsPlain reports whether text is a grid.Text as it stands.
func IsPlain(text []byte) bool {
	if len(text) != grid.Size {
		return false
	}
	var found uint8
	for _, c := range text {
		found |= strange[c]
	}
	return found == 0
}
