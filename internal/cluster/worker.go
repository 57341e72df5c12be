package cluster

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/sudokuvet/sudokuvet/internal/cli"
	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/terminal"
)

func workerCommand(s *server) *cobra.Command {
	var (
		cores        int
		instanceRole bool
	)
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Take work until stopped",
		Long: `Take work until stopped. A worker reads and writes whatever its jobs name, with its own
rights and S3 credentials, so give it a task queue that only you can submit to.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			withRole := cli.NewStore(true)
			a := &activities{cmp.Or(cores, runtime.GOMAXPROCS(0)), map[bool]storage.Store{true: withRole, false: withRole}}
			if !instanceRole {
				a.stores[false] = cli.NewStore(false)
			}
			return s.work(cmd, a)
		},
	}
	cli.Section(cmd, "Running", func(flags *pflag.FlagSet) {
		cli.WorkersFlag(flags, &cores)
		cli.InstanceRoleFlag(flags, &instanceRole)
	})
	return cmd
}

func (s *server) work(cmd *cobra.Command, a *activities) error {
	level := slog.LevelWarn
	if cli.IsQuiet(cmd) {
		level = slog.LevelError
	}
	ctx := cmd.Context()
	c, err := s.dial(ctx, slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
	if err != nil {
		return err
	}
	defer c.Close()

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	// One file keeps every core busy; a few at once hide the waits between files,
	// and more would take work from idle workers.
	const mostFilesAtOnce = 4
	w := worker.New(c, s.taskQueue, worker.Options{
		MaxConcurrentActivityExecutionSize: min(a.cores, mostFilesAtOnce),
		DisableEagerActivities:             true,
		MaxHeartbeatThrottleInterval:       heartbeatInterval,
		BackgroundActivityContext:          ctx,
		WorkerStopTimeout:                  3 * time.Second, // for steps to remove their unfinished files
		DeadlockDetectionTimeout:           8 * time.Second, // the solver may have every core
		OnFatalError:                       fail,
	})
	w.RegisterWorkflowWithOptions(runJob, workflow.RegisterOptions{Name: workflowName})
	w.RegisterWorkflowWithOptions(runScheduled, workflow.RegisterOptions{Name: scheduledName})
	w.RegisterActivity(a)
	if err := w.Start(); err != nil {
		return err
	}
	defer w.Stop()
	cli.Notice(cmd, fmt.Sprintf("taking work from queue %q at %s, on %s", s.taskQueue, s.address, terminal.Count(a.cores, "core")))
	<-ctx.Done()
	return context.Cause(ctx)
}
