package writer

import (
	"io"

	"github.com/sudokuvet/sudokuvet/internal/tally"
	"github.com/sudokuvet/sudokuvet/writer/internal/report"
)

// WriteReport writes the summary as one HTML page of under 1 MB, which has no
// script and makes no request. Command and version say what made it. The same
// arguments give the same bytes, whatever the run's timing and cache.
func WriteReport(w io.Writer, s *tally.Summary, command, version string) error {
	return report.Write(w, s, command, version)
}
