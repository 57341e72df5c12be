package arrow

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
)

// codec is how a record batch's buffers are compressed.
type codec uint8

const (
	uncompressed codec = iota
	lz4Frames
	zstdFrames
)

const (
	deepestField = 64
	// largestBatch bounds a record batch once it is decompressed.
	largestBatch = 8 << 30
	// A compressed buffer may claim trustedRatio times its size, and a batch
	// trustedExtra more, without showing that it holds so much.
	trustedRatio, trustedExtra = 16, 4 << 20
	largestWindow              = 128 << 20
)

// vetSchema bounds the work and the memory that reading a schema takes. Its
// offsets can form loops, or share one field among many.
func vetSchema(schema table) error {
	budget := 16 * len(schema.Bytes)
	spendPairs := func(t table, s slot) {
		for pair := range t.tables(s) {
			budget -= 16 + len(pair.structs(pairKey, 1)) + len(pair.structs(pairValue, 1))
		}
	}
	var walk func(t table, s slot, depth int) bool
	walk = func(t table, s slot, depth int) bool {
		for field := range t.tables(s) {
			const unionKind = 14
			budget -= 64 + len(field.structs(fieldName, 1))
			if union, ok := field.table(fieldType); ok && field.byte(fieldTypeKind) == unionKind {
				budget -= len(union.structs(unionTypeIDs, 4))
			}
			if spendPairs(field, fieldMetadata); budget < 0 || depth > deepestField || !walk(field, fieldChildren, depth+1) {
				return false
			}
		}
		return true
	}
	if spendPairs(schema, schemaMetadata); !walk(schema, schemaFields, 1) || budget < 0 {
		return damaged("the schema is nested too deep, or refers to itself")
	}
	return nil
}

func word(text []byte, at int) uint64 { return binary.LittleEndian.Uint64(text[at:]) }

func codecOf(records table) (codec, error) {
	compression, ok := records.table(recordsCompression)
	if !ok {
		return uncompressed, nil
	}
	number := compression.byte(compressionCodec)
	if number > 1 {
		return uncompressed, damaged("the compression %d is neither LZ4 nor zstd", number)
	}
	return lz4Frames + codec(number), nil
}

// vetRecords checks every count and length of a record batch against its body,
// and returns the body's size once decompressed.
func vetRecords(records table, body []byte) (kind codec, expanded uint64, err error) {
	if kind, err = codecOf(records); err != nil {
		return kind, 0, err
	}
	var stored uint64
	places := records.structs(recordsBuffers, 16)
	for at := 0; at < len(places); at += 16 {
		offset, length, size := word(places, at), word(places, at+8), uint64(len(body))
		if stored += length; offset > size || length > size-offset || stored > size {
			return kind, 0, errOutside
		}
		trusted := trustedExtra + trustedRatio*stored
		claim, err := kind.expandedSize(body[offset:][:length], trusted-min(expanded, trusted))
		if err != nil {
			return kind, 0, err
		}
		if expanded += claim; expanded > largestBatch {
			return kind, 0, errors.New("a record batch holds over 8 GiB; write the file again in smaller batches")
		}
	}
	return kind, expanded, vetCounts(records, expanded)
}

func vetCounts(records table, expanded uint64) error {
	counts, buffers := records.structs(recordsViewBuffers, 8), len(records.structs(recordsBuffers, 16))/16
	for at := 0; at < len(counts); at += 8 {
		if word(counts, at) > uint64(buffers) {
			return damaged("a column claims more buffers than its batch has")
		}
	}
	// A value takes at least a bit, except in a column of nothing but nulls.
	mostValues := 8*expanded + 1<<20
	nodes := records.structs(recordsNodes, 16)
	for at := 0; at < len(nodes); at += 16 {
		if values, nulls := word(nodes, at), word(nodes, at+8); values > mostValues || nulls > values {
			return damaged("a column claims more values than its batch holds")
		}
	}
	if len(nodes) == 0 || word(nodes, 0) != uint64(records.int64(recordsLength)) {
		return damaged("a batch and its first column differ in length")
	}
	return nil
}

func wrongClaim(claim uint64) error {
	return damaged("a compressed column does not hold the %d bytes that it claims", claim)
}

// expandedSize is a buffer's size once decompressed. A claim over trusted is
// put to the test, in little memory.
func (c codec) expandedSize(buffer []byte, trusted uint64) (uint64, error) {
	if c == uncompressed || len(buffer) == 0 {
		return uint64(len(buffer)), nil
	}
	if len(buffer) < 8 {
		return 0, damaged("a compressed column has no length")
	}
	claim, frame := binary.LittleEndian.Uint64(buffer), buffer[8:]
	if int64(claim) == -1 { // stored as it is
		return uint64(len(frame)), nil
	}
	if c == zstdFrames && claim > 0 {
		var header zstd.Header
		if header.Decode(frame) != nil || header.WindowSize > largestWindow || header.HasFCS && header.FrameContentSize != claim {
			return 0, wrongClaim(claim)
		}
	}
	if claim > largestBatch || claim > trusted && !c.holds(frame, int64(claim)) {
		return 0, wrongClaim(claim)
	}
	return claim, nil
}

func (c codec) holds(frame []byte, size int64) bool {
	r, release, err := c.reader(bytes.NewReader(frame))
	if err != nil {
		return false
	}
	defer release()
	_, err = io.CopyN(io.Discard, r, size)
	return err == nil
}

func (c codec) reader(frames io.Reader) (r io.Reader, release func(), err error) {
	if c == lz4Frames {
		return lz4.NewReader(frames), func() {}, nil
	}
	decoder, err := zstd.NewReader(frames, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow))
	return decoder, decoder.Close, err
}
