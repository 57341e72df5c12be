package job

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/terminal"
)

// tidy removes what killed runs left and, if the run saw all of its inputs,
// what the state records for inputs now gone. It names the other files in the
// output directories, since whoever reads a directory will take those too.
func (j *job) tidy(ctx context.Context, p *plan, complete bool) error {
	current := make(map[string]bool)
	for _, in := range p.inputs() {
		for _, name := range j.outputsOf(&in) {
			current[name] = true
		}
	}
	if err := j.sweep(ctx, current); err != nil {
		return err
	}
	strays, err := j.listOutputs(ctx)
	if err != nil {
		return err
	}
	guard := j.newOverlapGuard(p)
	maps.DeleteFunc(strays, func(name string, file storage.Info) bool { return current[name] || guard.refuseInput(file) != nil })
	j.forgetOwn(strays)
	if j.State != "" && complete {
		if err := j.pruneState(ctx, p, strays); err != nil {
			return err
		}
	}
	if len(strays) > 0 {
		j.notice("the output directories hold %s that this run did not write, which will stay: %s",
			terminal.Count(len(strays), "file"), someOf(slices.Sorted(maps.Keys(strays))))
	}
	return nil
}

func (j *job) sweep(ctx context.Context, current map[string]bool) error {
	for _, dir := range j.outputDirectories() {
		if err := j.Store.Sweep(ctx, dir, func(rel string) bool { return current[storage.Join(dir, rel)] }); err != nil {
			return err
		}
	}
	if j.State == "" {
		return nil
	}
	return j.state.Sweep(ctx)
}

// forgetOwn takes from a listing the run's single files and its state, which
// may lie in an output directory.
func (j *job) forgetOwn(files listing) {
	for _, name := range append(j.outputNames(), j.State) {
		if name == "" || name != j.State && IsDirectory(name) {
			continue
		}
		if own, inside := j.spellOutput(name); inside {
			maps.DeleteFunc(files, func(file string, _ storage.Info) bool {
				_, below := storage.Below(own, file)
				return below || file == own
			})
		}
	}
}

func someOf(names []string) string {
	const most = 20
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(names[:most], ", "), terminal.Number(int64(len(names)-most)))
}
