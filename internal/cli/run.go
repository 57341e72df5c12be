package cli

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sudokuvet/sudokuvet/internal/job"
	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/storage/s3"
	"github.com/sudokuvet/sudokuvet/internal/tally"
	"github.com/sudokuvet/sudokuvet/internal/terminal"
	"github.com/sudokuvet/sudokuvet/writer"
)

// NewStore returns the local disk and S3 as one store.
func NewStore(instanceRole bool) storage.Store {
	return storage.Router{S3: s3.New(s3.Options{InstanceRole: instanceRole})}
}

func newEnv(cmd *cobra.Command, instanceRole bool) job.Env {
	return job.Env{Store: NewStore(instanceRole), Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Version: Version()}
}

// runHere is the Runner that does the job in this process.
func runHere(cmd *cobra.Command, spec *job.Spec) error {
	// S3 needs large buffers and makes garbage, which by default may grow as
	// large again. The buffers hold no pointers, so collecting often is cheap.
	if spec.UsesS3() && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(25)
	}
	return runIn(cmd, spec, newEnv(cmd, spec.InstanceRole))
}

func runIn(cmd *cobra.Command, spec *job.Spec, env job.Env) error {
	env.Progress = new(job.Progress)
	bar := StartBar(cmd, spec.UsesStdout(), func() Position { return positionOf(env.Progress) })
	stopBar := sync.OnceFunc(bar.Stop)
	defer stopBar()
	env.Notice = bar.Notice
	env.Announce = func(summary *tally.Summary) error {
		stopBar()
		return Announce(cmd, spec, summary)
	}
	summary, err := job.Run(cmd.Context(), spec, env)
	if err != nil {
		return err
	}
	return Verdict(cmd, summary)
}

// Announce prints the summary of a run that came to its end.
func Announce(cmd *cobra.Command, spec *job.Spec, summary *tally.Summary) error {
	if IsQuiet(cmd) {
		return nil
	}
	w := summaryStream(cmd, spec.UsesStdout())
	if err := writer.WriteReadableSummary(w, summary, wantsColour(w)); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), timing(summary))
	return nil
}

// Verdict names the inputs that could not be read, and returns the run's Exit.
func Verdict(cmd *cobra.Command, summary *tally.Summary) error {
	for _, file := range summary.Files {
		if file.Error != "" {
			printError(cmd, file.Error)
		}
	}
	switch {
	case summary.Unreadable() > 0:
		return exitUnfinished
	case !summary.Gate.Passed:
		return exitFailed
	}
	return nil
}

func positionOf(p *job.Progress) Position {
	position := Position{Done: p.Bytes.Load(), Total: p.TotalBytes.Load(), Boards: p.Boards.Load()}
	if files := p.TotalFiles.Load(); files > 1 {
		position.Stage = fmt.Sprintf("file %d/%d", min(p.Files.Load()+1, files), files)
	}
	return position
}

// timing says how fast a run was, and how much of it was skipped.
func timing(summary *tally.Summary) string {
	var judged int64
	skipped := 0
	for _, file := range summary.Files {
		if file.Cached {
			skipped++
		} else {
			judged += file.Status.Boards()
		}
	}
	text := fmt.Sprintf("checked %s in %.2f s", terminal.Count(judged, "board"), summary.Seconds)
	if summary.Seconds >= 0.01 && judged > 0 {
		text += ", " + rate(judged, summary.Seconds)
	}
	if skipped > 0 {
		text += "; skipped " + terminal.Count(skipped, "unchanged file")
	}
	return text
}

// summaryStream is where a readable summary goes.
func summaryStream(cmd *cobra.Command, stdoutTaken bool) io.Writer {
	if stdoutTaken {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}

// Notice tells the user of something that is no error.
func Notice(cmd *cobra.Command, text string) {
	if !IsQuiet(cmd) {
		printError(cmd, "note: "+text)
	}
}

// IsQuiet reports whether the user wants errors only.
func IsQuiet(cmd *cobra.Command) bool {
	quiet, _ := cmd.Flags().GetBool("quiet")
	return quiet
}

// IsTerminal reports whether a standard stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// wantsColour reports whether text for w may be in colour.
func wantsColour(w io.Writer) bool {
	return IsTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
