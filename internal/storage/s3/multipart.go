package s3

import (
	"context"
	"crypto/md5"
	"encoding/base64"
	"errors"
	"fmt"
	"hash"
	"time"

	"github.com/minio/minio-go/v7"
	"golang.org/x/sync/errgroup"
)

// grace is how long a cancelled run may spend on leaving no upload behind.
const grace = 5 * time.Second

// multipart is an upload in parts, of which one at a time is on its way.
type multipart struct {
	object
	id      string
	started int // how many parts have been handed to send

	// These belong to the sender until wait returns.
	sender  errgroup.Group
	sending *part
	sent    []minio.CompletePart
	digests hash.Hash // of the parts' digests
}

func (o object) startMultipart(ctx context.Context) (*multipart, error) {
	if err := ctx.Err(); err != nil {
		return nil, o.fail(err)
	}
	// Cancelled halfway, the request would leave an upload whose id nobody knows.
	patient, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })()

	m := &multipart{object: o, sending: &part{}, digests: md5.New()}
	err := o.do(patient, func(client *minio.Core) (err error) {
		m.id, err = client.NewMultipartUpload(patient, o.bucket, o.key, minio.PutObjectOptions{})
		return err
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// count is the number of parts so far, and 0 for a nil multipart.
func (m *multipart) count() int {
	if m == nil {
		return 0
	}
	return m.started
}

// send starts sending a part, and returns the one to fill meanwhile.
func (m *multipart) send(ctx context.Context, full *part) (*part, error) {
	if err := m.wait(); err != nil {
		return full, err
	}
	if m.started == mostParts {
		return full, m.fail(errors.New("too large for one S3 object; write a directory of files"))
	}
	empty := m.sending
	empty.reset()
	m.sending = full
	m.started++
	m.sender.Go(func() error { return m.putPart(ctx) })
	return empty, nil
}

func (m *multipart) wait() error { return m.sender.Wait() }

func (m *multipart) putPart(ctx context.Context) error {
	digest, err := m.sending.digest()
	if err != nil {
		return m.fail(err)
	}
	m.digests.Write(digest)
	number := len(m.sent) + 1
	options := minio.PutObjectPartOptions{Md5Base64: base64.StdEncoding.EncodeToString(digest), DisableContentSha256: true}
	return m.do(ctx, func(client *minio.Core) error {
		stored, err := client.PutObjectPart(ctx, m.bucket, m.key, m.id, number, m.sending.reader(), m.sending.size, options)
		if err == nil {
			m.sent = append(m.sent, minio.CompletePart{PartNumber: number, ETag: stored.ETag})
		}
		return err
	})
}

func (m *multipart) complete(ctx context.Context) (published minio.UploadInfo, err error) {
	err = m.do(ctx, func(client *minio.Core) (err error) {
		published, err = client.CompleteMultipartUpload(ctx, m.bucket, m.key, m.id, m.sent, minio.PutObjectOptions{})
		return err
	})
	if hasCode(err, minio.NoSuchUpload) {
		// An earlier try may have succeeded and lost its reply. The ETag tells.
		expected := fmt.Sprintf("%x-%d", m.digests.Sum(nil), len(m.sent))
		if now, err := m.head(ctx); err == nil && now.Version == expected {
			return minio.UploadInfo{ETag: expected}, nil
		}
	}
	return published, err
}

func (m *multipart) abort(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	_ = m.abortUpload(ctx, m.key, m.id) // what stays is for the next run's Sweep
}
