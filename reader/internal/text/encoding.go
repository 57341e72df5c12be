package text

import (
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// Style is how a text was saved.
type Style struct {
	mark       string    // the byte order mark, as stored
	utf16      byteOrder // nil for UTF-8 and Latin-1
	newline    string
	breaksAtCR bool
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

const encodingSample = 16

func styleOf(head []byte) Style {
	for _, style := range [...]Style{
		{mark: "\xef\xbb\xbf"},
		{mark: "\xff\xfe", utf16: binary.LittleEndian},
		{mark: "\xfe\xff", utf16: binary.BigEndian},
	} {
		if bytes.HasPrefix(head, []byte(style.mark)) {
			return style
		}
	}
	// Without a mark, UTF-16 shows in a zero at every other byte.
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch zeros {
	case [2]int{0, encodingSample / 2}:
		return Style{utf16: binary.LittleEndian}
	case [2]int{encodingSample / 2, 0}:
		return Style{utf16: binary.BigEndian}
	}
	return Style{}
}

// Writer returns a writer that saves a Stream's text to w as it was, starting
// with the byte order mark.
func (s Style) Writer(w io.Writer) (io.Writer, error) {
	if s.mark != "" {
		if _, err := io.WriteString(w, s.mark); err != nil {
			return nil, err
		}
	}
	if s.utf16 != nil {
		return &utf16Writer{w: w, order: s.utf16}, nil
	}
	return w, nil
}

// utf16Reader turns UTF-16 into UTF-8. A library would replace half of a
// surrogate pair; this writes it as three bytes, so that utf16Writer can give
// a record back as it was.
type utf16Reader struct {
	r       io.Reader
	order   byteOrder
	in, out []byte
	taken   int // of out
	err     error
}

func (u *utf16Reader) Read(p []byte) (int, error) {
	for u.taken == len(u.out) {
		if u.err != nil {
			return 0, u.err
		}
		if u.in == nil {
			u.in = make([]byte, 0, 32<<10)
		}
		var n int
		n, u.err = u.r.Read(u.in[len(u.in):cap(u.in)])
		u.in = u.in[:len(u.in)+n]
		u.convert()
	}
	n := copy(p, u.out[u.taken:])
	u.taken += n
	return n, nil
}

func (u *utf16Reader) convert() {
	in, out, ended := u.in, u.out[:0], u.err != nil
	for ; len(in) >= 2; in = in[2:] {
		r := rune(u.order.Uint16(in))
		if !utf16.IsSurrogate(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		if len(in) < 4 && !ended {
			break
		}
		if len(in) >= 4 {
			if pair := utf16.DecodeRune(r, rune(u.order.Uint16(in[2:]))); pair != utf8.RuneError {
				out, in = utf8.AppendRune(out, pair), in[2:]
				continue
			}
		}
		out = append(out, 0xe0|byte(r>>12), 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
	}
	// The first byte of a line break alone is as good as the break.
	if ended && len(in) == 1 && in[0] != 0 && in[0] != '\n' && in[0] != '\r' {
		out = utf8.AppendRune(out, utf8.RuneError)
	}
	u.in, u.out, u.taken = u.in[:copy(u.in, in)], out, 0
}

// utf16Writer undoes utf16Reader. It takes what is not UTF-8 for Latin-1.
type utf16Writer struct {
	w       io.Writer
	order   byteOrder
	in, out []byte
}

func (u *utf16Writer) Write(p []byte) (int, error) {
	u.in = append(u.in, p...)
	in, out := u.in, u.out[:0]
	for len(in) > 0 {
		r, size := utf8.DecodeRune(in)
		if r == utf8.RuneError && size == 1 {
			half := in[0] == 0xed && len(in) > 1 && in[1]&0xe0 == 0xa0
			if !utf8.FullRune(in) || half && len(in) < 3 {
				break // the rest of the character comes with the next write
			}
			if r = rune(in[0]); half {
				r, size = 0xd000|rune(in[1]&0x3f)<<6|rune(in[2]&0x3f), 3
			}
		}
		if r > 0xffff {
			var high rune
			high, r = utf16.EncodeRune(r)
			out = u.order.AppendUint16(out, uint16(high))
		}
		out, in = u.order.AppendUint16(out, uint16(r)), in[size:]
	}
	u.in, u.out = u.in[:copy(u.in, in)], out
	if _, err := u.w.Write(out); err != nil {
		return 0, err
	}
	return len(p), nil
}
