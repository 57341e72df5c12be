package job

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sudokuvet/sudokuvet/internal/state"
	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/terminal"
)

// tidy removes what killed runs left and, if the run saw all of its inputs,
// what the state records for inputs now gone. It names the other files in the
// output directories, since whoever reads a directory will take those too.
func (j *job) tidy(ctx context.Context, p *plan, complete bool) error {
	dirs := j.outputDirectories()
	if j.State != "" {
		dirs = append(dirs, j.State)
	}
	for _, dir := range dirs {
		if err := j.Store.Sweep(ctx, dir); err != nil {
			return err
		}
	}
	strays, err := j.listOutputs(ctx)
	if err != nil {
		return err
	}
	for _, in := range p.Files {
		delete(strays, in.File.Name)
	}
	for _, in := range p.inputs() {
		for _, name := range j.outputsOf(&in) {
			delete(strays, name)
		}
	}
	j.forgetOwn(strays)
	if j.State != "" && complete {
		if err := j.pruneState(ctx, p, strays); err != nil {
			return err
		}
	}
	if len(strays) > 0 {
		j.notice("%s in the output directories did not come from this run, and will stay: %s",
			terminal.Count(len(strays), "file"), someOf(slices.Sorted(maps.Keys(strays))))
	}
	return nil
}

// forgetOwn takes from a listing the run's single files and its state, which
// may lie in an output directory.
func (j *job) forgetOwn(files listing) {
	for _, dir := range j.outputDirectories() {
		canonicalDir := storage.Canonical(j.Dir, dir)
		for _, name := range append(j.outputNames(), j.State) {
			if name == "" || name != j.State && IsDirectory(name) {
				continue
			}
			if rel, inside := storage.Below(canonicalDir, storage.Canonical(j.Dir, name)); inside {
				own := storage.Join(dir, rel)
				maps.DeleteFunc(files, func(file string, _ storage.Info) bool {
					_, below := storage.Below(own, file)
					return below || file == own
				})
			}
		}
	}
}

// pruneState removes the state's files that no input needs, and with the entry
// of an input now gone, those of its outputs that are strays.
func (j *job) pruneState(ctx context.Context, p *plan, strays listing) error {
	unneeded, err := j.state.List(ctx)
	if err != nil {
		return err
	}
	for file, in := range p.Files {
		delete(unneeded, j.state.KeysName(p.id(file)))
		if file >= p.First {
			delete(unneeded, j.state.EntryName(in.Name))
		}
	}
	for name := range unneeded {
		if state.IsWork(name) {
			continue
		}
		if state.IsEntry(name) {
			if err := j.removeOutputs(ctx, name, strays); err != nil {
				return err
			}
		}
		if err := j.Store.Remove(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) removeOutputs(ctx context.Context, entryName string, strays listing) error {
	entry, err := j.state.Load(ctx, entryName)
	if entry == nil {
		return err
	}
	for _, output := range entry.Outputs {
		name := string(output.Name)
		if _, stray := strays[name]; !stray {
			continue
		}
		if err := j.Store.Remove(ctx, name); err != nil {
			return err
		}
		delete(strays, name)
	}
	return nil
}

func someOf(names []string) string {
	const most = 20
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(names[:most], ", "), terminal.Number(int64(len(names)-most)))
}
