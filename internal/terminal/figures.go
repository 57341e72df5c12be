package terminal

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
)

// Number writes n with commas between the thousands.
func Number(n int64) string { return humanize.Comma(n) }

// Count writes "1 board" or "1,000 boards", for a noun whose plural takes an s.
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(int64(n)) + " " + noun
}

// Share writes part as a percentage of whole. Only none is 0.0% and only all
// is 100.0%, so that one bad board in a million does not round away.
func Share(part, whole int64) string {
	if part == 0 || whole == 0 {
		return "0.0%"
	}
	tenths := int64(math.Round(1000 * float64(part) / float64(whole)))
	switch {
	case tenths == 0:
		return "<0.1%"
	case tenths == 1000 && part != whole:
		return ">99.9%"
	}
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}
