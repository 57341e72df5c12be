package storage

import "os"

// stream is an Upload to a pipe, a device or an open descriptor, where what is
// written cannot be taken back.
type stream struct {
	name  string
	file  *os.File
	owned bool // whether file is still ours to close
	err   error
}

func openInPlace(name, target string) (Upload, error) {
	// Opening these again would give them a second offset, and fails on a socket.
	switch target {
	case "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1":
		return &stream{name: name, file: os.Stdout}, nil
	case "/dev/stderr", "/dev/fd/2", "/proc/self/fd/2":
		return &stream{name: name, file: os.Stderr}, nil
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, named(name, err)
	}
	return &stream{name: name, file: file, owned: true}, nil
}

func (s *stream) Write(p []byte) (int, error) {
	if s.err != nil {
		return 0, s.err
	}
	n, err := s.file.Write(p)
	s.err = named(s.name, err)
	return n, s.err
}

func (s *stream) Finish() error {
	if s.owned {
		s.owned = false
		if err := s.file.Close(); s.err == nil {
			s.err = named(s.name, err)
		}
	}
	return s.err
}

func (s *stream) Commit() (Info, error) { return Info{Name: s.name, Size: -1}, s.Finish() }
func (s *stream) Abort()                { _ = s.Finish() }
