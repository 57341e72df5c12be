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

// vetRecords checks every count and length of a record batch against its body.
func vetRecords(records table, body []byte) (codec, error) {
	word := func(text []byte, at int) uint64 { return binary.LittleEndian.Uint64(text[at:]) }
	kind := uncompressed
	if compression, ok := records.table(recordsCompression); ok {
		number := compression.byte(compressionCodec)
		if number > 1 {
			return kind, damaged("the compression %d is neither LZ4 nor zstd", number)
		}
		kind = lz4Frames + codec(number)
	}
	var stored, expanded uint64
	buffers := records.structs(recordsBuffers, 16)
	for at := 0; at < len(buffers); at += 16 {
		offset, length, size := word(buffers, at), word(buffers, at+8), uint64(len(body))
		if stored += length; offset > size || length > size-offset || stored > size {
			return kind, damaged("a column lies outside its batch")
		}
		claim, err := kind.expandedSize(body[offset:][:length], trustedExtra+trustedRatio*stored-min(expanded, trustedRatio*stored+trustedExtra))
		if err != nil {
			return kind, err
		}
		if expanded += claim; expanded > largestBatch {
			return kind, errors.New("a record batch holds over 8 GiB; write the file again in smaller batches")
		}
	}
	counts := records.structs(recordsViewBuffers, 8)
	for at := 0; at < len(counts); at += 8 {
		if word(counts, at) > uint64(len(buffers)/16) {
			return kind, damaged("a column claims more buffers than its batch has")
		}
	}
	// A value takes at least a bit, except in a column of nothing but nulls.
	mostValues := 8*expanded + 1<<20
	nodes := records.structs(recordsNodes, 16)
	for at := 0; at < len(nodes); at += 16 {
		if values, nulls := word(nodes, at), word(nodes, at+8); values > mostValues || nulls > values {
			return kind, damaged("a column claims more values than its batch holds")
		}
	}
	if len(nodes) == 0 || word(nodes, 0) != uint64(records.int64(recordsLength)) {
		return kind, damaged("a batch and its first column differ in length")
	}
	return kind, nil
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
	wrong := damaged("a compressed column does not hold the %d bytes that it claims", claim)
	if c == zstdFrames && claim > 0 {
		var header zstd.Header
		if header.Decode(frame) != nil || header.WindowSize > largestWindow || header.HasFCS && header.FrameContentSize != claim {
			return 0, wrong
		}
	}
	if claim > largestBatch || claim > trusted && !c.holds(frame, int64(claim)) {
		return 0, wrong
	}
	return claim, nil
}

func (c codec) holds(frame []byte, size int64) bool {
	var r io.Reader = lz4.NewReader(bytes.NewReader(frame))
	if c == zstdFrames {
		decoder, err := zstd.NewReader(bytes.NewReader(frame), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow))
		if err != nil {
			return false
		}
		defer decoder.Close()
		r = decoder
	}
	_, err := io.CopyN(io.Discard, r, size)
	return err == nil
}
