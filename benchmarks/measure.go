package main

import (
	"fmt"
	"log"
	"os"
	"time"
)

// A result is what an entrant cost, and what it found.
type result struct {
	name      string
	wall, cpu time.Duration
	peak      int64 // resident bytes; zero where the system does not tell
	answer    counts
}

// compare measures the entrants and prints their table.
func (b *bench) compare(title string, entrants ...entrant) ([]result, error) {
	results, err := b.measure(title, entrants...)
	if err == nil {
		b.printCosts(title, results)
	}
	return results, err
}

// measure runs in turn the entrants whose programs were found, so that a slow
// spell of the machine falls on all alike. It keeps the best times and the
// worst memory of each, and fails if any two answers disagree.
func (b *bench) measure(title string, entrants ...entrant) ([]result, error) {
	var present []entrant
	for _, e := range entrants {
		if e.needs == "" || b.found[e.needs] {
			present = append(present, e)
		}
	}
	best, agreed := make([]result, len(present)), agreement{}
	for run := range b.runs {
		log.Printf("%s: run %d of %d", title, run+1, b.runs)
		for i, e := range present {
			r, err := b.runOnce(e)
			if err == nil {
				err = agreed.add(r.answer)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", e.name, err)
			}
			if run > 0 {
				r.wall, r.cpu, r.peak = min(r.wall, best[i].wall), min(r.cpu, best[i].cpu), max(r.peak, best[i].peak)
			}
			best[i] = r
		}
	}
	return best, nil
}

func (b *bench) runOnce(e entrant) (r result, err error) {
	// Freeing an older output's pages would be charged to whoever replaced it.
	if err := os.RemoveAll(b.outputPath("")); err != nil {
		return r, err
	}
	if err := os.Mkdir(b.outputPath(""), 0o700); err != nil {
		return r, err
	}
	cmd := b.command(e.args...)
	if e.stdin != "" {
		stdin, err := os.Open(e.stdin)
		if err != nil {
			return r, err
		}
		defer stdin.Close()
		cmd.Stdin = stdin
	}
	if e.answer != nil {
		stdout, err := os.Create(b.outputPath("stdout"))
		if err != nil {
			return r, err
		}
		defer stdout.Close()
		cmd.Stdout = stdout
	}

	start := time.Now()
	if err := finish(cmd); err != nil {
		return r, err
	}
	state := cmd.ProcessState
	r = result{name: e.name, wall: time.Since(start), cpu: state.UserTime() + state.SystemTime(), peak: peakMemory(state)}
	if e.answer != nil {
		r.answer, err = e.answer(b.outputPath("stdout"))
	}
	return r, err
}

// outputPath names a file that an entrant writes. It is removed before each run.
func (b *bench) outputPath(name string) string { return b.path("output/" + name) }
