package job

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/sudokuvet/sudokuvet/internal/state"
	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/tally"
	"github.com/sudokuvet/sudokuvet/writer"
)

// closing is the outputs that are published when the run ends.
type closing struct {
	records         outputs // the single files that take every input's records
	overviews       outputs
	summary, report *Output
}

func (c *closing) create(ctx context.Context, j *job) (err error) {
	for _, name := range j.outputNames() {
		if name != "" && name != Stdout && !IsDirectory(name) {
			// What a killed run left is no reason to fail this one.
			_ = j.Store.SweepFile(ctx, name)
		}
	}
	for _, role := range roles {
		if name := role.name(j.Spec); name != "" && !IsDirectory(name) {
			if _, err := c.records.create(ctx, j.Env, name, role); err != nil {
				return err
			}
		}
	}
	if j.Summary != "" {
		if c.summary, err = c.overviews.create(ctx, j.Env, j.Summary, 0); err != nil {
			return err
		}
	}
	if j.Report != "" {
		c.report, err = c.overviews.create(ctx, j.Env, j.Report, 0)
	}
	return err
}

func (c *closing) abort() {
	c.records.abort()
	c.overviews.abort()
}

func (j *job) newSummary(p *plan) *tally.Summary {
	summary := &tally.Summary{PassedOver: p.PassedOver, GroupColumn: j.Reading.GroupColumn, ReadFlags: j.Reading.flags()}
	if summary.GroupColumn != "" {
		summary.Groups = new(tally.Groups)
	}
	return summary
}

func addEntry(summary *tally.Summary, name string, entry *state.Entry, cached bool) {
	for i := range entry.Tally.Examples {
		entry.Tally.Examples[i].File = name // JSON may not have kept its bytes
	}
	summary.Merge(entry.Tally)
	summary.Files = append(summary.Files, tally.File{Path: name, Layout: entry.Layout, Status: entry.Tally.Status, Cached: cached})
}

func addUnreadable(summary *tally.Summary, name, cause string) {
	summary.Files = append(summary.Files, tally.File{Path: name, Error: cause})
}

// conclude judges the gate, publishes what waits for the run's end, tidies up,
// and last of all marks the directories as complete.
func (j *job) conclude(ctx context.Context, p *plan, summary *tally.Summary, c *closing, started time.Time) error {
	summary.Gate = j.Gate.judge(summary.Status)
	records, err := j.finishRecords(summary, c.records)
	if err != nil {
		return err
	}
	summary.Seconds = math.Round(time.Since(started).Seconds()*1e4) / 1e4
	if c.summary != nil {
		if err := writer.WriteSummary(c.summary, summary); err != nil {
			return c.summary.Blame(err)
		}
	}
	if c.report != nil {
		if err := writer.WriteReport(c.report, summary, j.Command, j.Version); err != nil {
			return c.report.Blame(err)
		}
	}
	if _, err := slices.Concat(records, c.overviews).publish(ctx); err != nil {
		return err
	}
	c.abort() // OUT, if the gate failed
	// Inputs that seem gone may only be out of reach, if others are or too few remain.
	complete := summary.Unreadable() == 0 && summary.Status.Boards() >= j.Gate.MinBoards
	err = j.tidy(ctx, p, complete)
	if err == nil && j.Announce != nil {
		err = j.Announce(summary)
	}
	if err != nil || !complete || !summary.Gate.Passed {
		return err
	}
	for _, dir := range j.outputDirectories() {
		if err := storage.WriteFile(ctx, j.Store, storage.Join(dir, marker), nil); err != nil {
			return err
		}
	}
	return nil
}

// finishRecords finishes the single files of records, and returns those that
// are to be published.
func (j *job) finishRecords(summary *tally.Summary, all outputs) (records outputs, err error) {
	withheld := !summary.Gate.Passed && j.Out != Stdout && !IsDirectory(j.Out)
	for _, o := range all {
		if o.sink == nil {
			if o.sink, err = o.role.emptySink(j.Spec, o, o.name); err != nil {
				return nil, err
			}
		}
		if o.role != kept || !withheld {
			records = append(records, o)
		}
	}
	if j.Out != "" && withheld {
		j.notice("%s is not written, because the gate failed", j.Out)
	} else if j.Out != "" {
		summary.Written = append(summary.Written, tally.Written{Path: j.Out, Records: summary.Status.Passed()})
	}
	if j.Rejects != "" {
		summary.Written = append(summary.Written, tally.Written{Path: j.Rejects, Records: summary.Status.Failed(), Rejects: true})
	}
	return records, records.finish()
}
