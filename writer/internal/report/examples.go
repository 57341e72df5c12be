package report

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/grid"
	"github.com/sudokuvet/sudokuvet/internal/tally"
	"github.com/sudokuvet/sudokuvet/internal/terminal"
	"github.com/sudokuvet/sudokuvet/writer/internal/digest"
)

// failure is one status and its first records.
type failure struct {
	Status, Meaning string
	Count, Shown    int64
	Examples        []example
}

type example struct {
	File, ID, Detail, Command string
	Row                       int64
	Picture                   *picture
	Text                      excerpt // if there is no Picture
}

// excerpt is a malformed text, around its fault if that is known.
type excerpt struct{ Before, Fault, After string }

func failures(s *tally.Summary) (all []failure) {
	for status := batch.Malformed; int(status) < batch.Statuses; status++ {
		f := failure{Status: status.String(), Meaning: meanings[status], Count: s.Status[status]}
		for _, e := range s.ExamplesOf(status) {
			f.Examples = append(f.Examples, newExample(&e, s.ReadFlags))
		}
		if f.Shown = int64(len(f.Examples)); f.Shown > 0 {
			all = append(all, f)
		}
	}
	return all
}

func newExample(e *tally.Example, readFlags []string) example {
	shown := example{
		File: name(e.File), Row: e.Row, ID: terminal.Shorten(e.ID, longestName),
		Detail: terminal.Shorten(e.Detail, longestDetail), Command: digest.ExplainCommand(e, readFlags),
	}
	// A command cut short would be wrong, so a huge one names the board instead.
	if len(shown.Command) > longestExplain {
		unnamed := *e
		unnamed.File = ""
		if shown.Command = digest.ExplainCommand(&unnamed, nil); len(shown.Command) > longestExplain {
			shown.Command = ""
		}
	}
	if len(e.Board) == grid.Size {
		shown.Picture = newPicture(e)
	} else {
		shown.Text = newExcerpt(e)
	}
	return shown
}

func newExcerpt(e *tally.Example) excerpt {
	at, found := digest.FaultOffset(e)
	if !found {
		return excerpt{Before: multiline(e.Unread, longestUnread)}
	}
	_, size := utf8.DecodeRuneInString(e.Unread[at:])
	fault := terminal.Safe(e.Unread[at : at+size])
	if fault == "" {
		fault = " " // where the text ends
	}
	return excerpt{multiline(e.Unread[:at], longestUnread), fault, multiline(e.Unread[at+size:], longestUnread/2)}
}

// multiline shortens text, and keeps its line breaks if they are as few as in a drawn grid.
func multiline(text string, most int) string {
	const mostLines = 20
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i := range lines {
		lines[i] = terminal.Safe(lines[i])
	}
	if joined := strings.Join(lines, "\n"); len(lines) <= mostLines && utf8.RuneCountInString(joined) <= most {
		return joined
	}
	return terminal.Shorten(text, most)
}

// side is the width of a cell in a drawing's own units. The templates know it too.
const side = 20

// square is the top left corner of a cell.
type square struct{ X, Y int }

func squareOf(cell grid.Cell) square { return square{side * cell.Column(), side * cell.Row()} }

// picture is a board with its fault marked.
type picture struct {
	Board   string
	Caption string
	Unit    *area
	Marks   []square
	Digits  []digit
}

type area struct {
	square
	Width, Height int
}

type digit struct {
	square
	Text   string
	Filled bool // by the solution, so not a clue
}

var cellName = regexp.MustCompile(`r[1-9]c[1-9]`)

func newPicture(e *tally.Example) *picture {
	board := (*grid.Text)([]byte(e.Board))
	p, cells := &picture{Board: board.String()}, board
	switch e.Status {
	case batch.Conflict:
		if conflict, found := board.FirstConflict(); found {
			p.markConflict(conflict)
		}
	case batch.BadSolution:
		if len(e.Solution) != grid.Size {
			break
		}
		cells, p.Caption = (*grid.Text)([]byte(e.Solution)), "The given solution, with the clues' cells in bold."
		if fault, found := board.SolutionFault(cells); found && fault.Flaw == grid.Repeats {
			p.markConflict(fault.Conflict)
		} else if found {
			p.Marks = append(p.Marks, squareOf(fault.Cell))
		}
	case batch.MultipleSolutions, batch.NotMinimal:
		// Only the solver knows the cell, and the detail has its answer.
		if cell := cellName.FindString(e.Detail); cell != "" {
			p.Marks = append(p.Marks, squareOf(grid.Cell(9*(cell[1]-'1')+cell[3]-'1')))
		}
	}
	for i, c := range cells {
		if grid.IsClue(c) {
			p.Digits = append(p.Digits, digit{squareOf(grid.Cell(i)), string(c), !grid.IsClue(board[i])})
		}
	}
	return p
}

func (p *picture) markConflict(conflict grid.Conflict) {
	at := squareOf(conflict.Second)
	p.Marks = append(p.Marks, squareOf(conflict.First), at)
	switch conflict.Unit {
	case grid.Row:
		p.Unit = &area{square{0, at.Y}, 9 * side, side}
	case grid.Column:
		p.Unit = &area{square{at.X, 0}, side, 9 * side}
	case grid.Box:
		p.Unit = &area{square{at.X - at.X%(3*side), at.Y - at.Y%(3*side)}, 3 * side, 3 * side}
	}
}
