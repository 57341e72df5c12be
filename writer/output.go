package writer

import "io"

// largeWrite is the least that is worth a call to the system.
const largeWrite = 64 << 10

// output gathers small writes and passes large ones on uncopied. Unlike a
// bufio.Writer it takes only the memory that a small file needs. After an
// error it writes no more, and returns that error every time.
type output struct {
	w       io.Writer
	pending []byte
	err     error
}

func (o *output) Write(p []byte) (int, error) {
	if len(p) >= largeWrite {
		o.send(o.pending)
		o.send(p)
	} else if o.pending = append(o.pending, p...); len(o.pending) >= 2*largeWrite {
		o.send(o.pending)
	}
	if o.err != nil {
		return 0, o.err
	}
	return len(p), nil
}

func (o *output) flush() error {
	o.send(o.pending)
	return o.err
}

func (o *output) send(p []byte) {
	o.pending = o.pending[:0]
	if o.err != nil || len(p) == 0 {
		return
	}
	var n int
	if n, o.err = o.w.Write(p); o.err == nil && n < len(p) {
		o.err = io.ErrShortWrite
	}
}
