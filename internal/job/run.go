package job

import (
	"context"
	"errors"
	"time"

	"github.com/sudokuvet/sudokuvet/internal/engine"
	"github.com/sudokuvet/sudokuvet/internal/state"
	"github.com/sudokuvet/sudokuvet/internal/tally"
)

// Run does a whole job on this machine, one input after another, judging and
// publishing each in one pass. With an error, no single-file output is
// published. A failed gate, or an input passed over for --keep-going, is told
// in the summary.
func Run(ctx context.Context, spec *Spec, env Env) (*tally.Summary, error) {
	started := time.Now()
	j := newJob(spec, env)
	defer j.close()
	p, existing, err := j.makePlan(ctx)
	if err != nil {
		return nil, err
	}
	r := &localRun{job: j, plan: p}
	if r.cache, err = j.newCache(ctx, p, existing); err != nil {
		return nil, err
	}
	// Made first, so that a name that cannot be written costs no work.
	defer r.closing.abort()
	if err := r.closing.create(ctx, j); err != nil {
		return nil, err
	}
	if j.checks().Keys != "" {
		r.ledger = j.newLedger(p)
		defer r.ledger.set.Close()
	}
	j.Progress.expect(p)

	summary := j.newSummary(p)
	for file := p.First; file < len(p.Files); file++ {
		entry, cached, err := r.take(ctx, file)
		if _, unreadable := errors.AsType[*InputError](err); unreadable && j.KeepGoing {
			addUnreadable(summary, p.Files[file].Name, err.Error())
		} else if err != nil {
			return nil, err
		} else {
			addEntry(summary, p.Files[file].Name, entry, cached)
		}
		j.Progress.Files.Add(1)
	}
	return summary, j.conclude(ctx, p, summary, &r.closing, started)
}

type localRun struct {
	*job
	plan    *plan
	cache   *cache
	closing closing
	after   string // the next input's state.Entry.After

	// The ledger is filled only when an input must be judged: a run that skips
	// every input reads no key.
	ledger       *ledger
	excludedRead bool
	skipped      []publication // inputs whose stored keys it still lacks
}

// take skips an input if it can, and else publishes it.
func (r *localRun) take(ctx context.Context, file int) (entry *state.Entry, cached bool, err error) {
	if ctx.Err() != nil {
		return nil, false, context.Cause(ctx)
	}
	task := publication{file: file, after: r.after, shared: r.closing.records, storeKeys: r.Dedupe && r.State != ""}
	if entry, err = r.cache.fresh(ctx, file, r.after); err != nil {
		return nil, false, err
	}
	if cached = entry != nil; cached {
		r.Progress.Bytes.Add(r.plan.Files[file].Size)
		if r.Dedupe {
			r.skipped = append(r.skipped, task)
		}
	} else {
		if err := r.fillLedger(ctx); err != nil {
			return nil, false, err
		}
		if entry, err = r.judgeAndPublish(ctx, task); err != nil {
			return nil, false, err
		}
	}
	r.after = r.chain(r.after, entry.ID)
	return entry, cached, nil
}

func (r *localRun) judgeAndPublish(ctx context.Context, task publication) (*state.Entry, error) {
	if r.ledger == nil {
		return r.publish(ctx, r.plan, task)
	}
	r.ledger.file, task.marker = task.file, r.ledger
	entry, err := r.publish(ctx, r.plan, task)
	if err != nil {
		r.ledger.set.Drop(uint32(task.file))
	}
	return entry, err
}

// fillLedger brings the ledger up to the input that is next. Its errors are
// not that input's, so they end even a run that keeps going.
func (r *localRun) fillLedger(ctx context.Context) (err error) {
	defer func() {
		if blamed, ok := errors.AsType[*InputError](err); ok {
			err = blamed.Err
		}
	}()
	for file := 0; file < r.plan.First && !r.excludedRead; file++ {
		r.ledger.file = file
		if err := r.readExcluded(ctx, &r.plan.Files[file], r.ledger, nil); err != nil {
			return err
		}
	}
	r.excludedRead = true
	for _, task := range r.skipped {
		err := r.enterStored(ctx, r.ledger, task.file, 0, state.Buckets, func(engine.Mark) {})
		if errors.Is(err, state.ErrDamagedKeys) {
			r.ledger.set.Drop(uint32(task.file))
			_, err = r.judgeAndPublish(ctx, task)
		}
		if err != nil {
			return err
		}
	}
	r.skipped = nil
	return nil
}

func (p *Progress) expect(plan *plan) {
	var total int64
	for _, in := range plan.Files {
		if in.Size < 0 {
			total = -1
			break
		}
		total += in.Size
	}
	p.TotalBytes.Store(total)
	p.TotalFiles.Store(int64(len(plan.inputs())))
}
