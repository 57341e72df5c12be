package grids

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/sudokuvet/sudokuvet/internal/spell"
	"github.com/sudokuvet/sudokuvet/reader/internal/text"
)

// kind is the part that a line plays.
type kind uint8

const (
	words kind = iota // a title or a statistic
	empty
	comment
	rule
	stub  // a few cells: a cut row within a grid, and a number elsewhere
	row   // about nine cells
	whole // a board on one line, or a line over the size limit
	wraps // the start of a printed list of 81 cells
	end   // no line: the text is over
)

const side = 9

// line is one line, looked at.
type line struct {
	start, stop, next int // stop is before the line break
	kind              kind
	plain             bool // it is a row of nine plain cells
	cells             [16]byte
}

// What a byte is to a row. Each is a count in a byte of its own, so that one
// sum takes stock of a line.
//
//	bits 23-16   15-8       7-0
//	     other   separator  cell
const (
	isCell      = 1
	isSeparator = 1 << 8
	isOther     = 1 << 16
)

var classes = func() (table [256]uint32) {
	for c := range table {
		if table[c] = isOther; spell.IsPlainCell(byte(c)) {
			table[c] = isCell
		}
	}
	for _, c := range " \t\r|!,/[](){}" {
		table[c] = isSeparator
	}
	return table
}()

// longestRow has room for nine numbers as NumPy saves them, 5.000000000000000000e+00.
const longestRow = 255

func (f *Format) look(l *line, t []byte, at int) {
	l.start, l.plain = at, false
	if at == len(t) {
		l.stop, l.next, l.kind = at, at, end
		return
	}
	content, next := text.Line(t, at)
	l.stop, l.next = at+len(content), next
	switch {
	case len(content) == 0:
		l.kind = empty
	case string(content) == f.usualRule:
		l.kind = rule
	case len(content) <= longestRow && f.readPlain(l, content):
		l.kind, l.plain = row, true
	default:
		l.kind = f.classify(content)
	}
	if l.kind == stub && next == l.stop {
		l.kind = row // the input was cut here
	}
}

// readPlain reads a row of nine plain cells: side by side, in threes, or apart.
func (f *Format) readPlain(l *line, content []byte) bool {
	if f.separator != 0 {
		return f.readPlainFields(l, content)
	}
	if classes[content[0]] == isOther || f.parser.Blanks != "" {
		return false
	}
	if len(content) == side && spell.PlainPrefix(content) == side {
		*(*[side]byte)(l.cells[:]) = [side]byte(content)
		return f.dashRows || string(content) != "---------"
	}
	var sum, previous, runs uint32
	for _, c := range content {
		class := classes[c]
		l.cells[sum&15] = c
		sum += class
		runs += class &^ previous & isCell
		previous = class
	}
	return sum&0xff00ff == side && (runs == side || runs <= 3) && (f.dashRows || string(l.cells[:side]) != "---------")
}

func (f *Format) readPlainFields(l *line, content []byte) bool {
	at := 0
	for i := range side {
		if l.cells[i] = '.'; at < len(content) && spell.IsPlainCell(content[at]) {
			l.cells[i] = content[at]
			at++
		}
		if i < side-1 {
			if at == len(content) || content[at] != f.separator {
				return false
			}
			at++
		}
	}
	return at == len(content)
}

