package cluster

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/sudokuvet/sudokuvet/internal/cli"
	"github.com/sudokuvet/sudokuvet/internal/terminal"
)

// watch shows a job's progress, and says so when nothing is there to make any,
// until the function that it returns is called.
func (s *server) watch(cmd *cobra.Command, c client.Client, id string) (stop func()) {
	const interval, logInterval = time.Second, 30 * time.Second
	var latest atomic.Pointer[position]
	latest.Store(&position{Stage: surveying})
	bar := cli.StartBar(cmd, false, func() cli.Position {
		p := latest.Load()
		return cli.Position{Done: int64(p.Done), Total: int64(p.total()), Boards: p.Outcome.Boards, Stage: p.String()}
	})
	ctx, cancel := context.WithCancel(cmd.Context())
	var watching sync.WaitGroup
	watching.Go(func() {
		var lastTrouble string
		var lastLogged time.Time
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(interval):
			}
			p, trouble := s.look(ctx, c, id)
			switch {
			case ctx.Err() != nil:
			case trouble != "" && trouble != lastTrouble:
				bar.Warn(trouble)
			case trouble == "":
				isNews := p.Stage != latest.Swap(p).Stage || time.Since(lastLogged) > logInterval
				if isNews && !cli.IsTerminal(cmd.ErrOrStderr()) {
					lastLogged = time.Now()
					bar.Notice(p.String())
				}
			}
			lastTrouble = trouble
		}
	})
	return func() {
		cancel()
		watching.Wait()
		bar.Stop()
	}
}

func (p *position) String() string {
	name := strings.ToLower(string(p.Stage))
	if p.total() == 0 {
		return name
	}
	return fmt.Sprintf("%s %s/%s", name, terminal.Number(int64(p.Done)), terminal.Number(int64(p.total())))
}

// look asks where a job stands, or else says what keeps it waiting.
func (s *server) look(ctx context.Context, c client.Client, id string) (p *position, trouble string) {
	const patience = 12 * time.Second // beyond the hand-over from a lost worker
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	hasWorker, err := s.hasWorker(ctx, c)
	if err != nil {
		return nil, fmt.Sprintf("the Temporal server at %s does not answer; waiting for it", s.address)
	}
	if hasWorker {
		// A worker answers the query, so silence also tells of one that has just gone.
		if answer, err := c.QueryWorkflow(ctx, id, "", progressQuery); err == nil && answer.Get(&p) == nil {
			return p, ""
		}
	}
	return nil, fmt.Sprintf("no worker is taking work from task queue %q; the job waits until you start one: %s worker", s.taskQueue, program)
}

// hasWorker reports whether the server has seen a worker on the queue lately.
func (s *server) hasWorker(ctx context.Context, c client.Client) (bool, error) {
	queue, err := c.DescribeTaskQueue(ctx, s.taskQueue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	return len(queue.GetPollers()) > 0, err
}
