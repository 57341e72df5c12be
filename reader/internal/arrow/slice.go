package arrow

import (
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/bitutil"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	flatbuffers "github.com/google/flatbuffers/go"
)

// slicer writes some rows of a large batch as a batch of their own. Columns
// take their nodes and buffers from the front of from, in the schema's order.
// After an error it reads nothing more.
type slicer struct {
	from large

	body                      []byte
	nodes, places, viewCounts []int64
	err                       error
}

// slice returns the next rows as a message, reusing body's memory.
func (l *large) slice(schema *arrow.Schema, body []byte) (metadata, _ []byte, err error) {
	s := slicer{from: *l, body: body[:0]}
	rows := min(l.step, l.rows-l.next)
	for _, field := range schema.Fields() {
		s.column(field.Type, l.next, rows)
	}
	l.next += rows
	return s.metadata(rows), s.body, s.err
}

func (s *slicer) column(t arrow.DataType, first, count int64) {
	values, nulls := int64(word(s.from.nodes, 0)), int64(word(s.from.nodes, 8))
	if s.from.nodes = s.from.nodes[16:]; s.err == nil && (first < 0 || count < 0 || first > values-count) {
		s.err = errOutside
	}
	if s.err != nil {
		return
	}
	if t.ID() == arrow.NULL {
		s.nodes = append(s.nodes, count, count)
		return
	}
	var valid []byte
	if buffer := s.nextBuffer(); nulls > 0 {
		if valid = s.bits(buffer, first, count); s.err != nil {
			return
		}
		nulls = count - int64(bitutil.CountSetBits(valid, 0, int(count)))
	}
	s.nodes = append(s.nodes, count, nulls)
	s.add(valid)
	switch t := t.(type) {
	case *arrow.BooleanType:
		s.add(s.bits(s.nextBuffer(), first, count))
	case arrow.FixedWidthDataType:
		width := int64(t.BitWidth() / 8)
		s.copy(s.nextBuffer(), first*width, count*width)
	case arrow.BinaryViewDataType:
		s.views(first, count, valid)
	case arrow.BinaryDataType:
		start, size := s.offsets(t, first, count)
		s.copy(s.nextBuffer(), start, size)
	case *arrow.FixedSizeListType:
		s.column(t.Elem(), first*int64(t.Len()), count*int64(t.Len()))
	case arrow.ListLikeType:
		start, size := s.offsets(t, first, count)
		s.column(t.Elem(), start, size)
	case *arrow.StructType:
		for _, field := range t.Fields() {
			s.column(field.Type, first, count)
		}
	}
}

func (s *slicer) nextBuffer() *io.SectionReader {
	buffer := s.from.buffers[0]
	s.from.buffers = s.from.buffers[1:]
	return buffer
}

func (s *slicer) read(dst []byte, buffer *io.SectionReader, offset, size int64) []byte {
	if s.err == nil && (offset < 0 || size < 0 || offset > buffer.Size()-size) {
		s.err = errOutside
	}
	if s.err != nil {
		return dst
	}
	dst, s.err = readClaimed(dst, io.NewSectionReader(buffer, offset, size), size)
	return dst
}

// place makes a buffer of the body's bytes from start on.
func (s *slicer) place(start int) {
	s.places = append(s.places, int64(start), int64(len(s.body)-start))
}

func (s *slicer) add(buffer []byte) {
	s.body = append(s.body, buffer...)
	s.place(len(s.body) - len(buffer))
}

func (s *slicer) copy(buffer *io.SectionReader, offset, size int64) {
	start := len(s.body)
	s.body = s.read(s.body, buffer, offset, size)
	s.place(start)
}

func (s *slicer) bits(buffer *io.SectionReader, first, count int64) []byte {
	stored := s.read(nil, buffer, first/8, (first+count+7)/8-first/8)
	if s.err != nil || count == 0 {
		return nil
	}
	shifted := make([]byte, (count+7)/8)
	bitutil.CopyBitmap(stored, int(first%8), int(count), shifted, 0)
	return shifted
}

