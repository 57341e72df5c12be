package writer

import (
	"io"

	"github.com/sudokuvet/sudokuvet/internal/tally"
	"github.com/sudokuvet/sudokuvet/internal/terminal"
	"github.com/sudokuvet/sudokuvet/writer/internal/readable"
)

// WriteReadableSummary writes the summary for a person at a terminal, in colour
// if asked. It holds no timing, so it is the same on every run.
func WriteReadableSummary(w io.Writer, s *tally.Summary, colour bool) error {
	_, err := io.WriteString(w, readable.Text(s, terminal.Colour(colour)))
	return err
}
