package arrow

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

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

var errCutShort = errors.New("the Arrow data is cut short; copy or download it again")

func damaged(format string, args ...any) error {
	return fmt.Errorf("the Arrow data is damaged: "+format, args...)
}

// framing finds the messages in a stream or a file.
type framing interface {
	// next returns a message's metadata, and a reader that its body starts.
	next() (metadata []byte, body io.Reader, err error)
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
	metadata, body, err := m.next()
	if err != nil {
		return nil, err
	}
	message := rootOf(metadata)
	if m.body, err = readClaimed(m.body[:0], body, message.int64(messageBodyLength)); err != nil {
		return nil, err
	}
	header, _ := message.table(messageHeader)
	switch kind := ipc.MessageType(message.byte(messageHeaderType)); kind {
	case ipc.MessageSchema:
		err = vetSchema(header)
	case ipc.MessageDictionaryBatch:
		records, _ := header.table(dictionaryData)
		_, err = vetRecords(records, m.body)
	case ipc.MessageRecordBatch:
		m.codec, err = vetRecords(header, m.body)
	default:
		err = damaged("a message is of the unknown kind %d", kind)
	}
	return metadata, err
}

// readClaimed appends n bytes. Memory follows the bytes that arrive, or that
// are known to be there, never the claim.
func readClaimed(dst []byte, r io.Reader, n int64) ([]byte, error) {
	if n < 0 {
		return nil, damaged("a length is negative")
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

// stream is the framing of the IPC stream format.
type stream struct {
	r    *bufio.Reader
	read int64
}

func (s *stream) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	s.read += int64(n)
	return n, err
}

func (s *stream) progress() int64 { return s.read }

// next insists on the end marker. The format lets a writer leave it out, but
// nothing else tells a whole stream from one cut between batches.
func (s *stream) next() ([]byte, io.Reader, error) {
	metadata, err := readMetadata(s)
	if err != nil || len(metadata) > 0 {
		return metadata, s, err
	}
	if _, err = s.r.ReadByte(); err == nil {
		err = errors.New("there is more data after the end of the Arrow stream; keep each stream in a file of its own")
	}
	return nil, nil, err
}