func (f *Format) classify(content []byte) kind {
	if len(content) > text.MaxRecord {
		return whole
	}
	start, stop := withinArray(content)
	trimmed := text.Trim(content[start:stop])
	switch {
	case startsWithWord(trimmed):
		return words
	case f.separator != 0 && bytes.Count(content, []byte{f.separator}) >= side-1 && !text.IsComment(content):
	case len(trimmed) == 0 || f.separator != 0 && len(bytes.Trim(trimmed, " "+string(f.separator))) == 0:
		return empty
	case text.IsComment(trimmed) && !f.parser.IsBlank(rune(trimmed[0])):
		return comment
	case spell.IsRule(trimmed, f.dashRows), isRepeated(trimmed):
		return rule
	case text.IsDate(trimmed):
		return words
	}
	cells, bad, letters := 0, 0, 0
	f.eachCell(content, func(cell []byte) {
		cells++
		if r, size := utf8.DecodeRune(cell); size == len(cell) && (size == 0 || text.IsCell(r, &f.parser)) || isNumber(cell) {
			return
		}
		bad++
		for _, r := range string(cell) {
			if unicode.IsLetter(r) {
				letters++
			}
		}
	})
	switch {
	case cells > side+2 && letters == 0 && bytes.IndexByte(content, '[') >= 0 && bytes.IndexByte(content, ']') < 0:
		return wraps
	case cells >= 4*side && text.HoldsBoard(content, &f.parser) && 4*letters < cells:
		return whole
	case len(content) > 4*longestRow || letters > 2 && (cells != side || bad > 1 || f.separator != 0 && f.isTitle(content)):
		return words
	case cells < side-2 && (bad > 0 || cells == 0), letters > 0 && (cells < side-1 || cells > side+1 || len(bytes.Fields(trimmed)) == 2):
		return words
	case cells < side-2 && (f.separator == 0 || cells < 3):
		return stub
	}
	return row
}

// withinArray leaves out what a program prints around an array's rows, as in
// board = array([[ and ]], dtype=uint8).
func withinArray(content []byte) (start, stop int) {
	stop = len(content)
	if bytes.IndexByte(content, '[') < 0 {
		return 0, stop
	}
	if at := bytes.Index(content, []byte("]]")); at >= 0 {
		stop = at
	}
	return max(bytes.Index(content[:stop], []byte("[[")), bytes.Index(content[:stop], []byte("([")), 0), stop
}

// startsWithWord settles most titles and statistics at a glance.
func startsWithWord(line []byte) bool {
	if len(line) < 4 || string(line[:4]) == "null" {
		return false
	}
	for _, c := range line[:3] {
		if lower := c | 0x20; lower < 'a' || lower > 'z' || lower == 'x' {
			return false
		}
	}
	return line[3] != ',' && line[3] != ';'
}

// isTitle reports whether a row of fields has just one that is not empty.
func (f *Format) isTitle(content []byte) bool {
	return bytes.IndexByte(bytes.Trim(content, " \r"+string(f.separator)), f.separator) < 0
}

// isRepeated reports whether a line is one mark over and over, as in ~~~~~~~~~~~~.
func isRepeated(line []byte) bool {
	return len(line) >= side+3 && len(line) != side*side && line[0]-'0' > 9 && bytes.Count(line, line[:1]) == len(line)
}

func isNumber(cell []byte) bool {
	return len(bytes.Trim(cell, "0123456789.-+eE")) == 0 && bytes.ContainsAny(cell, "0123456789") || string(cell) == "null"
}

// eachCell visits the cells of a row however it is written. With few words in
// it, each character is a cell; with many, each word is.
func (f *Format) eachCell(content []byte, visit func(cell []byte)) {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	if f.separator != 0 {
		f.eachField(content, visit)
		return
	}
	start, stop := withinArray(content)
	content = content[start:stop]
	if at := bytes.IndexByte(content, '#'); at > 0 && !f.parser.IsBlank('#') {
		content = content[:at]
	}
	count := 0
	for range bytes.FieldsFuncSeq(content, f.separates) {
		count++
	}
	for word := range bytes.FieldsFuncSeq(content, f.separates) {
		if count > 4 {
			visit(word)
			continue
		}
		for len(word) > 0 {
			_, size := utf8.DecodeRune(word)
			visit(word[:size])
			word = word[size:]
		}
	}
}

func (f *Format) separates(r rune) bool {
	switch {
	case f.parser.IsBlank(r):
		return false
	case r < utf8.RuneSelf:
		return classes[r] == isSeparator || r == '"' || r == '\'' || r == ':' || r == '\x1a'
	}
	return r == '\u00a0' || r == '¦' || '─' <= r && r <= '╿'
}

// eachField leaves out the empty fields after the ninth.
func (f *Format) eachField(content []byte, visit func(cell []byte)) {
	count := 0
	for field := range bytes.SplitSeq(content, []byte{f.separator}) {
		field = text.Trim(bytes.Trim(text.Trim(field), `"'`))
		if count++; count <= side || len(field) > 0 {
			visit(field)
		}
	}
}
