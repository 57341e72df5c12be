package storage

import (
	"context"
	"fmt"
)

// Router is a Store that sends s3:// names to S3 and all others to Local.
type Router struct {
	Local Store // nil means the local disk
	S3    Store // nil refuses s3:// names
}

func (r Router) pick(name string) (Store, error) {
	switch {
	case IsS3(name) && r.S3 == nil:
		return nil, fmt.Errorf("%s: S3 is not available in this program; copy the data to a local path", name)
	case IsS3(name):
		return r.S3, nil
	case r.Local == nil:
		return Local{}, nil
	default:
		return r.Local, nil
	}
}

// Stat implements Store.
func (r Router) Stat(ctx context.Context, name string) (Info, error) {
	store, err := r.pick(name)
	if err != nil {
		return Info{}, err
	}
	return store.Stat(ctx, name)
}

// List implements Store.
func (r Router) List(ctx context.Context, dir string) ([]Info, error) {
	store, err := r.pick(dir)
	if err != nil {
		return nil, err
	}
	return store.List(ctx, dir)
}

// Open implements Store.
func (r Router) Open(ctx context.Context, name string) (File, error) {
	store, err := r.pick(name)
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, name)
}

// Create implements Store.
func (r Router) Create(ctx context.Context, name string) (Upload, error) {
	store, err := r.pick(name)
	if err != nil {
		return nil, err
	}
	return store.Create(ctx, name)
}

// Remove implements Store.
func (r Router) Remove(ctx context.Context, name string) error {
	store, err := r.pick(name)
	if err != nil {
		return err
	}
	return store.Remove(ctx, name)
}

// Sweep implements Store.
func (r Router) Sweep(ctx context.Context, dir string, ours func(rel string) bool) error {
	store, err := r.pick(dir)
	if err != nil {
		return err
	}
	return store.Sweep(ctx, dir, ours)
}

// SweepFile implements Store.
func (r Router) SweepFile(ctx context.Context, name string) error {
	store, err := r.pick(name)
	if err != nil {
		return err
	}
	return store.SweepFile(ctx, name)
}
