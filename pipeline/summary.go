package pipeline

import (
	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/tally"
)

// Summary counts the records of a run.
type Summary struct {
	// Boards is Passed plus Failed.
	Boards, Passed, Failed int64
	// Status has an entry for every status.
	Status map[Status]int64
	// SkippedLines counts comments, titles and other lines that are no records.
	SkippedLines int64
	// Files are the inputs in the order read.
	Files []File
	// PassedOver names the files in a directory or archive that are not data.
	PassedOver []string
}

// File is one input's share of a run, and how it was read.
type File struct {
	Path, Format string
	// BoardColumn and SolutionColumn are the columns taken, if there are any.
	BoardColumn, SolutionColumn string
	Boards, Passed, Failed      int64
}

func summaryOf(s *tally.Summary) *Summary {
	summary := &Summary{
		Boards:       s.Status.Boards(),
		Passed:       s.Status.Passed(),
		Failed:       s.Status.Failed(),
		Status:       make(map[Status]int64, batch.Statuses),
		SkippedLines: s.SkippedLines,
		PassedOver:   s.PassedOver,
	}
	for status, count := range s.Status {
		summary.Status[Status(batch.Status(status).String())] = count
	}
	for _, file := range s.Files {
		summary.Files = append(summary.Files, File{
			Path:           file.Path,
			Format:         string(file.Layout.Format),
			BoardColumn:    file.Layout.BoardColumn,
			SolutionColumn: file.Layout.SolutionColumn,
			Boards:         file.Status.Boards(),
			Passed:         file.Status.Passed(),
			Failed:         file.Status.Failed(),
		})
	}
	return summary
}
