package terminal

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Width is the number of columns that safe text takes on a terminal.
func Width(text string) int { return uniseg.StringWidth(text) }

// PadRight adds spaces after text until it is that wide.
func PadRight(text string, width int) string { return text + padding(text, width) }

// PadLeft adds spaces before text until it is that wide.
func PadLeft(text string, width int) string { return padding(text, width) + text }

func padding(text string, width int) string { return strings.Repeat(" ", max(0, width-Width(text))) }

// Shorten returns text made safe and cut to at most that many characters. It
// cuts the middle, since the end of a path says as much as its start.
func Shorten(text string, most int) string {
	// Only the ends can show, however long the text is.
	if end := (most + 1) * utf8.UTFMax; len(text) > 2*end {
		text = text[:end] + text[len(text)-end:]
	}
	runes := []rune(Safe(text))
	if len(runes) <= most {
		return string(runes)
	}
	head := (most - 1) / 2
	return string(runes[:head]) + "…" + string(runes[len(runes)-(most-1-head):])
}
