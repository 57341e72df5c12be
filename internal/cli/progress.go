package cli

import (
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sudokuvet/sudokuvet/internal/terminal"
)

// Position is how far a command has come.
type Position struct {
	Done, Total int64 // in any unit; Total is below 1 when it is unknown
	Boards      int64
	Stage       string
}

// Bar is a progress bar on standard error. It draws only on a terminal, and
// asks for the position itself, so the workers never wait for it.
type Bar struct {
	cmd     *cobra.Command
	stop    chan struct{}
	stopped sync.WaitGroup

	mu      sync.Mutex
	drawn   *progressbar.ProgressBar
	last    Position
	started time.Time // when Boards was last zero
}

// StartBar starts a bar. It stays away if an output scrolls on the same screen.
func StartBar(cmd *cobra.Command, stdoutTaken bool, position func() Position) *Bar {
	const interval = 150 * time.Millisecond
	b := &Bar{cmd: cmd, stop: make(chan struct{}), started: time.Now()}
	if IsQuiet(cmd) || !IsTerminal(cmd.ErrOrStderr()) || os.Getenv("TERM") == "dumb" || stdoutTaken && IsTerminal(cmd.OutOrStdout()) {
		return b
	}
	b.stopped.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-b.stop:
				return
			case <-ticker.C:
				b.draw(position())
			}
		}
	})
	return b
}

func (b *Bar) draw(now Position) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.drawn == nil || now.Total != b.last.Total || now.Done < b.last.Done {
		b.erase()
		b.drawn = newProgressBar(b.cmd.ErrOrStderr(), now.Total)
		if b.last.Boards > now.Boards {
			b.started = time.Now()
		}
	}
	b.last = now
	// Each part is dropped in turn on a narrow terminal, where a line that
	// wrapped could not be erased.
	parts := []string{now.Stage, terminal.Count(now.Boards, "board"), rate(now.Boards, time.Since(b.started).Seconds())}
	const roomForBar = 42
	width, _, _ := term.GetSize(int(os.Stderr.Fd()))
	for len(parts) > 0 && (parts[0] == "" || len(strings.Join(parts, "  "))+roomForBar > width) {
		parts = parts[1:]
	}
	b.drawn.Describe(strings.Join(parts, "  "))
	done := now.Done
	if now.Total > 0 {
		done = min(done, now.Total-1) // a full bar would stop drawing
	}
	_ = b.drawn.Set64(done) // a bar that cannot draw is no reason to stop
}

func newProgressBar(w io.Writer, total int64) *progressbar.ProgressBar {
	if total < 1 {
		total = -1
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetWidth(16),
		progressbar.OptionUseANSICodes(true), // erases the whole line, with the ^C that a terminal adds
		progressbar.OptionSetPredictTime(true),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionSpinnerType(14),
	)
}

func (b *Bar) erase() {
	if b.drawn != nil {
		_ = b.drawn.Clear()
	}
}

// Notice prints a notice on a line of its own, above the bar.
func (b *Bar) Notice(text string) { b.above(Notice, text) }

// Warn is Notice for what even a quiet run must say.
func (b *Bar) Warn(text string) { b.above(printError, text) }

func (b *Bar) above(say func(*cobra.Command, string), text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
	say(b.cmd, text)
}

// Stop erases the bar for good.
func (b *Bar) Stop() {
	close(b.stop)
	b.stopped.Wait()
	b.erase()
}

func rate(boards int64, seconds float64) string {
	perSecond := float64(boards) / seconds
	if perSecond < 1e6 {
		return terminal.Number(int64(perSecond)) + " boards/s"
	}
	return humanize.FormatFloat("#,###.#", perSecond/1e6) + "M boards/s"
}
