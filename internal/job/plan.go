package job

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/state"
	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// RulesRevision is raised whenever a verdict or an output's bytes change, so
// that no state entry outlives the rules that made it.
const RulesRevision = 1

// marker is the empty file that says a directory of outputs is complete.
const marker = "_SUCCESS"

// plan is what a run will read.
type plan struct {
	// Files are the --exclude corpora and then the inputs. A keyset.Ref's file
	// is an index into them.
	Files      []inputs.Input
	First      int // the first input's index
	PassedOver []string
	// Fingerprint stands for all but the input itself that shapes its entry.
	Fingerprint string
}

func (p *plan) inputs() []inputs.Input { return p.Files[p.First:] }

// id is the state.Entry.ID that a file would have now.
func (p *plan) id(file int) string {
	in := &p.Files[file]
	return state.Hash(p.Fingerprint, strconv.FormatBool(file < p.First), identity(in))
}

func identity(in *inputs.Input) string {
	return state.Hash(in.Name, strconv.Itoa(in.Member), strconv.FormatInt(in.File.Size, 10), in.File.Version)
}

// makePlan finds the files, and withdraws the last run's claim to success. If
// an output would harm an input, it touches nothing.
func (j *job) makePlan(ctx context.Context) (*plan, listing, error) {
	if err := j.Validate(); err != nil {
		return nil, nil, err
	}
	p, existing, planErr := j.findFiles(ctx)
	if errors.Is(planErr, errOutputIsInput) || storage.Transient(planErr) {
		return nil, nil, planErr
	}
	for _, dir := range j.outputDirectories() {
		if err := j.Store.Remove(ctx, storage.Join(dir, marker)); err != nil {
			return nil, nil, cmp.Or(planErr, err)
		}
	}
	return p, existing, planErr
}

func (j *job) findFiles(ctx context.Context) (*plan, listing, error) {
	excluded, err := j.finder.Find(ctx, j.Exclude)
	if err != nil {
		return nil, nil, err
	}
	found, err := j.finder.Find(ctx, j.Inputs)
	if err != nil {
		return nil, nil, err
	}
	p := &plan{Files: slices.Concat(excluded.Inputs, found.Inputs), First: len(excluded.Inputs), PassedOver: found.PassedOver}
	p.Fingerprint = j.fingerprint(excluded.Inputs)

	existing, err := j.listOutputs(ctx)
	if err == nil {
		err = j.refuseOverlap(ctx, p, existing)
	}
	if err == nil {
		err = j.refuseInputs(p)
	}
	if err == nil {
		err = j.checkNesting(p)
	}
	return p, existing, err
}

func (j *job) refuseInputs(p *plan) error {
	if len(j.Exclude) > 0 && p.First == 0 {
		return errors.New("--exclude found no data file; name the corpus itself")
	}
	named := make(map[string]bool)
	for i, in := range p.Files {
		switch {
		case in.Problem != "" && (!j.KeepGoing || i < p.First):
			return errors.New(in.Problem)
		case i < p.First || j.State == "":
		case named[in.Name]:
			return fmt.Errorf("%s: it is among the inputs twice, and --state keeps one entry for each; name it once", in.Name)
		default:
			named[in.Name] = true
		}
	}
	return nil
}

func (j *job) fingerprint(excluded []inputs.Input) string {
	shaping, _ := json.Marshal([]any{ // plain values always marshal
		RulesRevision, j.Reading, j.checks(), j.Dedupe,
		j.resultsExtension(), j.OnlyFailed, append([]string{}, j.With...), j.Spelling,
	})
	parts := []string{string(shaping)}
	for i := range excluded {
		parts = append(parts, identity(&excluded[i]))
		if excluded[i].File.Size < 0 {
			parts = append(parts, rand.Text()) // what a pipe held last time is unknown
		}
	}
	return state.Hash(parts...)
}

// listing is files by name.
type listing map[string]storage.Info

// listOutputs lists what the output directories hold. One listing costs far
// less than asking for each file.
func (j *job) listOutputs(ctx context.Context) (listing, error) {
	existing := make(listing)
	for _, dir := range j.outputDirectories() {
		files, err := j.Store.List(ctx, dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, file := range files {
			existing[file.Name] = file
		}
	}
	return existing, nil
}

func (s *Spec) outputDirectories() (dirs []string) {
	for _, role := range s.directoryRoles() {
		if !slices.Contains(dirs, role.name(s)) {
			dirs = append(dirs, role.name(s))
		}
	}
	return dirs
}

func (s *Spec) directoryRoles() (found []role) {
	for _, role := range roles {
		if IsDirectory(role.name(s)) {
			found = append(found, role)
		}
	}
	return found
}

// outputsOf names the files that an input has to itself.
func (s *Spec) outputsOf(in *inputs.Input) (names []string) {
	for _, role := range s.directoryRoles() {
		names = append(names, role.fileFor(s, in))
	}
	return names
}
