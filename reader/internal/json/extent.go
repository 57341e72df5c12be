package json

// extent finds where a value ends, given its text piece by piece. It looks only
// at strings and brackets, and leaves other faults for the record's decoder.
type extent struct {
	begun, isWord     bool
	inString, escaped bool
	depth             int64
	objects           uint64 // a bit for each of the outermost levels that is an object
}

// progress is how far an extent has got.
type progress uint8

const (
	unfinished progress = iota
	finished
	lost // at a byte after which nobody can tell where the value ends
)

var isStructure = [256]bool{'"': true, '[': true, ']': true, '{': true, '}': true}

// take returns how much of text, which is not empty, belongs to the value.
func (e *extent) take(text []byte) (int, progress) {
	if !e.begun {
		e.begun, e.isWord = true, text[0] != '"' && text[0] != '[' && text[0] != '{'
		if e.isWord && endsWord(text[0]) {
			return 0, lost
		}
	}
	if e.isWord {
		for at, c := range text {
			if endsWord(c) {
				return at, finished
			}
		}
		return len(text), unfinished
	}
	for at := 0; at < len(text); at++ {
		switch {
		case e.escaped:
			e.escaped = false
		case e.inString:
			switch at = stringStop(text, at); peek(text, at) {
			case '\\':
				e.escaped = true
			case '\n', '\r':
				return at, lost
			case '"':
				if e.inString = false; e.depth == 0 {
					return at + 1, finished
				}
			}
		default:
			for at < len(text) && !isStructure[text[at]] {
				at++
			}
			if state := e.mark(peek(text, at)); state != unfinished {
				if state == finished {
					at++
				}
				return at, state
			}
		}
	}
	return len(text), unfinished
}

func (e *extent) mark(c byte) progress {
	switch c {
	case '"':
		e.inString = true
	case '[':
		e.objects &^= 1 << e.depth
		e.depth++
	case '{':
		e.objects |= 1 << e.depth
		e.depth++
	case ']', '}':
		if e.depth--; e.depth < deepest && (e.objects>>e.depth&1 != 0) != (c == '}') {
			return lost
		}
		if e.depth == 0 {
			return finished
		}
	}
	return unfinished
}

func endsWord(c byte) bool { return isSpace(c) || c == ',' || isStructure[c] }
