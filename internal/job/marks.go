package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudokuvet/sudokuvet/internal/engine"
	"github.com/sudokuvet/sudokuvet/internal/state"
)

func (j *job) marksName(round Round, keyRange int) string {
	return j.state.WorkName(state.Hash(round.Survey, fmt.Sprint(keyRange)), "marks")
}

// mark goes through one range of every file's keys in input order, as one
// machine goes through them all.
func (j *job) mark(ctx context.Context, s *survey, round Round, keyRange int) error {
	file, err := Create(ctx, j.Env, j.marksName(round, keyRange))
	if err != nil {
		return err
	}
	defer file.Abort()
	l := j.newLedger(&s.Plan)
	defer l.set.Close()
	marks := state.NewMarksWriter(file)
	first, end := keyRange*state.Buckets/s.Ranges, (keyRange+1)*state.Buckets/s.Ranges
	for n := range s.Files {
		if _, keyed := slices.BinarySearch(s.Keyed, n); keyed && n <= s.Publish[len(s.Publish)-1] {
			found := marks.Add
			if _, wanted := slices.BinarySearch(s.Publish, n); !wanted {
				found = func(engine.Mark) {}
			}
			err := j.enterStored(ctx, l, n, first, end, found)
			if errors.Is(err, state.ErrDamagedKeys) {
				err = cmp.Or(j.Store.Remove(ctx, j.state.KeysName(s.Plan.id(n))), errAgain)
			}
			if err != nil {
				return err
			}
		}
		marks.EndSection()
	}
	if err := marks.Close(); err != nil {
		return err
	}
	_, err = file.Publish()
	return err
}

// storedMarks is the engine.Marker of a file whose matches are known.
type storedMarks struct {
	*plan
	marks []engine.Mark // those still to come, by row
}

func (j *job) loadMarks(ctx context.Context, s *survey, round Round, file int) (*storedMarks, error) {
	stored := &storedMarks{plan: &s.Plan}
	for keyRange := range s.Ranges {
		marks, err := j.Store.Open(ctx, j.marksName(round, keyRange))
		if err != nil {
			return nil, err
		}
		stored.marks, err = state.ReadMarks(stored.marks, marks, marks.Info().Size, file, len(s.Files))
		marks.Close()
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(stored.marks, func(a, b engine.Mark) int { return cmp.Compare(a.Row, b.Row) })
	return stored, nil
}

// Mark implements engine.Marker.
func (s *storedMarks) Mark(k *engine.Keyed) error {
	for len(s.marks) > 0 && s.marks[0].Row < k.FirstRow+int64(k.Rows) {
		k.Matches, s.marks = append(k.Matches, s.marks[0]), s.marks[1:]
	}
	return nil
}
