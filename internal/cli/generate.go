package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sudokuvet/sudokuvet/datasets"
	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/job"
	"github.com/sudokuvet/sudokuvet/internal/terminal"
	"github.com/sudokuvet/sudokuvet/writer"
)

func generateCommand() *cobra.Command {
	var (
		options      datasets.Options
		out          string
		instanceRole bool
	)
	cmd := &cobra.Command{
		Use:   "generate -n N [-o OUT] [flags]",
		Short: "Write a repeatable corpus with planted faults",
		Long: `Write a corpus with the columns puzzle and solution, and say how many faults of each
kind were planted in it. One seed always gives the same corpus.`,
		Example: examples(
			"generate -n 1000000 --faults 5% -o sudoku.csv",
			"generate -n 10000 --unique --seed 7 -o puzzles.parquet"),
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("boards") {
				return errors.New("generate needs -n N, the number of boards")
			}
			return generate(cmd, options, out, newEnv(cmd, instanceRole))
		},
	}
	Section(cmd, "Generating", func(flags *pflag.FlagSet) {
		flags.VarP(count(&options.Boards, 0), "boards", "n", "make `N` boards")
		flags.StringVarP(&out, "output", "o", job.Stdout, "write to `OUT`: .csv, .tsv, .jsonl (also .gz, .zst) or .parquet")
		flags.Uint64Var(&options.Seed, "seed", 0, "pick the corpus by the number `S`")
		flags.Var(parsed(&options.Faults, parseShare), "faults", "plant a fault in about this `SHARE` of the records, such as 5%")
		flags.BoolVar(&options.Unique, "unique", false, "give each puzzle exactly one solution (slower)")
		WorkersFlag(flags, &options.Workers)
		InstanceRoleFlag(flags, &instanceRole)
	})
	return cmd
}

func generate(cmd *cobra.Command, options datasets.Options, name string, env job.Env) error {
	format, err := job.TableFormat(name)
	if err != nil {
		return err
	}
	out, err := job.Create(cmd.Context(), env, name)
	if err != nil {
		return err
	}
	defer out.Abort()

	var made atomic.Int64
	bar := StartBar(cmd, name == job.Stdout, func() Position {
		return Position{Done: made.Load(), Total: options.Boards, Boards: made.Load()}
	})
	planted, err := writeCorpus(cmd.Context(), out, format, options, &made)
	bar.Stop()
	if err != nil {
		return out.Blame(err)
	}
	if _, err := out.Publish(); err != nil || IsQuiet(cmd) {
		return err
	}

	var text strings.Builder
	total := terminal.Number(options.Boards)
	fmt.Fprintf(&text, "%s, seed %d\n", terminal.Count(options.Boards, "board"), options.Seed)
	for status := batch.OK; status <= batch.BadSolution; status++ {
		fmt.Fprintf(&text, "%*s  %s\n", len(total)+2, terminal.Number(planted[status.String()]), status)
	}
	_, err = io.WriteString(summaryStream(cmd, name == job.Stdout), text.String())
	return err
}

// writeCorpus returns how many records of each status it wrote.
func writeCorpus(ctx context.Context, w io.Writer, format writer.Format, options datasets.Options, made *atomic.Int64) (map[string]int64, error) {
	table := writer.NewTable(w, format, []batch.Column{{Name: "puzzle", Type: batch.Text}, {Name: "solution", Type: batch.Text}})
	row := []batch.Value{{Type: batch.Text}, {Type: batch.Text}}
	planted := make(map[string]int64)
	for record, err := range datasets.Generate(ctx, options) {
		if err != nil {
			return nil, err
		}
		row[0].Text = append(row[0].Text[:0], record.Puzzle...)
		row[1].Text = append(row[1].Text[:0], record.Solution...)
		if err := table.Write(row); err != nil {
			return nil, err
		}
		planted[record.Planted]++
		made.Add(1)
	}
	return planted, table.Close()
}
