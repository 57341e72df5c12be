package flat

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// appendRun appends a run of one value in the RLE/bit-packed hybrid encoding.
func appendRun(dst []byte, value uint32, count, width int) []byte {
	dst = binary.AppendUvarint(dst, uint64(count)<<1)
	return binary.LittleEndian.AppendUint32(dst, value)[:len(dst)+(width+7)/8]
}

// appendHybrid appends values in the RLE/bit-packed hybrid encoding, as a
// single run of either sort. Snappy finds shorter runs for less than a search
// for them here would cost.
func appendHybrid(dst, values []byte, width int) []byte {
	if len(values) == 0 {
		return dst
	}
	if bytes.Equal(values[1:], values[:len(values)-1]) {
		return appendRun(dst, uint32(values[0]), len(values), width)
	}
	groups := uint64(len(values)+7) / 8
	return appendPacked(binary.AppendUvarint(dst, groups<<1|1), values, width)
}

// appendPacked appends the low bits of each value, padding to a multiple of
// eight values.
func appendPacked(dst, values []byte, width int) []byte {
	at := len(dst)
	end := at + (len(values)+7)/8*width
	dst = slices.Grow(dst, end-at+8)[:end+8]
	for ; len(values) >= 8; values, at = values[8:], at+width {
		binary.LittleEndian.PutUint64(dst[at:], pack(binary.LittleEndian.Uint64(values), uint(width)))
	}
	var last [8]byte
	copy(last[:], values)
	binary.LittleEndian.PutUint64(dst[at:], pack(binary.LittleEndian.Uint64(last[:]), uint(width)))
	return dst[:end]
}

// pack closes the gaps between eight bytes' low bits, in three steps:
//
//	.h .g .f .e .d .c .b .a
//	...hg ...fe ...dc ...ba
//	.......hgfe .......dcba
//	...............hgfedcba
func pack(word uint64, width uint) uint64 {
	const bytes, pairs, half = 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0xFFFFFFFF
	word = word&bytes | word>>8&bytes<<(width&63)
	word = word&pairs | word>>16&pairs<<(2*width&63)
	return word&half | word>>32<<(4*width&63)
}

// widthOf returns how many bits the largest value needs, and at least one.
func widthOf(values []byte) int {
	all := uint64(1)
	for ; len(values) >= 8; values = values[8:] {
		all |= binary.LittleEndian.Uint64(values)
	}
	for _, value := range values {
		all |= uint64(value)
	}
	all |= all >> 32
	all |= all >> 16
	return bits.Len8(uint8(all | all>>8))
}

const (
	deltaBlock     = 128
	miniblocks     = 4
	deltaMiniblock = deltaBlock / miniblocks
)

// appendDeltas appends int64 values, eight bytes each in data, as
// DELTA_BINARY_PACKED.
func appendDeltas(dst, data []byte) []byte {
	dst = binary.AppendUvarint(dst, deltaBlock)
	dst = binary.AppendUvarint(dst, miniblocks)
	dst = binary.AppendUvarint(dst, uint64(len(data)/8))
	if len(data) == 0 {
		return binary.AppendVarint(dst, 0)
	}
	dst = binary.AppendVarint(dst, int64At(data, 0))
	for len(data) > 8 {
		// A block starts with the last value of the one before.
		block := data[:min(len(data), 8*(deltaBlock+1))]
		if step, ok := fixedStep(block); ok {
			dst = append(binary.AppendVarint(dst, step), make([]byte, miniblocks)...)
		} else {
			dst = appendUnevenBlock(dst, block)
		}
		data = data[len(block)-8:]
	}
	return dst
}

func int64At(data []byte, i int) int64 { return int64(binary.LittleEndian.Uint64(data[8*i:])) }

func fixedStep(block []byte) (step int64, ok bool) {
	want := int64At(block, 0)
	step = int64At(block, 1) - want
	for ; len(block) >= 8; block, want = block[8:], want+step {
		if int64At(block, 0) != want {
			return 0, false
		}
	}
	return step, true
}

func appendUnevenBlock(dst, block []byte) []byte {
	var deltas [deltaBlock]int64
	count := len(block)/8 - 1
	for i := range count {
		deltas[i] = int64At(block, i+1) - int64At(block, i)
	}
	least := slices.Min(deltas[:count])
	var all [miniblocks]uint64
	for i := range count {
		deltas[i] -= least
		all[i/deltaMiniblock] |= uint64(deltas[i])
	}
	dst = binary.AppendVarint(dst, least)
	for _, union := range all {
		dst = append(dst, byte(bits.Len64(union)))
	}
	for i, union := range all {
		dst = appendWide(dst, deltas[i*deltaMiniblock:][:deltaMiniblock], bits.Len64(union))
	}
	return dst
}

// appendWide bit-packs a multiple of eight values, of up to 64 bits.
func appendWide(dst []byte, values []int64, width int) []byte {
	var word uint64
	used := 0
	for _, value := range values {
		word |= uint64(value) << used
		if used += width; used >= 64 {
			dst = binary.LittleEndian.AppendUint64(dst, word)
			used -= 64
			word = uint64(value) >> (width - used)
		}
	}
	return binary.LittleEndian.AppendUint64(dst, word)[:len(dst)+used/8]
}
