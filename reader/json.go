package reader

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/reader/internal/text"
)

// isJSON tells JSON from the other texts that start with a bracket: a printed
// array, a list with a rating after it, a heading such as [Puzzle].
func isJSON(sample []byte, named batch.Format) bool {
	hinted := named == batch.JSON || named == batch.JSONLines
	first, lines, objects := -1, 0, 0
	for at, next := 0, 0; at < len(sample); at = next {
		var line []byte
		line, next = text.Line(sample, at)
		if line = text.Trim(line); len(line) == 0 || text.IsComment(line) || string(line) == "null" {
			continue
		}
		if lines++; first < 0 {
			first = at
		}
		if hinted && opensJSON(line) {
			return true
		}
		if line[0] == '{' && bytes.HasPrefix(text.Trim(line[1:]), []byte(`"`)) {
			objects++
		}
	}
	if first < 0 {
		return false
	}
	rest := text.Trim(sample[first:])
	return 2*objects >= lines || startsWithValue(rest) || bytes.HasPrefix(sample, []byte("null")) && opensJSON(rest)
}

// opensJSON tells the start of a value from a row of quoted fields.
func opensJSON(t []byte) bool {
	line, _ := text.Line(t, 0)
	return t[0] == '{' || t[0] == '[' || t[0] == '"' && (bytes.Count(line, []byte(`"`)) <= 2 || bytes.Contains(line, []byte(`":`)))
}

// startsWithValue reports whether a text starts with an object or an array
// that is well formed as far as two boards go, and has its last line to itself.
// A fault after an item as large as a board, such as a last comma, is JSON's to judge.
func startsWithValue(t []byte) bool {
	const enough, row = 256, 9 + 2
	if t[0] != '[' && t[0] != '{' {
		return false
	}
	decoder := json.NewDecoder(bytes.NewReader(t))
	decoder.UseNumber()
	listsBoards, itemStart := false, 0
	for tokens, depth := 1, 0; tokens <= enough; tokens++ {
		token, err := decoder.Token()
		if err != nil {
			return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || listsBoards || isDeepInto(t, decoder.InputOffset())
		}
		if depth == 1 {
			itemStart = tokens
		}
		word, _ := token.(string)
		listsBoards = listsBoards || depth == 1 && len(word) >= 9*9 || depth > 1 && tokens-itemStart > 9*9
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
		if end := int(decoder.InputOffset()); depth == 0 {
			rest, _ := text.Line(t, end)
			isGridRow := t[0] == '[' && tokens == row && end < 9*9
			return !isGridRow && (text.IsEmpty(rest) || t[0] == '{')
		}
	}
	return true
}

// isDeepInto reports whether the text before a fault has a key in it, which no
// other format starts with.
func isDeepInto(t []byte, fault int64) bool { return bytes.Contains(t[:fault], []byte(`":`)) }
