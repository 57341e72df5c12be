package cluster

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/sudokuvet/sudokuvet/internal/cli"
	"github.com/sudokuvet/sudokuvet/internal/job"
)

// schedule is the schedule command's own arguments.
type schedule struct {
	*server
	name, cron string
	delete     bool
}

func scheduleCommand(server *server) *cobra.Command {
	s := &schedule{server: server}
	cmd := &cobra.Command{
		Use:   "schedule NAME --cron SPEC check|clean [flags] INPUT...",
		Short: "Run a check or a clean at set times",
		Long: `Make a Temporal Schedule that runs a check or a clean at set times, or replace the one of
that name. A run is skipped while the one before it is still going.`,
		Example: "  " + program + " schedule nightly --cron '0 2 * * *' check corpus/ --state state/ --summary summary.json\n" +
			"  " + program + " schedule nightly --delete",
		// The flags after check or clean are that command's.
		DisableFlagParsing: true,
		RunE:               s.run,
	}
	cmd.Flags().StringVar(&s.cron, "cron", "", "when to run, as a cron `SPEC` in UTC, or behind CRON_TZ=Europe/Paris")
	cmd.Flags().BoolVar(&s.delete, "delete", false, "remove the schedule")
	return cmd
}

func (s *schedule) run(cmd *cobra.Command, args []string) error {
	end := len(args)
	if len(args) > 0 {
		if i := slices.IndexFunc(args[1:], func(arg string) bool { return arg == "check" || arg == "clean" }); i >= 0 {
			end = 1 + i
		}
	}
	flags := cmd.Flags()
	flags.AddFlagSet(cmd.InheritedFlags())
	if err := flags.Parse(args[:end]); err != nil {
		return cmd.FlagErrorFunc()(cmd, err)
	}
	if help, _ := flags.GetBool("help"); help {
		return cmd.Help()
	}
	if flags.NArg() != 1 || s.delete != (end == len(args)) {
		return errors.New("schedule takes NAME --cron SPEC and then check or clean with its flags, or NAME --delete")
	}
	if s.name = flags.Arg(0); s.delete {
		return s.remove(cmd)
	}
	inner := cli.NewRoot(program, cmd.Long)
	inner.ResetFlags()
	inner.PersistentFlags().AddFlagSet(flags)
	inner.AddCommand(jobCommands(s.create)...)
	inner.SetArgs(args[end:])
	return inner.ExecuteContext(cmd.Context())
}

func (s *schedule) create(cmd *cobra.Command, spec *job.Spec) error {
	if s.cron == "" {
		return errors.New("schedule needs --cron SPEC, such as '0 2 * * *' for 02:00 UTC every night")
	}
	if err := refuseLocal(spec); err != nil {
		return err
	}
	ctx := cmd.Context()
	c, err := s.dial(ctx, slog.DiscardHandler)
	if err != nil {
		return err
	}
	defer c.Close()
	t, err := newTicket(ctx, spec, true)
	if err != nil {
		return err
	}
	options := client.ScheduleOptions{
		ID:      s.name,
		Spec:    client.ScheduleSpec{CronExpressions: []string{s.cron}},
		Action:  &client.ScheduleWorkflowAction{ID: s.name, Workflow: scheduledName, Args: []any{t.workflowID(), t}, TaskQueue: s.taskQueue},
		Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP,
	}
	handle, err := c.ScheduleClient().Create(ctx, options)
	if errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		handle = c.ScheduleClient().GetHandle(ctx, s.name)
		err = handle.Update(ctx, client.ScheduleUpdateOptions{DoUpdate: func(old client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
			changed := old.Description.Schedule
			changed.Spec, changed.Action = &options.Spec, options.Action
			return &client.ScheduleUpdate{Schedule: &changed}, nil
		}})
	}
	if err != nil {
		return fmt.Errorf("schedule %q with --cron %q: %w", s.name, s.cron, err)
	}
	if hasWorker, err := s.hasWorker(ctx, c); err == nil && !hasWorker {
		cli.Notice(cmd, fmt.Sprintf("no worker is taking work from task queue %q yet; start one: %s worker", s.taskQueue, program))
	}
	next := ""
	if described, err := handle.Describe(ctx); err == nil && len(described.Info.NextActionTimes) > 0 {
		next = "; its next run is at " + described.Info.NextActionTimes[0].UTC().Format(time.RFC3339)
	}
	return s.say(cmd, "is set"+next)
}

func (s *schedule) remove(cmd *cobra.Command) error {
	ctx := cmd.Context()
	c, err := s.dial(ctx, slog.DiscardHandler)
	if err != nil {
		return err
	}
	defer c.Close()
	err = c.ScheduleClient().GetHandle(ctx, s.name).Delete(ctx)
	if _, missing := errors.AsType[*serviceerror.NotFound](err); missing {
		return fmt.Errorf("there is no schedule %q in namespace %q", s.name, s.namespace)
	} else if err != nil {
		return fmt.Errorf("schedule %q: %w", s.name, err)
	}
	return s.say(cmd, "is removed")
}

func (s *schedule) say(cmd *cobra.Command, text string) (err error) {
	if !cli.IsQuiet(cmd) {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "schedule %q %s\n", s.name, text)
	}
	return err
}
