package tally

import "github.com/sudokuvet/sudokuvet/internal/batch"

// Summary is the outcome of a whole run.
type Summary struct {
	Tally
	Files []File `json:"files"`
	// PassedOver names the files in a directory or archive that are not data.
	PassedOver []string `json:"passed_over,omitempty"`
	// GroupColumn is what Groups is keyed by.
	GroupColumn string `json:"group_column,omitempty"`
	Gate        Gate   `json:"gate"`
	// Written lists what clean published, for the readable summary.
	Written []Written `json:"written,omitempty"`
	// ReadFlags are the words that explain needs to read a file as this run did.
	ReadFlags []string `json:"read_flags,omitempty"`
	Seconds   float64  `json:"seconds"`
}

// File is one input's share of a run.
type File struct {
	Path   string       `json:"path"` // "-" is standard input
	Layout batch.Layout `json:"layout"`
	Status Counts       `json:"status"`
	Cached bool         `json:"cached,omitempty"`
	Error  string       `json:"error,omitempty"` // why it could not be read; it then counts for nothing
}

// Gate says whether the run met its limits.
type Gate struct {
	Passed bool   `json:"passed"`
	Reason string `json:"reason"` // such as "50 boards failed; the limit is 0", also when it passed
}

// Written is a file or directory of cleaned or rejected records.
type Written struct {
	Path    string `json:"path"`
	Records int64  `json:"records"`
	Rejects bool   `json:"rejects,omitempty"`
}

// Unreadable counts the inputs that could not be read.
func (s *Summary) Unreadable() (files int) {
	for i := range s.Files {
		if s.Files[i].Error != "" {
			files++
		}
	}
	return files
}
