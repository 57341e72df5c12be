//go:build !purego

package unsnap

import "golang.org/x/sys/cpu"

// An element starts with a tag, whose low two bits give its kind:
//
//	LLLLLL00                a literal of L+1 bytes; from 60, L-59 bytes give L
//	OOOLLL01 + 1 byte       a copy of L+4 bytes, from an offset of 11 bits
//	LLLLLL10 + 2 bytes      a copy of L+1 bytes
//	LLLLLL11 + 4 bytes      likewise
const (
	literal = iota
	copy1
	copy2
	copy4
)

// tables says what each tag means.
type tables struct {
	// repeat shuffles 16 bytes into what a copy from an offset of i+1 gives.
	repeat [16][16]byte
	// The offset less one is the four bytes after the tag, masked, plus high. A
	// literal's is a stand-in that passes for a copy's, unless the literal is long.
	mask, high [256]uint32
	length     [256]uint8
	advance    [256]uint8 // to the next tag
}

const longestShortLiteral = 60

var tags = func() (t tables) {
	for i := range 256 {
		t.repeat[i/16][i%16] = byte(i % 16 % (i/16 + 1))
		n, high := uint8(i>>2), 0
		switch t.length[i] = n + 1; i & 3 {
		case literal:
			high, t.advance[i] = longestShortLiteral, n+2
		case copy1:
			high, t.mask[i], t.advance[i], t.length[i] = i>>5<<8, 0xff, 2, n&7+4
		case copy2:
			t.mask[i], t.advance[i] = 0xffff, 3
		case copy4:
			t.mask[i], t.advance[i] = 0xffffffff, 5
		}
		t.high[i] = uint32(high - 1)
	}
	return t
}()

// margin is how far decodeEasy may read or write between two checks: three
// short elements and a long one.
const margin = 3*17 + 1 + 64

// decodeEasy decodes from src[s] to dst[d] until it comes within margin of
// either's end, or meets a long literal, a bad copy, or a long one that overlaps
// itself. It needs AVX.
//
//go:noescape
func decodeEasy(dst, src []byte, d, s int, t *tables) (newD, newS int)

func decode(dst, src []byte, s int) bool {
	if !cpu.X86.HasAVX {
		return decodeByLibrary(dst, src)
	}
	d := 0
	for s < len(src) {
		d, s = decodeEasy(dst, src, d, s, &tags)
		tag := src[s]
		extra, length := int(tags.advance[tag])-1, int(tags.length[tag])
		if tag&3 == literal {
			extra = max(length-longestShortLiteral, 0)
		}
		if s += 1 + extra; s > len(src) {
			return false
		}
		number := 0
		for i := range extra {
			number = number<<8 | int(src[s-1-i])
		}
		if tag&3 == literal {
			if extra > 0 {
				length = number + 1
			}
			if length > len(src)-s || length > len(dst)-d {
				return false
			}
			d, s = d+copy(dst[d:], src[s:s+length]), s+length
			continue
		}
		from, end := d-number-int(tags.high[tag]+1), d+length
		if from < 0 || from == d || end > len(dst) {
			return false
		}
		for d < end {
			d += copy(dst[d:end], dst[from:d])
		}
	}
	return d == len(dst)
}
