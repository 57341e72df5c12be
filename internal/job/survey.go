package job

import (
	"context"
	"crypto/rand"
	"encoding/gob"
	"fmt"
	"sync/atomic"

	"github.com/sudokuvet/sudokuvet/internal/state"
	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// Round is the work that a survey found. Inputs are judged in one round and
// published in a later one, because which entries are still fresh under
// --dedupe depends on which inputs turn out to be readable.
type Round struct {
	// Survey names the stored survey, which holds the lists behind the counts.
	Survey  string `json:"survey"`
	Judge   int    `json:"judge"`
	Ranges  int    `json:"ranges"`
	Publish int    `json:"publish"`
}

// survey is where each file of a cluster's job stands.
type survey struct {
	Version int
	Plan    plan
	// Judge and Publish are this round's files. Keyed are those whose keys the
	// files to publish are compared with, themselves included.
	Judge, Publish, Keyed []int
	Ranges                int
	Files                 []standing
}

type standing struct {
	After    string // the state.Entry.After
	KeysSize int64
	Redone   bool   // this job has published it, so it does not count as cached
	Failure  string // why it cannot be read
}

const surveyVersion = 1

// Survey finds what remains to be done after a round. For the first, the
// previous one is zero, and the inputs are listed.
func (s Steps) Survey(ctx context.Context, previous Round) (Round, error) {
	j := s.newJob()
	defer j.close()
	next, outputs, err := j.startSurvey(ctx, previous)
	if err != nil {
		return Round{}, err
	}
	c, err := j.newCache(ctx, &next.Plan, outputs)
	if err != nil {
		return Round{}, err
	}
	if err := next.collectFailures(ctx, c, previous); err != nil {
		return Round{}, err
	}
	if err := next.assign(ctx, c); err != nil {
		return Round{}, err
	}
	// A name of its own, so that an attempt given up for lost cannot overwrite it.
	round := Round{Survey: state.Hash(rand.Text()), Judge: len(next.Judge), Ranges: next.Ranges, Publish: len(next.Publish)}
	file, err := Create(ctx, j.Env, j.state.WorkName(round.Survey, "survey"))
	if err != nil {
		return Round{}, err
	}
	defer file.Abort()
	if err := gob.NewEncoder(file).Encode(next); err != nil {
		return Round{}, file.Blame(err)
	}
	_, err = file.Publish()
	return round, err
}

func (j *job) startSurvey(ctx context.Context, previous Round) (*survey, listing, error) {
	if previous.Survey == "" {
		p, outputs, err := j.makePlan(ctx)
		if err != nil {
			return nil, nil, err
		}
		first := &survey{Version: surveyVersion, Plan: *p, Files: make([]standing, len(p.Files))}
		for file, in := range p.Files {
			if first.Files[file].Failure = in.Problem; in.Problem == "" && in.Size < 0 {
				return nil, nil, fmt.Errorf("%s: a cluster cannot read a pipe; save it as a file", in.Name)
			}
		}
		return first, outputs, nil
	}
	last, err := j.loadSurvey(ctx, previous)
	if err != nil {
		return nil, nil, err
	}
	outputs, err := j.listOutputs(ctx)
	return &survey{Version: surveyVersion, Plan: last.Plan, Files: append([]standing(nil), last.Files...)}, outputs, err
}

func (j *job) failureName(round Round, file int) string {
	return j.state.WorkName(state.Hash(round.Survey, fmt.Sprint(file)), "failure")
}

func (s *survey) collectFailures(ctx context.Context, c *cache, previous Round) error {
	for file := range s.Files {
		name := c.failureName(previous, file)
		if _, failed := c.stored[name]; failed {
			cause, err := storage.ReadFile(ctx, c.Store, name)
			if err != nil {
				return err
			}
			s.Files[file].Failure = string(cause)
		}
	}
	return nil
}

// assign puts each file that has no fresh entry on a list.
func (s *survey) assign(ctx context.Context, c *cache) error {
	p, twoSteps, after := &s.Plan, c.checks().Keys != "", ""
	var unjudgedExcluded []int
	for file := range p.Files {
		standing, id := &s.Files[file], p.id(file)
		keys, hasKeys := c.stored[c.state.KeysName(id)]
		_, hasVerdicts := c.stored[c.verdictsName(id)]
		standing.After, standing.KeysSize = after, keys.Size
		if file < p.First {
			if s.Keyed = append(s.Keyed, file); !hasKeys {
				unjudgedExcluded = append(unjudgedExcluded, file)
			}
			continue
		}
		if standing.Failure != "" {
			continue
		}
		entry, err := c.fresh(ctx, file, after)
		switch {
		case err != nil:
			return err
		case entry == nil && twoSteps && (!hasKeys || !hasVerdicts):
			// It stays out of the chain until it has proved readable.
			s.Judge = append(s.Judge, file)
			continue
		case entry == nil:
			s.Publish = append(s.Publish, file)
		}
		if entry == nil || c.Dedupe {
			s.Keyed = append(s.Keyed, file)
		}
		after = c.chain(after, id)
	}
	if len(s.Judge)+len(s.Publish) > 0 {
		s.Judge = append(unjudgedExcluded, s.Judge...)
	}
	if len(s.Judge) > 0 {
		s.Publish = nil
	}
	for _, file := range s.Publish {
		s.Files[file].Redone = true
	}
	if twoSteps && len(s.Publish) > 0 {
		s.Ranges = s.countRanges(c.MaxMemory)
	}
	return nil
}

// countRanges splits the keys so that one range fits a worker with room to spare.
func (s *survey) countRanges(maxMemory int64) int {
	const bytesPerKey, usualRange = 48, 512 << 20
	var keys int64
	for _, file := range s.Keyed {
		keys += s.Files[file].KeysSize / state.KeyRecordSize
	}
	room := int64(usualRange)
	if maxMemory > 0 {
		room = max(1, min(room, maxMemory/2))
	}
	return int(min(keys*bytesPerKey/room+1, state.Buckets))
}

// lastSurvey spares a worker reading the whole list for each of its files. A
// stored survey never changes.
var lastSurvey atomic.Pointer[namedSurvey]

type namedSurvey struct {
	name string
	survey
}

func (j *job) loadSurvey(ctx context.Context, round Round) (*survey, error) {
	if last := lastSurvey.Load(); last != nil && last.name == round.Survey {
		return &last.survey, nil
	}
	name := j.state.WorkName(round.Survey, "survey")
	file, err := j.Store.Open(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("%w; every worker must see the same state directory", err)
	}
	defer file.Close()
	loaded := &namedSurvey{name: round.Survey}
	if err := gob.NewDecoder(file).Decode(&loaded.survey); err != nil {
		return nil, fmt.Errorf("%s: cannot be read; run the job again: %w", name, err)
	}
	if loaded.Version != surveyVersion {
		return nil, fmt.Errorf("%s: another version wrote it; run the job again with all workers on one version", name)
	}
	lastSurvey.Store(loaded)
	return &loaded.survey, nil
}
