// Package cluster runs a job's steps as a Temporal workflow, and is the command
// line of sudokuvet-cluster. Temporal does all scheduling and retrying.
package cluster

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"

	"github.com/sudokuvet/sudokuvet/internal/cli"
)

const program = "sudokuvet-cluster"

// Main runs sudokuvet-cluster and returns its exit code.
func Main() int {
	root := cli.NewRoot(program, `Sudokuvet-cluster runs sudokuvet's check and clean on many machines, through Temporal.

Inputs, outputs and the state directory must be on S3, or at a path that all workers share.
The unit of work is one input file. Temporal's standard variables and profiles are honoured,
TEMPORAL_API_KEY and the TEMPORAL_TLS family among them.`)
	root.Example = `  sudokuvet-cluster worker
  sudokuvet-cluster check corpus/ --minimal --state state/ --results results/
  sudokuvet-cluster schedule nightly --cron '0 2 * * *' check s3://corpus/ --state s3://work/state/`
	var server server
	server.define(root.PersistentFlags())
	root.AddCommand(workerCommand(&server))
	root.AddCommand(jobCommands(server.submit)...)
	root.AddCommand(scheduleCommand(&server))
	return cli.Execute(root, os.Args[1:])
}

// jobCommands are sudokuvet's check and clean, with examples that suit a cluster.
func jobCommands(run cli.Runner) []*cobra.Command {
	commands := cli.JobCommands(run)
	for _, cmd := range commands {
		outputs := map[string]string{"check": "--results results/", "clean": "-o clean/ --rejects rejects/"}[cmd.Name()]
		cmd.Example = fmt.Sprintf("  %s %s corpus/ --state state/ --unique --dedupe %s", program, cmd.Name(), outputs)
		cmd.Long += `

On a cluster --state is needed, and standard input cannot be read. Ctrl-C cancels the job.
If this command dies the job goes on, and the same command attaches to it again.`
	}
	return commands
}

// server is the user's choice of Temporal server.
type server struct {
	address, namespace, taskQueue string
}

func (s *server) define(flags *pflag.FlagSet) {
	flags.StringVar(&s.address, "address", "", "the Temporal server's `HOST:PORT` (default TEMPORAL_ADDRESS, or "+client.DefaultHostPort+")")
	flags.StringVar(&s.namespace, "namespace", "", "the Temporal `NAMESPACE` (default TEMPORAL_NAMESPACE, or "+client.DefaultNamespace+")")
	flags.StringVar(&s.taskQueue, "task-queue", cmp.Or(os.Getenv("TEMPORAL_TASK_QUEUE"), "sudokuvet"), "the `QUEUE` that joins jobs to workers")
}

// dial connects, and makes sure that the namespace is there.
func (s *server) dial(ctx context.Context, logs slog.Handler) (client.Client, error) {
	const patience = 5 * time.Second
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		return nil, fmt.Errorf("the Temporal settings cannot be used: %w", err)
	}
	s.address = cmp.Or(s.address, options.HostPort, client.DefaultHostPort)
	s.namespace = cmp.Or(s.namespace, options.Namespace, client.DefaultNamespace)
	options.HostPort, options.Namespace, options.Logger = s.address, s.namespace, log.NewStructuredLogger(slog.New(logs))

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the Temporal server at %s; start one, or choose another with --address: %w", s.address, err)
	}
	if _, err := s.hasWorker(ctx, c); err != nil {
		c.Close()
		return nil, fmt.Errorf("cannot use namespace %q of the Temporal server at %s; choose one with --namespace: %w", s.namespace, s.address, err)
	}
	return c, nil
}
