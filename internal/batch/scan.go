package batch

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// NextSet returns the first index at or after from whose value has a bit of
// mask, or len(values). Failures are rare, so it looks at eight values a step.
func NextSet[T ~uint8](values []T, from int, mask T) int {
	raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values))
	lanes := uint64(mask) * 0x0101010101010101
	for ; from+8 <= len(raw); from += 8 {
		if word := binary.LittleEndian.Uint64(raw[from:]) & lanes; word != 0 {
			return from + bits.TrailingZeros64(word)/8
		}
	}
	for ; from < len(values); from++ {
		if values[from]&mask != 0 {
			return from
		}
	}
	return len(values)
}

// NextFailed returns the first record at or after from that is not OK, or Len.
func (b *Batch) NextFailed(from int) int { return NextSet(b.Status, from, 0xff) }
