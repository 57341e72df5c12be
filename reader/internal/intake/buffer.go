package intake

import (
	"io"
	"sync"
)

const blockSize = 64 << 10

type block [blockSize]byte

var blocks = sync.Pool{New: func() any { return new(block) }}

// buffer is a reader with a look ahead of any length. Once that is used up,
// reads go straight through.
type buffer struct {
	r     io.Reader
	block *block // the memory of ahead, unless it has outgrown it
	ahead []byte
	err   error // what follows ahead
}

// leastRead keeps the look at a large file's start short.
const leastRead = 16 << 10

func (b *buffer) peek(n int) ([]byte, error) {
	if b.block == nil {
		b.block = blocks.Get().(*block)
		b.ahead = b.block[:0]
	}
	for len(b.ahead) < n && b.err == nil {
		have := len(b.ahead)
		want := max(n, have+leastRead)
		if cap(b.ahead) < want {
			b.ahead = append(make([]byte, 0, max(want, 2*have)), b.ahead...)
		}
		var read int
		read, b.err = b.r.Read(b.ahead[have:want])
		b.ahead = b.ahead[:have+read]
	}
	if len(b.ahead) < n && b.err != io.EOF { //nolint:errorlint // only the bare EOF is a clean end
		return nil, b.err
	}
	return b.ahead, nil
}

func (b *buffer) Read(p []byte) (n int, err error) {
	if len(b.ahead) > 0 {
		n = copy(p, b.ahead)
		b.ahead = b.ahead[n:]
		return n, nil
	}
	b.ahead = nil
	if b.err == nil {
		n, b.err = b.r.Read(p)
	}
	return n, b.err
}

func (b *buffer) release() {
	if b.block != nil {
		blocks.Put(b.block)
	}
	*b = buffer{err: io.ErrClosedPipe}
}
