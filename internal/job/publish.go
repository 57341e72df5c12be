package job

import (
	"context"
	"slices"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/engine"
	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/state"
)

// publication is what publishing one input needs beyond the input.
type publication struct {
	file  int    // in the plan
	after string // the state.Entry.After
	// shared are the outputs that take every input's records.
	shared outputs
	// On one machine the marker sees each key as it is made, and storeKeys has
	// them stored on the way. On a cluster, judge has stored keysSize bytes of
	// them, replay gives its verdicts, and the marker knows the matches already.
	marker    engine.Marker
	storeKeys bool
	replay    *engine.VerdictReader
	keysSize  int64
}

// publish reads one input, writes its records to the outputs, publishes those
// that are its own, and then stores its entry.
func (j *job) publish(ctx context.Context, p *plan, task publication) (*state.Entry, error) {
	in := &p.Files[task.file]
	options := j.readOptions()
	if task.replay != nil {
		options.ChunkSize = 0
	}
	src, err := j.open(ctx, in, options)
	if err != nil {
		return nil, err
	}
	defer src.close()
	if err := j.nameStream(ctx, p, src); err != nil {
		return nil, err
	}

	var own, stored outputs
	defer own.abort()
	defer stored.abort()
	for _, role := range j.directoryRoles() {
		if _, err := own.create(ctx, j.Env, role.fileFor(j.Spec, in), role); err != nil {
			return nil, err
		}
	}
	pass := engine.Pass{
		Checks:  j.checks(),
		Marker:  task.marker,
		Replay:  task.replay,
		Details: j.wantsResults(),
		Groups:  j.Reading.GroupColumn != "",
		Maps:    j.Report != "",
	}
	if pass.Sinks, err = j.beginSinks(ctx, p, src, own, task.shared); err != nil {
		return nil, err
	}
	if task.storeKeys {
		if pass.Marker, err = j.storingKeys(ctx, &stored, p.id(task.file), task.marker); err != nil {
			return nil, err
		}
	}

	entry := &state.Entry{Input: state.Name(in.Name), ID: p.id(task.file), After: task.after, KeysSize: task.keysSize}
	if entry.Tally, err = j.run(ctx, src, pass, slices.Concat(own, stored, task.shared)); err != nil {
		return nil, err
	}
	entry.Layout = src.Layout()
	if task.storeKeys {
		if err := j.keys.Close(); err != nil {
			return nil, err
		}
	}
	published, err := slices.Concat(own, stored).publish(ctx)
	if err != nil {
		return nil, err
	}
	for _, file := range published[:len(own)] {
		entry.Outputs = append(entry.Outputs, state.Output{Name: state.Name(file.Name), Size: file.Size, Version: file.Version})
	}
	if task.storeKeys {
		entry.KeysSize = published[len(own)].Size
	}
	if j.State == "" {
		return entry, nil
	}
	return entry, j.state.Save(ctx, entry)
}

// nameStream gives standard input's files in a directory the extension of its
// format, without which a later run would pass them over.
func (j *job) nameStream(ctx context.Context, p *plan, src *source) error {
	if src.in.File.Name != inputs.Stdin || src.in.Member > 0 || len(j.directoryRoles()) == 0 {
		return nil
	}
	src.in.Rel += extensionOf(src.Layout())
	existing, err := j.listOutputs(ctx)
	if err != nil {
		return err
	}
	return j.refuseOverlap(ctx, p, existing)
}

// beginSinks announces the input to every output, first making the Sinks of
// those that have none yet.
func (j *job) beginSinks(ctx context.Context, p *plan, src *source, own, shared outputs) (sinks []batch.Sink, err error) {
	all := slices.Concat(own, shared)
	defer func() {
		if writeErr := all.writeError(); writeErr != nil {
			err = writeErr
		}
	}()
	defer engine.Recover(&err)
	for i, o := range all {
		if o.sink == nil {
			mixed := i >= len(own) && mixedFormats(p.inputs())
			if o.sink, err = o.role.newSink(j.Spec, o, o.name, src.in, src.Source, mixed); err != nil {
				return nil, inputError(ctx, src.in.Name, err)
			}
		}
		sinks = append(sinks, o.sink)
	}
	if j.Sink != nil {
		sinks = append(sinks, j.Sink)
	}
	for _, sink := range sinks {
		if err := sink.Begin(src.Source); err != nil {
			return nil, inputError(ctx, src.in.Name, err)
		}
	}
	return sinks, nil
}
