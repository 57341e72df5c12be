package reader_test

import (
	"testing"

	"github.com/sudokuvet/sudokuvet/internal/batch"
)

func TestJSONIsToldWithoutAName(t *testing.T) {
	const fence = "```"
	for _, c := range []struct{ text, want string }{
		{fence + "json\n[\n\"<P>\",\n\"<P>\"\n]\n" + fence + "\n", "3P 4P"},
		{fence + "json\n[\"<P>\", \"<P>\"]\n" + fence + "\n", "2P 2P"},
		{`["<P>","<P>",]`, "1P 1P"},
		{"[\n\"<P>\",\n]\n", "2P"},
		{"null\n\"<P>\"\n", "1! 2P"},
	} {
		result, _, err := readEveryWay(t, "-", []byte(expand(c.text)), batch.ReadOptions{}, 7)
		if got := outline(result); err != nil || got != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}
