package parquetio

import (
	"errors"
	"fmt"
	"sync"
)

// stream finds one column's pages, from row group to row group. But for
// recycle, its methods are called by one goroutine at a time.
type stream struct {
	file    *File
	scanner *Scanner
	column  *Column
	index   int // of the column in the file

	// Where the next header is.
	group      int
	offset     int64
	entries    int64 // that the group's chunk has yet to give
	dictionary *storedPage
	window     window
	err        error // that ended the search, and is reported once the queue is empty

	queue  []*storedPage // found, and not yet used up
	weight int           // of the queue
	row    int           // the first of queue[0] not yet given out

	mu   sync.Mutex
	free [2][]*storedPage // data pages and dictionaries, which differ in size
}

var (
	errTooFewRows  = errors.New("it has fewer rows than the footer says")
	errTooManyRows = errors.New("it has more rows than the footer says")
)

func (s *stream) locate(group int, offset int64, err error) error {
	if errors.As(err, new(readError)) {
		return err
	}
	return fmt.Errorf("the Parquet page at byte %d (column %q, row group %d) is damaged: %w", offset, s.column.Name, group+1, err)
}

func (s *stream) damaged(group int, err error) error {
	return fmt.Errorf("column %q is damaged in Parquet row group %d: %w", s.column.Name, group+1, err)
}

func (s *stream) freeList(h *header) *[]*storedPage {
	if h.kind == dictionaryPage {
		return &s.free[1]
	}
	return &s.free[0]
}

func (s *stream) recycle(p *storedPage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	free := s.freeList(&p.header)
	*free = append(*free, p)
}

func (s *stream) newPage(h *header) *storedPage {
	s.mu.Lock()
	defer s.mu.Unlock()
	var p *storedPage
	if free := s.freeList(h); len(*free) > 0 {
		p, *free = (*free)[len(*free)-1], (*free)[:len(*free)-1]
	} else {
		p = &storedPage{stream: s}
	}
	p.reset(s.column)
	p.header, p.group, p.offset, p.loaded, p.err = *h, s.group, s.offset, make(chan struct{}), nil
	p.claimed.Store(false)
	return p.hold()
}

// find queues the next data page, and reports whether there is one.
func (s *stream) find() bool {
	for s.err == nil {
		if s.entries == 0 && !s.nextGroup() {
			return false
		}
		p, err := s.readPage()
		switch {
		case err != nil:
			s.err = err
		case p.header.kind == dictionaryPage:
			s.dictionary = p
		case p.header.entries == 0:
			p.release()
		default:
			s.entries -= int64(p.header.entries)
			s.queue, s.weight = append(s.queue, p), s.weight+p.weight()
			s.scanner.offer(p)
			return true
		}
	}
	return false
}

func (s *stream) nextGroup() bool {
	if s.dictionary != nil {
		s.dictionary.release()
		s.dictionary = nil
	}
	if s.group+1 == len(s.file.groups) {
		return false
	}
	s.group++
	c := &s.file.groups[s.group].chunks[s.index]
	s.offset, s.entries = c.start, c.entries
	return true
}

func (s *stream) readPage() (*storedPage, error) {
	c := &s.file.groups[s.group].chunks[s.index]
	if s.offset == c.end {
		return nil, s.damaged(s.group, errTooFewRows)
	}
	h, err := s.readHeader(c.end)
	switch {
	case err != nil:
	case int64(h.length+h.stored) > c.end-s.offset:
		err = errors.New("it runs past the end of its column")
	case h.kind == dictionaryPage && s.offset != c.start:
		err = errors.New("it is a dictionary, but is not the column's first page")
	case h.kind != dictionaryPage && int64(h.entries) > s.entries:
		err = errors.New("it has more values than the footer says")
	case h.kind != dictionaryPage && h.encoding.indexed() && s.dictionary == nil:
		err = errors.New("its dictionary is missing")
	}
	if err != nil {
		return nil, s.locate(s.group, s.offset, err)
	}
	p := s.newPage(&h)
	p.codec = c.codec
	if h.kind != dictionaryPage && h.encoding.indexed() {
		p.lookup = s.dictionary.hold()
	}
	body := s.offset + int64(h.length)
	if s.offset = body + int64(h.stored); s.file.remote {
		stored, err := s.fetch(body, h.stored, c.end)
		if err != nil {
			return nil, err
		}
		p.window = stored[:h.stored]
	}
	return p, nil
}

func (s *stream) readHeader(end int64) (header, error) {
	for want := 256; ; want *= 16 {
		data, err := s.fetch(s.offset, int(min(int64(want), end-s.offset)), end)
		if err != nil {
			return header{}, readError{err}
		}
		h, err := parseHeader(data)
		if err == nil {
			return h, nil
		}
		if !errors.Is(err, errShortThrift) || int64(want) >= min(end-s.offset, largestHeader) {
			return h, fmt.Errorf("its header cannot be read: %w", err)
		}
	}
}

// head returns the page that holds the next row of the group, or nil if the
// group has no more.
func (s *stream) head(group int) (*storedPage, error) {
	if len(s.queue) == 0 {
		if s.entries == 0 && s.group >= group || s.group > group {
			return nil, nil
		}
		if !s.find() {
			return nil, s.err
		}
	}
	p := s.queue[0]
	if p.group != group {
		return nil, nil
	}
	if s.column.Depth > 0 { // only its levels tell how many rows it has
		return p, s.scanner.await(p)
	}
	return p, nil
}

// pop passes the queue's hold on its first page to the caller.
func (s *stream) pop() {
	s.weight -= s.queue[0].weight()
	s.queue, s.row = append(s.queue[:0], s.queue[1:]...), 0
}

// take appends the segments that hold the group's next n rows.
func (s *stream) take(segments []segment, group, n int) ([]segment, error) {
	for n > 0 {
		p, err := s.head(group)
		if err != nil {
			return segments, err
		}
		if p == nil {
			return segments, s.damaged(group, errTooFewRows)
		}
		rows := p.header.entries
		if s.column.Depth > 0 {
			if rows = p.rows(); s.row == 0 && p.rep[0] != 0 {
				return segments, s.locate(group, p.offset, errRuns)
			}
		}
		taken := segment{stored: p.hold(), page: &p.page, from: s.row, to: min(rows, s.row+n)}
		segments, s.row, n = append(segments, taken), taken.to, n-(taken.to-taken.from)
		if s.row < rows {
			break
		}
		s.pop()
		p.release()
		if s.column.Depth > 0 {
			if segments, err = s.stitch(segments, group); err != nil {
				return segments, err
			}
		}
	}
	return segments, nil
}

// stitch gives the last row a page of its own if it goes on in the next pages,
// so that no one else need know that a row can.
func (s *stream) stitch(segments []segment, group int) ([]segment, error) {
	last := &segments[len(segments)-1]
	var whole *page
	for {
		next, err := s.head(group)
		if err != nil {
			return segments, err
		}
		if next == nil || s.row > 0 || next.rep[0] == 0 {
			break
		}
		if whole == nil {
			whole = &page{column: s.column}
			last.to--
			whole.addRow(last.page, last.to)
		}
		if whole.addRow(&next.page, 0); whole.entries > mostPageValues || len(whole.data) > largestPage {
			return segments, s.damaged(group, errors.New("one row is too large to hold"))
		}
		if s.row = 1; next.rows() == 1 {
			s.pop()
			next.release()
		}
	}
	if whole == nil {
		return segments, nil
	}
	return append(segments, segment{page: whole, to: 1}), whole.finish()
}
