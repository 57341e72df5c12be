package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sudokuvet/sudokuvet/datasets"
	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/job"
)

func demoCommand() *cobra.Command {
	spec := job.Spec{Inputs: []string{inputs.Stdin}, Gate: job.Gate{MaxFailed: "10%", MinBoards: 1}, Command: "sudokuvet demo"}
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Check the built-in sample, which has faults planted in it",
		Example: examples("demo", "demo --report report.html"),
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			env := newEnv(cmd, false)
			env.Stdin, env.StdinName = datasets.Sample(), "(sample)"
			return runIn(cmd, &spec, env)
		},
	}
	Section(cmd, "Outputs, as for check", func(flags *pflag.FlagSet) {
		flags.StringVar(&spec.Results, "results", "", "write a row for each record to `FILE`")
		flags.StringVar(&spec.Summary, "summary", "", "write the summary as JSON to `FILE`")
		flags.StringVar(&spec.Report, "report", "", "write the summary as one HTML page to `FILE`")
	})
	return cmd
}