// offsets adds the values' offsets, counted from the first, and returns what
// they cover.
func (s *slicer) offsets(t arrow.DataType, first, count int64) (start, size int64) {
	buffer, width := s.nextBuffer(), int64(offsetWidth(t))
	if count == 0 {
		s.add(make([]byte, width))
		return 0, 0
	}
	offsets := s.read(nil, buffer, first*width, (count+1)*width)
	if width == 8 {
		start, size = rebase(arrow.GetData[int64](offsets))
	} else {
		start, size = rebase(arrow.GetData[int32](offsets))
	}
	s.add(offsets)
	return start, size
}

func rebase[T int32 | int64](offsets []T) (start, size int64) {
	if len(offsets) == 0 {
		return 0, 0
	}
	base := offsets[0]
	for i := range offsets {
		offsets[i] -= base
	}
	return int64(base), int64(offsets[len(offsets)-1])
}

// views gathers the values that lie outside their views into one buffer. Those
// that follow one another are read together.
func (s *slicer) views(first, count int64, valid []byte) {
	const inline, viewSize = 12, 16
	views := s.read(nil, s.nextBuffer(), first*viewSize, count*viewSize)
	buffers := s.from.buffers[:word(s.from.viewCounts, 0)]
	s.from.buffers, s.from.viewCounts = s.from.buffers[len(buffers):], s.from.viewCounts[8:]
	s.add(views)
	viewsAt, textAt := len(s.body)-len(views), len(s.body)
	var run struct{ buffer, start, size int64 }
	flush := func() {
		if run.size > 0 {
			s.body = s.read(s.body, buffers[run.buffer], run.start, run.size)
		}
	}
	le, total := binary.LittleEndian, int64(0)
	for at := 0; at < len(views) && s.err == nil; at += viewSize {
		size, buffer, start := int64(le.Uint32(views[at:])), int64(le.Uint32(views[at+8:])), int64(le.Uint32(views[at+12:]))
		if size <= inline || valid != nil && bitutil.BitIsNotSet(valid, at/viewSize) {
			continue
		}
		if total+size > math.MaxInt32/2 {
			s.err = errors.New("a few rows hold over 1 GiB of text; write the file again in smaller batches")
		}
		if buffer != run.buffer || start != run.start+run.size {
			flush()
			run.buffer, run.start, run.size = buffer, start, 0
		}
		le.PutUint64(s.body[viewsAt+at+8:], uint64(total)<<32)
		run.size, total = run.size+size, total+size
	}
	flush()
	s.place(textAt)
	s.viewCounts = append(s.viewCounts, 1)
}

func (s *slicer) metadata(rows int64) []byte {
	b := flatbuffers.NewBuilder(0)
	vector := func(words []int64, perElement int) flatbuffers.UOffsetT {
		b.StartVector(8*perElement, len(words)/perElement, 8)
		for i := len(words) - 1; i >= 0; i-- {
			b.PrependInt64(words[i])
		}
		return b.EndVector(len(words) / perElement)
	}
	nodes, places, viewCounts := vector(s.nodes, 2), vector(s.places, 2), vector(s.viewCounts, 1)
	b.StartObject(int(recordsViewBuffers) + 1)
	b.PrependInt64Slot(int(recordsLength), rows, 0)
	b.PrependUOffsetTSlot(int(recordsNodes), nodes, 0)
	b.PrependUOffsetTSlot(int(recordsBuffers), places, 0)
	b.PrependUOffsetTSlot(int(recordsViewBuffers), viewCounts, 0)
	records := b.EndObject()
	b.StartObject(int(messageBodyLength) + 1)
	b.PrependInt16Slot(int(messageVersion), int16(ipc.MetadataV5), 0)
	b.PrependByteSlot(int(messageHeaderType), byte(ipc.MessageRecordBatch), 0)
	b.PrependUOffsetTSlot(int(messageHeader), records, 0)
	b.PrependInt64Slot(int(messageBodyLength), int64(len(s.body)), 0)
	b.Finish(b.EndObject())
	return b.FinishedBytes()
}
