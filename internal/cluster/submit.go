package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/sudokuvet/sudokuvet/internal/cli"
	"github.com/sudokuvet/sudokuvet/internal/job"
)

// submit starts a job or attaches to it, and ends as sudokuvet would.
func (s *server) submit(cmd *cobra.Command, spec *job.Spec) error {
	ctx := cmd.Context()
	if err := refuseLocal(spec); err != nil {
		return err
	}
	c, err := s.dial(ctx, slog.DiscardHandler)
	if err != nil {
		return err
	}
	defer c.Close()
	t, err := newTicket(ctx, spec, false)
	if err != nil {
		return err
	}
	run, err := s.start(cmd, c, t)
	if err == nil {
		stop := s.watch(cmd, c, run.GetID())
		err = await(ctx, run)
		stop()
	}
	switch {
	case cli.Interrupted(ctx):
		return cancel(c, t.workflowID())
	case ctx.Err() != nil:
		cli.Notice(cmd, "the job goes on; the same command attaches to it again")
		return ctx.Err()
	case err != nil:
		return err
	}
	end, err := load[ending](ctx, t.within(cli.NewStore(t.InstanceRole)), t.endingName())
	if err != nil {
		return err
	}
	if _, err := cmd.OutOrStdout().Write(end.Stdout); err != nil {
		return err
	}
	for _, notice := range end.Notices {
		cli.Notice(cmd, notice)
	}
	if err := cli.Announce(cmd, spec, end.Summary); err != nil {
		return err
	}
	return cli.Verdict(cmd, end.Summary)
}

func (s *server) start(cmd *cobra.Command, c client.Client, t ticket) (client.WorkflowRun, error) {
	ctx, id := cmd.Context(), t.workflowID()
	run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID:        id,
		TaskQueue: s.taskQueue,
		Memo:      t.memo(),

		WorkflowExecutionErrorWhenAlreadyStarted: true,
	}, workflowName, position{Ticket: t})
	started, running := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err)
	if !running {
		return run, err
	}
	described, err := c.DescribeWorkflow(ctx, id, started.RunId)
	if err != nil {
		return nil, err
	}
	var theirs string
	if described.GetMemoValue(specMemo, &theirs) != nil || theirs != t.Digest {
		return nil, fmt.Errorf("%s: a job with other flags or inputs is using this state directory; wait for it, or cancel workflow %s", t.State, id)
	}
	s.taskQueue = described.TaskQueueName
	cli.Notice(cmd, "attached to the job that is running, workflow "+id)
	return c.GetWorkflow(ctx, id, started.RunId), nil
}

// await returns when the job has ended, with nil if it came as far as a verdict.
func await(ctx context.Context, run client.WorkflowRun) error {
	for {
		err := run.Get(ctx, nil)
		failure, failed := errors.AsType[*temporal.ApplicationError](err)
		_, ended := errors.AsType[*temporal.WorkflowExecutionError](err)
		_, lost := errors.AsType[*serviceerror.NotFound](err)
		switch {
		case err == nil || failed && failure.Type() == failedVerdict:
			return nil
		case failed:
			return errors.New(failure.Message())
		case temporal.IsCanceledError(err) || temporal.IsTerminatedError(err):
			return errors.New("the job was cancelled; the same command takes it up where it stopped")
		case ended || lost:
			return fmt.Errorf("the job did not finish; the same command takes it up where it stopped: %w", err)
		}
		// The server is out of reach, and the job will go on when it is back.
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

// cancel stops a job, and returns the error that becomes the signal's exit code.
func cancel(c client.Client, id string) error {
	const patience = 5 * time.Second
	ctx, done := context.WithTimeout(context.Background(), 2*patience)
	defer done()
	if err := c.CancelWorkflow(ctx, id, ""); err != nil {
		return err
	}
	waiting, done := context.WithTimeout(ctx, patience)
	defer done()
	_ = c.GetWorkflow(waiting, id, "").Get(waiting, nil) // how it ends does not matter
	// With no worker to act on the request, the next command would attach to a doomed job.
	described, err := c.DescribeWorkflow(ctx, id, "")
	if err == nil && described.Status == enums.WORKFLOW_EXECUTION_STATUS_RUNNING {
		err = c.TerminateWorkflow(ctx, id, "", "interrupted")
	}
	return errors.Join(context.Canceled, err)
}
