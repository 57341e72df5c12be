// Package s3 is the storage.Store of s3://bucket/key names. It takes its
// endpoint, region and credentials from the standard AWS variables and files.
package s3

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/s3utils"

	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// Options holds what the AWS variables and files do not say.
type Options struct {
	// InstanceRole allows asking the machine, container or pod for its role's
	// credentials when no others are set.
	InstanceRole bool

	// StallTimeout is how long a request may move no byte before it is made
	// again. The default is 10 seconds; a write gets three times as long.
	StallTimeout time.Duration
}

// New returns a store that reads no settings and sends nothing until it is used.
func New(options Options) storage.Store {
	options.StallTimeout = cmp.Or(options.StallTimeout, 10*time.Second)
	return &store{
		session:     sync.OnceValues(func() (*session, error) { return newSession(options) }),
		pause:       100 * time.Millisecond,
		keysPerPage: pageSize,
	}
}

type store struct {
	session     func() (*session, error)
	pause       time.Duration // before the first retry
	keysPerPage int
}

// object is a parsed name, and the means to reach it.
type object struct {
	*session
	name, bucket, key string
	pause             time.Duration
}

func (s *store) locate(name string) (object, error) {
	bucket, key, _ := strings.Cut(strings.TrimPrefix(name, storage.S3Scheme), "/")
	if err := cmp.Or(s3utils.CheckValidBucketName(bucket), s3utils.CheckValidObjectNamePrefix(key)); err != nil {
		return object{}, fmt.Errorf("%s: %w; write it as s3://bucket/key", name, err)
	}
	session, err := s.session()
	if err != nil {
		return object{}, fmt.Errorf("%s: %w", name, err)
	}
	return object{session, name, bucket, key, s.pause}, nil
}

// prefix starts the keys below the object, taken as a directory.
func (o object) prefix() string {
	if o.namesDir() {
		return o.key
	}
	return o.key + "/"
}

func (o object) namesDir() bool { return o.key == "" || strings.HasSuffix(o.key, "/") }

func (o object) fail(cause error) error { return fmt.Errorf("%s: %w", o.name, cause) }

func (s *store) Stat(ctx context.Context, name string) (storage.Info, error) {
	o, err := s.locate(name)
	if err != nil {
		return storage.Info{}, err
	}
	return o.stat(ctx)
}

func (o object) stat(ctx context.Context) (storage.Info, error) {
	var headErr error
	if !o.namesDir() {
		var info storage.Info
		if info, headErr = o.head(ctx); !refusedWith(headErr, http.StatusNotFound, http.StatusForbidden, http.StatusBadRequest) {
			return info, headErr
		}
	}
	// The reply to a HEAD has no body to give a cause in, but a listing's has.
	occupied, err := o.occupied(ctx)
	switch {
	case errors.Is(err, fs.ErrPermission) && errors.Is(headErr, fs.ErrNotExist):
		return storage.Info{}, headErr
	case err != nil:
		return storage.Info{}, err
	case occupied || o.key == "":
		return storage.Info{Name: o.name, Dir: true}, nil
	default:
		return storage.Info{}, cmp.Or(headErr, o.fail(errNoObject))
	}
}

func (o object) head(ctx context.Context) (info storage.Info, err error) {
	err = o.do(ctx, func(client *minio.Core) error {
		found, err := client.StatObject(ctx, o.bucket, o.key, minio.StatObjectOptions{})
		info = describe(o.name, found)
		return err
	})
	return info, err
}

func describe(name string, found minio.ObjectInfo) storage.Info {
	return storage.Info{Name: name, Size: found.Size, Version: strings.Trim(found.ETag, `"`)}
}

func (s *store) Remove(ctx context.Context, name string) error {
	o, err := s.locate(name)
	if err != nil {
		return err
	}
	if o.namesDir() {
		return o.fail(storage.ErrIsDir)
	}
	err = o.do(ctx, func(client *minio.Core) error {
		return client.RemoveObject(ctx, o.bucket, o.key, minio.RemoveObjectOptions{})
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
