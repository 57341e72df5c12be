//go:build !purego

package unsnap

import "golang.org/x/sys/cpu"

var fast = cpu.X86.HasAVX

// margin is how far decodeEasy may read or write between two checks: three
// short elements and a long one.
const margin = 3*17 + 1 + 64

// decodeEasy decodes from src[s] to dst[d] until it comes within margin of
// either's end, or meets a long literal, a bad copy, or a long one that overlaps
// itself. It needs AVX.
//
//go:noescape
func decodeEasy(dst, src []byte, d, s int, t *tables) (newD, newS int)
