package arrow

import (
	"bufio"
	"errors"
	"io"
)

// stream is the framing of the IPC stream format.
type stream struct {
	r    *bufio.Reader
	read int64
	at   io.ReaderAt // nil unless it is cheap to seek
	size int64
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

func (s *stream) locate(_ io.Reader, size int64) *io.SectionReader {
	if s.at == nil {
		return nil
	}
	body := io.NewSectionReader(s.at, s.read, min(size, s.size-s.read))
	s.read += body.Size()
	s.r.Reset(io.NewSectionReader(s.at, s.read, s.size-s.read))
	return body
}
