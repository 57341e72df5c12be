package job

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/dustin/go-humanize"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/engine"
	"github.com/sudokuvet/sudokuvet/internal/keyset"
	"github.com/sudokuvet/sudokuvet/internal/state"
)

// ledger knows the boards of the --exclude corpora and, with --dedupe, of the
// inputs so far. It is the engine.Marker of a run on one machine.
type ledger struct {
	*plan
	set    *keyset.Set
	limit  int64
	dedupe bool
	file   int // whose keys come next
}

func (j *job) newLedger(p *plan) *ledger {
	limit := j.MaxMemory
	if limit == 0 {
		limit = keyset.DefaultLimit()
	}
	return &ledger{plan: p, set: keyset.New(limit), limit: limit, dedupe: j.Dedupe}
}

// Name implements engine.Marker.
func (p *plan) Name(file uint32) string { return p.Files[file].Name }

// Mark implements engine.Marker.
func (l *ledger) Mark(k *engine.Keyed) error {
	l.set.Prefetch(k.Keys)
	for i, key := range k.Keys {
		mark, matches, err := l.enter(key, k.FirstRow+int64(k.Records[i]))
		if err != nil {
			return &FatalError{err}
		}
		if matches {
			k.Matches = append(k.Matches, mark)
		}
	}
	return nil
}

// enter looks a board up, and remembers it if later ones must not repeat it.
func (l *ledger) enter(key keyset.Key, row int64) (mark engine.Mark, matches bool, err error) {
	mark = engine.Mark{Row: row, Status: batch.Duplicate}
	isExcluded := l.file < l.First
	if l.dedupe || isExcluded {
		mark.First, matches, err = l.set.Add(key, keyset.Ref{File: uint32(l.file), Row: row})
	} else {
		mark.First, matches = l.set.Find(key)
	}
	if err != nil {
		return mark, false, fmt.Errorf("%s: by row %s, %w (%s, for %s boards); raise --max-memory",
			l.Files[l.file].Name, humanize.Comma(row), err, humanize.IBytes(uint64(l.limit)), humanize.Comma(int64(l.set.Len())))
	}
	if int(mark.First.File) < l.First {
		mark.Status = batch.Excluded
	}
	return mark, matches && !isExcluded, nil
}

// enterStored enters the keys that a file left in the state, from buckets
// first to end-1, and tells found of each match.
func (j *job) enterStored(ctx context.Context, l *ledger, file, first, end int, found func(engine.Mark)) error {
	stored, err := j.Store.Open(ctx, j.state.KeysName(l.id(file)))
	if errors.Is(err, fs.ErrNotExist) {
		return state.ErrDamagedKeys
	} else if err != nil {
		return err
	}
	defer stored.Close()
	l.file = file
	return state.ReadKeys(stored, first, end, func(keys []keyset.Key, rows []int64) error {
		l.set.Prefetch(keys)
		for i, key := range keys {
			mark, matches, err := l.enter(key, rows[i])
			if err != nil {
				return err
			}
			if matches {
				found(mark)
			}
		}
		return context.Cause(ctx)
	})
}

// keyStorer is a Marker that stores the keys it sees, and passes them on.
type keyStorer struct {
	engine.Marker // may be nil
	keys          *state.KeysWriter
}

// storingKeys adds the keys file of an entry to stored, and returns the Marker
// that fills it through j.keys.
func (j *job) storingKeys(ctx context.Context, stored *outputs, id string, next engine.Marker) (engine.Marker, error) {
	file, err := stored.create(ctx, j.Env, j.state.KeysName(id), 0)
	if err != nil {
		return nil, err
	}
	j.keys.Reset(file)
	return keyStorer{next, &j.keys}, nil
}

func (s keyStorer) Mark(k *engine.Keyed) error {
	for i, key := range k.Keys {
		if err := s.keys.Add(key, k.FirstRow+int64(k.Records[i])); err != nil {
			return err
		}
	}
	if s.Marker == nil {
		return nil
	}
	return s.Marker.Mark(k)
}
