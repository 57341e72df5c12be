package storagetest

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// ErrInjected is the failure that a Faulty store makes.
var ErrInjected = errors.New("injected failure")

// Faulty is a Store that counts calls and fails the chosen ones.
type Faulty struct {
	storage.Store

	// Which call fails, counting from 1 over all uploads; 0 for none. An upload
	// finishes once, at Finish or at Commit.
	FailWrite, FailFinish, FailCommit int64

	// The calls so far.
	Opens, Writes, Finishes, Commits atomic.Int64
}

// Open implements storage.Store.
func (f *Faulty) Open(ctx context.Context, name string) (storage.File, error) {
	f.Opens.Add(1)
	return f.Store.Open(ctx, name)
}

// Create implements storage.Store.
func (f *Faulty) Create(ctx context.Context, name string) (storage.Upload, error) {
	upload, err := f.Store.Create(ctx, name)
	if err != nil {
		return nil, err
	}
	return &faultyUpload{Upload: upload, store: f, name: name}, nil
}

type faultyUpload struct {
	storage.Upload
	store    *Faulty
	name     string
	finished bool
	err      error
}

// fails counts a call, and reports whether it or an earlier one was chosen.
func (u *faultyUpload) fails(calls *atomic.Int64, chosen int64) bool {
	if calls.Add(1) == chosen {
		u.err = fmt.Errorf("%s: %w", u.name, ErrInjected)
	}
	return u.err != nil
}

func (u *faultyUpload) Write(p []byte) (int, error) {
	if u.fails(&u.store.Writes, u.store.FailWrite) {
		return 0, u.err
	}
	return u.Upload.Write(p)
}

func (u *faultyUpload) Finish() error {
	if !u.finished && !u.fails(&u.store.Finishes, u.store.FailFinish) {
		u.err = u.Upload.Finish()
	}
	u.finished = true
	return u.err
}

func (u *faultyUpload) Commit() (storage.Info, error) {
	if u.Finish() != nil || u.fails(&u.store.Commits, u.store.FailCommit) {
		u.Abort()
		return storage.Info{}, u.err
	}
	return u.Upload.Commit()
}
