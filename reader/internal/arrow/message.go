package arrow

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/arrow/memory"
)

const (
	// FileMagic starts and ends an IPC file.
	FileMagic = "ARROW1"
	// StreamMagic starts each message of an IPC stream.
	StreamMagic = "\xff\xff\xff\xff"

	longestMetadata = 64 << 20
)

var (
	errCutShort = errors.New("the Arrow data is cut short; copy or download it again")
	errOutside  = damaged("a column lies outside its batch")
	errNegative = damaged("a length is negative")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("the Arrow data is damaged: "+format, args...)
}

// framing finds the messages in a stream or a file.
type framing interface {
	// next returns a message's metadata, and a reader that its body starts.
	next() (metadata []byte, body io.Reader, err error)
	// locate passes over that body and says where it lies, or returns nil if
	// it can only be read in order.
	locate(body io.Reader, size int64) *io.SectionReader
	// progress is how many bytes are behind.
	progress() int64
}

// messages is an ipc.MessageReader that vets each message, as the library
// allocates whatever a message claims to need.
type messages struct {
	framing
	body  []byte // reused, as the library copies out of it
	codec codec  // of the latest record batch
	err   error  // kept because the library rewords it

	needs           needs
	allowance       allowance
	dictionaryBytes uint64 // of all so far, which the library may join into one

	// A record batch of over twice sliceSize bytes is read in slices, if there
	// is a schema here to slice it by.
	schema    *arrow.Schema
	sliceSize int64
	large     *large
	scratch   scratch
}

func (m *messages) Retain()  {}
func (m *messages) Release() {}

func (m *messages) Message() (*ipc.Message, error) {
	metadata, err := m.read()
	if err != nil {
		if !errors.Is(err, io.EOF) {
			m.err = err
		}
		return nil, err
	}
	return ipc.NewMessage(memory.NewBufferBytes(metadata), memory.NewBufferBytes(m.body)), nil
}

func (m *messages) read() ([]byte, error) {
	if m.large != nil && m.large.next < m.large.rows {
		return m.slice()
	}
	m.large, m.scratch.used = nil, 0
	metadata, body, err := m.next()
	if err != nil {
		return nil, err
	}
	message := rootOf(metadata)
	header, _ := message.table(messageHeader)
	kind, size := ipc.MessageType(message.byte(messageHeaderType)), message.int64(messageBodyLength)
	if kind == ipc.MessageRecordBatch {
		if err := m.needs.records.check(header); err != nil {
			return nil, err
		}
	}
	if kind == ipc.MessageRecordBatch && m.isLarge(size) {
		place := m.locate(body, size)
		if place == nil {
			place, err = m.scratch.keep(body, size)
		}
		if err != nil {
			return nil, err
		}
		return m.beginLarge(header, place, size)
	}
	if m.body, err = readClaimed(m.body[:0], body, size); err != nil {
		return nil, err
	}
	var expanded uint64
	switch kind {
	case ipc.MessageSchema:
		if err = vetSchema(header); err == nil {
			m.needs = needsOf(header)
		}
	case ipc.MessageDictionaryBatch:
		records, _ := header.table(dictionaryData)
		if err = m.needs.dictionaries[header.int64(dictionaryID)].check(records); err == nil {
			_, expanded, err = vetRecords(records, m.body)
			m.dictionaryBytes += expanded
		}
	case ipc.MessageRecordBatch:
		if m.codec, expanded, err = vetRecords(header, m.body); err == nil && m.isLarge(int64(expanded)) {
			return m.beginLarge(header, io.NewSectionReader(bytes.NewReader(bytes.Clone(m.body)), 0, size), size)
		}
	default:
		err = damaged("a message is of the unknown kind %d", kind)
	}
	m.allow(expanded)
	return metadata, err
}

// allow gives the library the memory to load a batch of that size.
func (m *messages) allow(size uint64) { m.allowance.left = int64(size + 4*m.dictionaryBytes + 1<<20) }

func (m *messages) isLarge(size int64) bool { return m.schema != nil && size > 2*m.sliceSize }

func (m *messages) beginLarge(records table, body *io.SectionReader, size int64) (_ []byte, err error) {
	if body.Size() < size {
		return nil, errCutShort
	}
	if m.large, m.codec, err = newLarge(records, body, &m.scratch, m.sliceSize); err != nil {
		return nil, err
	}
	return m.slice()
}

func (m *messages) slice() (metadata []byte, err error) {
	metadata, m.body, err = m.large.slice(m.schema, m.body)
	m.allow(uint64(len(m.body)))
	return metadata, err
}

// position is about how many bytes are behind.
func (m *messages) position() int64 {
	if l := m.large; l != nil && l.rows > 0 {
		return m.progress() - int64(float64(l.stored)*float64(l.rows-l.next)/float64(l.rows))
	}
	return m.progress()
}

// readClaimed appends n bytes. Memory follows the bytes that arrive, or that
// are known to be there, never the claim.
func readClaimed(dst []byte, r io.Reader, n int64) ([]byte, error) {
	if n < 0 {
		return nil, errNegative
	}
	if section, ok := r.(*io.SectionReader); ok {
		if n > section.Size() {
			return nil, damaged("a message is longer than its place in the file")
		}
		dst = slices.Grow(dst, int(n))
	}
	for n > 0 {
		if len(dst) == cap(dst) {
			dst = slices.Grow(dst, int(min(n, int64(max(len(dst), 1<<16)))))
		}
		got, err := r.Read(dst[len(dst):][:min(n, int64(cap(dst)-len(dst)))])
		dst, n = dst[:len(dst)+got], n-int64(got)
		if n > 0 && errors.Is(err, io.EOF) {
			return nil, errCutShort
		} else if n > 0 && err != nil {
			return nil, err
		}
	}
	return dst, nil
}

// readMetadata reads a length and that much metadata, which is empty at the
// end of a stream.
func readMetadata(r io.Reader) ([]byte, error) {
	word, err := readClaimed(nil, r, 4)
	if string(word) == StreamMagic { // absent before Arrow 0.15
		word, err = readClaimed(nil, r, 4)
	}
	if err != nil {
		return nil, err
	}
	length := binary.LittleEndian.Uint32(word)
	if length > longestMetadata {
		return nil, damaged("a header claims %d bytes", length)
	}
	return readClaimed(nil, r, int64(length))
}
