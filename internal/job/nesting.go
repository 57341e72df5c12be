package job

import (
	"fmt"

	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/reader"
)

// warnOfNesting tells of an output that the next run would find among its inputs.
func (j *job) warnOfNesting(p *plan) error {
	// Only a directory is searched, and a shell may have named thousands of files.
	files := make(map[string]bool, len(p.Files))
	for _, in := range p.Files {
		files[in.File.Name] = true
	}
	for _, name := range append(j.outputNames(), j.State) {
		_, _, _, isData := reader.Extension(name)
		if !isData && !IsDirectory(name) && (name != j.State || name == "") {
			continue
		}
		output := storage.Canonical(j.Dir, name)
		for _, input := range j.Inputs {
			if files[input] {
				continue
			}
			dir := storage.Canonical(j.Dir, input)
			rel, inside := storage.Below(dir, output)
			switch {
			case name == j.State && output == dir:
				return fmt.Errorf("%s: the state would be read as input; give --state a directory of its own", name)
			case name != j.State && inside && !inputs.IsHidden(rel):
				j.notice("%s lies inside the input %s, so another run will be refused; write it elsewhere, or start its name with _", name, input)
			}
		}
	}
	return nil
}
