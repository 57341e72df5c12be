package keyset

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

type entry struct {
	key Key
	ref packedRef
}

// A bucket is one cache line of the index. A slot's tag, a byte of its key's
// hash, spares nearly every needless look at the log. A full bucket spills
// into the next.
//
//	byte 0       12      16            64
//	     [ tags ][ used ][ positions ]
type bucket struct {
	tags      [bucketSlots]byte
	used      uint32
	positions [bucketSlots]uint32
}

const (
	bucketSlots = 12
	bucketLoad  = 10 // the mean number of slots in use at which the index is rebuilt
	chunkLength = 1 << 18
	firstLength = 640

	bucketBytesWithEntries = int64(unsafe.Sizeof(bucket{}) + bucketLoad*unsafe.Sizeof(entry{}))
)

// table is the log and its index. A slot may outlive its entry and point at a
// dropped one or at another key's, which the comparison of keys makes harmless.
type table struct {
	chunks  [][]entry
	length  uint32 // of the log
	limit   uint32 // on length
	buckets []bucket
	room    uint64 // slots that may be filled before the index is rebuilt
	touched uint32 // keeps the loads in touch from being optimised away
}

func (t *table) entry(position uint32) *entry {
	return &t.chunks[position/chunkLength][position%chunkLength]
}

// home returns a key's first bucket and its tag.
func (t *table) home(key Key) (int, byte) {
	const golden = 0x9e3779b97f4a7c15 // spreads even keys that are not hashes
	hash := (key[0] ^ key[1]*golden) * golden
	index, _ := bits.Mul64(hash, uint64(len(t.buckets)))
	return int(index), byte(hash >> 24)
}

// matches returns a bit for each slot in use that has the tag.
func (b *bucket) matches(tag byte) uint64 {
	tags := uint64(tag) * eachByte
	low := zeroBytes(binary.LittleEndian.Uint64(b.tags[:]) ^ tags)
	high := zeroBytes(uint64(binary.LittleEndian.Uint32(b.tags[8:])) ^ tags)
	return (low | high<<8) & (1<<(b.used&15) - 1)
}

// zeroBytes returns a bit for each byte of x that is zero.
func zeroBytes(x uint64) uint64 {
	const gatherHighBits = 0x0002040810204081
	nonzero := (x&^highBits + 0x7f*eachByte) | x
	return (highBits &^ nonzero) * gatherHighBits >> 56
}

// find returns dropped for a key that is not there.
func (t *table) find(key Key) packedRef {
	if len(t.buckets) == 0 {
		return dropped
	}
	for i, tag := t.home(key); ; i = t.next(i) {
		b := &t.buckets[i]
		for m := b.matches(tag); m != 0; m &= m - 1 {
			if e := t.entry(b.positions[bits.TrailingZeros64(m)]); e.key == key && e.ref != dropped {
				return e.ref
			}
		}
		if b.used < bucketSlots {
			return dropped
		}
	}
}

func (t *table) next(i int) int {
	if i+1 == len(t.buckets) {
		return 0
	}
	return i + 1
}

func (t *table) touch(keys []Key) {
	if len(t.buckets) == 0 {
		return
	}
	var sum uint32
	for _, key := range keys {
		i, _ := t.home(key)
		sum += t.buckets[i].used
	}
	t.touched = sum
}

func (t *table) push(e entry) error {
	if t.length == t.limit {
		return ErrFull
	}
	if t.room == 0 {
		if err := t.rebuild(); err != nil {
			return err
		}
	}
	if int(t.length/chunkLength) == len(t.chunks) {
		chunk, err := allocate[entry](int(min(chunkLength, t.limit-t.length)))
		if err != nil {
			return err
		}
		t.chunks = append(t.chunks, chunk)
	}
	*t.entry(t.length) = e
	t.link(e.key, t.length)
	t.length++
	return nil
}

func (t *table) link(key Key, position uint32) {
	i, tag := t.home(key)
	for t.buckets[i].used == bucketSlots {
		i = t.next(i)
	}
	b := &t.buckets[i]
	b.tags[b.used], b.positions[b.used] = tag, position
	b.used++
	t.room--
}

// rebuild makes an index for twice the log's length, or for the limit.
func (t *table) rebuild() error {
	capacity := min(max(2*uint64(t.length), firstLength), uint64(t.limit))
	// The new pages take no memory until they are written, after the old are freed.
	buckets, err := allocate[bucket](int((capacity + bucketLoad - 1) / bucketLoad))
	if err != nil {
		return err
	}
	free(t.buckets)
	clear(buckets) // a page that is read before it is written would fault twice
	t.buckets, t.room = buckets, capacity

	var keys [256]Key
	for start := uint64(0); start < uint64(t.length); start += uint64(len(keys)) {
		block := t.chunks[start/chunkLength][start%chunkLength:][:min(uint64(len(keys)), uint64(t.length)-start)]
		for i := range block {
			keys[i] = block[i].key
		}
		t.touch(keys[:len(block)])
		for i, e := range block {
			if e.ref != dropped {
				t.link(e.key, uint32(start)+uint32(i))
			}
		}
	}
	return nil
}

func (t *table) release() {
	free(t.buckets)
	for _, chunk := range t.chunks {
		free(chunk)
	}
	*t = table{}
}
