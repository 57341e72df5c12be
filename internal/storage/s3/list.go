package s3

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"github.com/minio/minio-go/v7"

	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// pageSize is the most that S3 lists in one reply.
const pageSize = 1000

func (s *store) List(ctx context.Context, dir string) ([]storage.Info, error) {
	o, err := s.locate(dir)
	if err != nil {
		return nil, err
	}
	var files []storage.Info
	exists := o.key == ""
	err = o.scan(ctx, s.keysPerPage, func(found minio.ObjectInfo) bool {
		exists = true
		if !strings.HasSuffix(found.Key, "/") { // consoles mark a folder with such a key
			files = append(files, describe(storage.Join(dir, strings.TrimPrefix(found.Key, o.prefix())), found))
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	if !exists {
		return nil, o.fail(errNoObject)
	}
	slices.SortFunc(files, func(a, b storage.Info) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

// occupied reports whether any object lies below o.
func (o object) occupied(ctx context.Context) (occupied bool, err error) {
	err = o.scan(ctx, 1, func(minio.ObjectInfo) bool {
		occupied = true
		return false
	})
	return occupied, err
}

// scan visits the objects below o until visit returns false. After a failed
// page it goes on from the last key seen.
func (o object) scan(ctx context.Context, perPage int, visit func(minio.ObjectInfo) bool) error {
	options := minio.ListObjectsOptions{Prefix: o.prefix(), Recursive: true, MaxKeys: perPage, FetchOwner: new(false)}
	retry := retrier{object: o}
	return retry.do(ctx, func(client *minio.Core) error {
		for found := range client.ListObjectsIter(ctx, o.bucket, options) {
			if found.Err != nil || !visit(found) {
				return found.Err
			}
			options.StartAfter = found.Key
			retry.progress()
		}
		return ctx.Err() // cancelling ends the iteration as if it were complete
	})
}

// Sweep aborts the unfinished uploads below dir. Where the credentials may not
// list uploads, they are left to the bucket's lifecycle rules.
func (s *store) Sweep(ctx context.Context, dir string, ours func(rel string) bool) error {
	o, err := s.locate(dir)
	if err != nil {
		return err
	}
	below := func(key string) bool {
		rel, below := strings.CutPrefix(key, o.prefix())
		return below && ours(rel)
	}
	listed, err := o.abortUploads(ctx, o.prefix(), below)
	if err == nil && listed == 0 && o.prefix() != "" && !o.amazon {
		// MinIO takes a prefix for a whole key, but lists every upload given none.
		_, err = o.abortUploads(ctx, "", below)
	}
	return err
}

func (s *store) SweepFile(ctx context.Context, name string) error {
	o, err := s.locate(name)
	if err != nil {
		return err
	}
	_, err = o.abortUploads(ctx, o.key, func(key string) bool { return key == o.key })
	return err
}

// abortUploads lists the uploads with a prefix, and aborts the chosen ones.
func (o object) abortUploads(ctx context.Context, prefix string, chosen func(key string) bool) (listed int, err error) {
	for page := (minio.ListMultipartUploadsResult{IsTruncated: true}); page.IsTruncated; {
		key, id := page.NextKeyMarker, page.NextUploadIDMarker
		err := o.do(ctx, func(client *minio.Core) (err error) {
			page, err = client.ListMultipartUploads(ctx, o.bucket, prefix, key, id, "", pageSize)
			return err
		})
		if errors.Is(err, fs.ErrPermission) || refusedWith(err, http.StatusNotImplemented) {
			break
		} else if err != nil {
			return listed, err
		}
		listed += len(page.Uploads)
		for _, upload := range page.Uploads {
			if !chosen(upload.Key) {
				continue
			}
			if err := o.abortUpload(ctx, upload.Key, upload.UploadID); err != nil {
				return listed, err
			}
		}
	}
	return listed, nil
}

func (o object) abortUpload(ctx context.Context, key, id string) error {
	err := o.do(ctx, func(client *minio.Core) error { return client.AbortMultipartUpload(ctx, o.bucket, key, id) })
	if refusedWith(err, http.StatusNotFound) || hasCode(err, minio.NoSuchUpload) {
		return nil
	}
	return err
}
