package s3

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strings"

	"github.com/minio/minio-go/v7"

	"github.com/sudokuvet/sudokuvet/internal/storage"
)

func (s *store) Open(ctx context.Context, name string) (storage.File, error) {
	o, err := s.locate(name)
	if err != nil {
		return nil, err
	}
	info, err := o.stat(ctx)
	if err != nil {
		return nil, err
	}
	if info.Dir {
		return nil, o.fail(storage.ErrIsDir)
	}
	f := &file{object: o, info: info, ctx: ctx}
	f.reads, f.stopReads = context.WithCancel(ctx)
	f.sequential = cursor{file: f, end: info.Size}
	return f, nil
}

// file reads the version of an object that was there when it was opened.
type file struct {
	object
	info       storage.Info
	ctx, reads context.Context
	stopReads  context.CancelFunc
	sequential cursor
}

func (f *file) Info() storage.Info { return f.info }

// Close ends every request, even one that another goroutine is waiting on.
func (f *file) Close() error {
	f.stopReads()
	return nil
}

func (f *file) Read(p []byte) (int, error) { return f.sequential.Read(p) }

func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, f.fail(errors.New("negative offset"))
	}
	wanted := int(max(min(int64(len(p)), f.info.Size-offset), 0))
	n, err := io.ReadFull(&cursor{file: f, offset: offset, end: offset + int64(wanted)}, p[:wanted])
	if err == nil && n < len(p) {
		err = io.EOF
	}
	return n, err
}

func (f *file) Unchanged() error {
	now, err := f.head(f.ctx)
	if errors.Is(err, fs.ErrNotExist) || err == nil && now != f.info {
		return f.fail(storage.ErrChanged)
	}
	return err
}

// cursor reads a range of a file, and asks for the rest when a reply breaks off.
type cursor struct {
	file        *file
	offset, end int64
	body        io.ReadCloser // at offset, or nil
}

func (c *cursor) Read(p []byte) (n int, err error) {
	if c.offset == c.end {
		return 0, io.EOF
	}
	if p = p[:min(int64(len(p)), c.end-c.offset)]; len(p) == 0 {
		return 0, nil
	}
	err = c.file.do(c.file.reads, func(client *minio.Core) (err error) {
		if c.body == nil {
			if c.body, err = c.request(client); err != nil {
				return err
			}
		}
		n, err = c.body.Read(p)
		if c.offset += int64(n); err != nil || c.offset == c.end {
			c.body.Close()
			c.body = nil
		}
		if n > 0 {
			return nil
		}
		return err
	})
	return n, err
}

func (c *cursor) request(client *minio.Core) (io.ReadCloser, error) {
	f := c.file
	var options minio.GetObjectOptions
	options.Set("Range", fmt.Sprintf("bytes=%d-%d", c.offset, c.end-1))
	if f.info.Version != "" {
		options.Set("If-Match", `"`+f.info.Version+`"`)
	}
	body, found, header, err := client.GetObject(f.reads, f.bucket, f.key, options)
	switch minio.ToErrorResponse(err).StatusCode {
	case http.StatusPreconditionFailed, http.StatusNotFound, http.StatusRequestedRangeNotSatisfiable:
		return nil, errChanged
	}
	// Not every server, or cache before one, honours those two headers.
	switch {
	case err != nil:
		return nil, err
	case describe(f.name, found).Version != f.info.Version:
		err = errChanged
	case c.offset > 0 && !strings.HasPrefix(header.Get("Content-Range"), fmt.Sprintf("bytes %d-", c.offset)):
		err = &failure{text: fmt.Sprintf("%s ignores requests for a range of bytes; copy the file to a local path", f.endpoint)}
	default:
		return body, nil
	}
	body.Close()
	return nil, err
}
