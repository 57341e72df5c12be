package s3

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/storage/storagetest"
)

// rig is a store that reaches a MinIO through a proxy, and retries at once.
type rig struct {
	*testing.T
	*store
	server *storagetest.MinIO
	proxy  *storagetest.Proxy
}

func impatient(options Options) *store {
	s := New(options).(*store)
	s.pause = time.Millisecond
	return s
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestFaults(t *testing.T) {
	server := storagetest.StartMinIO(t)
	for name, test := range map[string]func(rig){
		"reads resume": readsResume, "reads keep their version": readsKeepTheirVersion, "stalls": stalls,
		"busy for ever": busyForEver, "pages": pages, "uploads retry": uploadsRetry,
		"failed uploads abort": failedUploadsAbort, "large parts": largeParts, "small uploads": smallUploads,
	} {
		t.Run(name, func(t *testing.T) {
			proxy := storagetest.StartProxy(t, server)
			storagetest.Setenv(t, proxy.Env()...)
			test(rig{t, impatient(Options{}), server, proxy})
		})
	}
}

func (r rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) openWith(data []byte) storage.File {
	r.server.Put(r, r.server.Bucket, "in", string(data))
	file, err := r.Open(r.Context(), r.server.URL("in"))
	r.ok(err)
	r.Cleanup(func() { file.Close() })
	return file
}

func (r rig) holds(key string, want []byte) {
	r.Helper()
	if got, err := storage.ReadFile(r.Context(), r.store, r.server.URL(key)); err != nil || !bytes.Equal(got, want) {
		r.Errorf("%s holds %d bytes that are not the %d written (%v)", key, len(got), len(want), err)
	}
}

func readsResume(r rig) {
	data := noise(1 << 16)
	file := r.openWith(data)
	r.proxy.Inject(storagetest.Busy, 2, nil)
	r.proxy.Inject(storagetest.CutBody, retryBudget+2, nil) // progress renews the budget
	if got, err := io.ReadAll(file); err != nil || !bytes.Equal(got, data) {
		r.Errorf("read %d bytes: %v", len(got), err)
	}

	r.proxy.Reset()
	r.proxy.Inject(storagetest.CutBody, 1, nil)
	got := make([]byte, 1000)
	if _, err := file.ReadAt(got, 5000); err != nil || !bytes.Equal(got, data[5000:6000]) {
		r.Errorf("ReadAt gave other bytes: %v", err)
	}
	if log := r.proxy.Requests(nil); len(log) != 2 || log[0].Range != "bytes=5000-5999" || log[1].Range != "bytes=5500-5999" {
		r.Errorf("ReadAt asked for %v", log)
	}
}

func readsKeepTheirVersion(r rig) {
	file := r.openWith(noise(1000))
	r.proxy.Inject(storagetest.CutBody, 1, nil)
	_, err := file.Read(make([]byte, 1))
	r.ok(err)
	r.server.Put(r, r.server.Bucket, "in", string(make([]byte, 1000)))
	if _, err := io.ReadAll(file); !errors.Is(err, storage.ErrChanged) {
		r.Errorf("Read went on in another version: %v", err)
	}
	if _, err := file.ReadAt(make([]byte, 1), 0); !errors.Is(err, storage.ErrChanged) {
		r.Errorf("ReadAt read another version: %v", err)
	}
}

func stalls(r rig) {
	r.store = impatient(Options{StallTimeout: 400 * time.Millisecond})
	data := noise(1000)
	file := r.openWith(data)
	r.proxy.Inject(storagetest.StallBody, 1, nil)
	r.proxy.Inject(storagetest.Stall, 1, nil)
	if got, err := io.ReadAll(file); err != nil || !bytes.Equal(got, data) {
		r.Errorf("read %d bytes: %v", len(got), err)
	}

	ctx, cancel := context.WithCancel(r.Context())
	r.proxy.Inject(storagetest.Stall, 1, func(storagetest.Request) bool { cancel(); return true })
	if _, err := r.Stat(ctx, r.server.URL("in")); !errors.Is(err, context.Canceled) || storage.Transient(err) {
		r.Errorf("cancelling a stalled request gave %v", err)
	}
}

func busyForEver(r rig) {
	r.proxy.Inject(storagetest.Busy, -1, nil)
	_, err := r.Stat(r.Context(), r.server.URL("in"))
	if tries := len(r.proxy.Requests(nil)); !storage.Transient(err) || tries != retryBudget {
		r.Errorf("after %d tries: %v", tries, err)
	}
}

func pages(r rig) {
	r.keysPerPage = 2
	var want, got []string
	for i := range 7 {
		key := fmt.Sprintf("pages/%d", i)
		r.server.Put(r, r.server.Bucket, key, "x")
		want = append(want, r.server.URL(key))
	}
	r.server.Put(r, r.server.Bucket, "pages/folder/", "")
	later := func(request storagetest.Request) bool { return request.Query.Has("continuation-token") }
	r.proxy.Inject(storagetest.Busy, 1, later)
	r.proxy.Inject(storagetest.CutBody, 1, later)
	files, err := r.List(r.Context(), r.server.URL("pages"))
	for _, file := range files {
		got = append(got, file.Name)
	}
	if err != nil || !slices.Equal(got, want) || len(r.proxy.Requests(later)) < 3 {
		r.Errorf("listed %q, %v", got, err)
	}
}

func uploadsRetry(r rig) {
	r.proxy.Inject(storagetest.Busy, 2, storagetest.Request.IsPart)
	r.proxy.Inject(storagetest.LoseReply, 1, storagetest.Request.IsPart)
	r.proxy.Inject(storagetest.LoseReply, 1, func(request storagetest.Request) bool {
		return request.Method == http.MethodPost && request.Query.Has("uploadId")
	})
	data := noise(smallestPart + 1)
	r.ok(storage.WriteFile(r.Context(), r.store, r.server.URL("retried"), data))
	r.holds("retried", data)
}

func failedUploadsAbort(r rig) {
	r.server.Put(r, r.server.Bucket, "failed", "older")
	r.proxy.Inject(storagetest.Busy, -1, func(request storagetest.Request) bool { return request.Query.Get("partNumber") == "2" })
	if err := storage.WriteFile(r.Context(), r.store, r.server.URL("failed"), noise(smallestPart+1)); !storage.Transient(err) {
		r.Errorf("the upload gave %v", err)
	}
	r.holds("failed", []byte("older"))
	if left := r.server.UnfinishedUploads(r, r.server.Bucket); len(left) > 0 {
		r.Errorf("uploads of %q are left", left)
	}
}

func largeParts(r rig) {
	created, err := r.Create(r.Context(), r.server.URL("large"))
	r.ok(err)
	defer created.Abort()
	created.(*upload).partSize = func(earlier int) int64 { return smallestPart + 90_000 - 1000*int64(earlier) }
	data := noise(3*smallestPart + 200_000)
	for piece := range slices.Chunk(data, 33_333) {
		_, err := created.Write(piece)
		r.ok(err)
	}
	_, err = created.Commit()
	r.ok(err)
	r.holds("large", data)
}

func smallUploads(r rig) {
	r.proxy.Inject(storagetest.Busy, 1, func(request storagetest.Request) bool { return request.Method == http.MethodPut })
	r.ok(storage.WriteFile(r.Context(), r.store, r.server.URL("small"), []byte("one")))
	r.holds("small", []byte("one"))
	r.proxy.Reset()
	r.ok(storage.WriteFile(r.Context(), r.store, r.server.URL("small"), []byte("two")))
	if log := r.proxy.Requests(nil); len(log) != 1 {
		r.Errorf("a small object took the requests %v", log)
	}
}

func TestPartsHoldTheLargestObject(t *testing.T) {
	var total int64
	for earlier := range mostParts {
		size := partSize(earlier)
		if size < smallestPart || size > largestPart {
			t.Fatalf("part %d has %d bytes", earlier+1, size)
		}
		total += size
	}
	if total < 5<<40 {
		t.Errorf("the parts hold only %d bytes", total)
	}
}
