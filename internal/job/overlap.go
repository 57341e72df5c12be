package job

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// refuseOverlap fails if an output is also an input, by any name or link, or
// if two outputs would get one name.
func (j *job) refuseOverlap(ctx context.Context, p *plan, existing listing) error {
	guard := j.newOverlapGuard(p)
	flags := []string{results.flag(), kept.flag(), rejects.flag(), "--summary", "--report"}
	for i, name := range j.outputNames() {
		if err := guard.claimFile(ctx, p, name, flags[i]); err != nil {
			return err
		}
	}
	for _, role := range j.directoryRoles() {
		dir := role.name(j.Spec)
		canonicalDir := storage.Canonical(j.Dir, dir)
		for _, in := range p.inputs() {
			if in.Problem != "" {
				continue
			}
			name := role.fileFor(j.Spec, &in)
			err := guard.claim(name, storage.Join(canonicalDir, storage.Rel(dir, name)), role.flag()+" for "+in.Name)
			if info, exists := existing[name]; exists && err == nil {
				err = guard.refuseInput(info)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// stamp is the same for every name of one file, and for few other files.
type stamp struct {
	size    int64
	version string
}

func stampOf(info storage.Info) stamp { return stamp{info.Size, info.Version} }

type overlapGuard struct {
	*job
	owners map[string]string  // by an output's canonical name
	inputs map[stamp][]string // the inputs' names
}

func (j *job) newOverlapGuard(p *plan) *overlapGuard {
	g := &overlapGuard{job: j, owners: make(map[string]string), inputs: make(map[stamp][]string)}
	for i, in := range p.Files {
		if i == 0 || in.File != p.Files[i-1].File { // an archive's members share one
			g.inputs[stampOf(in.File)] = append(g.inputs[stampOf(in.File)], in.File.Name)
		}
	}
	return g
}

func (g *overlapGuard) claimFile(ctx context.Context, p *plan, name, flag string) error {
	if name == "" || IsDirectory(name) {
		return nil
	}
	if name == Stdout {
		return g.refuseRedirection(p)
	}
	if info, err := g.Store.Stat(ctx, name); err == nil {
		switch {
		case info.Dir && storage.IsS3(name):
		case info.Dir:
			return fmt.Errorf("%s: is a directory; name a file for %s, or end the name with / for one file per input", name, flag)
		case info.Size < 0:
			return nil // a device may take any number of outputs
		default:
			if err := g.refuseInput(info); err != nil {
				return err
			}
		}
	}
	return g.claim(name, storage.Canonical(g.Dir, name), flag)
}

func (g *overlapGuard) claim(name, canonical, owner string) error {
	if other, taken := g.owners[canonical]; taken {
		return fmt.Errorf("%s: two outputs would get this name: %s, and %s; rename one, or name the directory above both inputs", name, other, owner)
	}
	g.owners[canonical] = owner
	return nil
}

func (g *overlapGuard) refuseInput(output storage.Info) error {
	for _, name := range g.inputs[stampOf(output)] {
		if name == output.Name || sameFile(g.stat(name), g.stat(output.Name)) {
			return errOverlap(output.Name, name)
		}
	}
	if _, readsStdin := g.inputs[stamp{size: -1}]; readsStdin && sameFile(statOf(g.Stdin), g.stat(output.Name)) {
		return errOverlap(output.Name, "standard input")
	}
	return nil
}

// refuseRedirection catches a shell's >> onto an input, which would be read
// for ever.
func (g *overlapGuard) refuseRedirection(p *plan) error {
	stdout := statOf(g.Stdout)
	if stdout == nil || !stdout.Mode().IsRegular() {
		return nil
	}
	for _, in := range p.Files {
		if sameFile(stdout, g.stat(in.File.Name)) || in.File.Name == inputs.Stdin && sameFile(stdout, statOf(g.Stdin)) {
			return errOverlap("standard output", in.Name)
		}
	}
	return nil
}

var errOutputIsInput = errors.New("this output is also an input")

func errOverlap(output, input string) error {
	return fmt.Errorf("%s: %w (%s), and inputs are never changed; write it elsewhere", output, errOutputIsInput, input)
}

func (g *overlapGuard) stat(name string) fs.FileInfo {
	if storage.IsS3(name) {
		return nil
	}
	info, _ := os.Stat(storage.Resolve(g.Dir, name))
	return info
}

func statOf(stream any) (info fs.FileInfo) {
	if file, ok := stream.(*os.File); ok {
		info, _ = file.Stat()
	}
	return info
}

func sameFile(a, b fs.FileInfo) bool { return a != nil && b != nil && os.SameFile(a, b) }
