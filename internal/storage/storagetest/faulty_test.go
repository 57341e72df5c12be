package storagetest

import (
	"errors"
	"testing"

	"github.com/sudokuvet/sudokuvet/internal/storage"
)

func TestFaultyFailsOnlyTheChosenCall(t *testing.T) {
	for _, store := range []*Faulty{{FailWrite: 2}, {FailFinish: 2}, {FailCommit: 2}} {
		store.Store = storage.Local{}
		dir := t.TempDir()
		for _, base := range []string{"1", "2", "3"} {
			name := storage.Join(dir, base)
			written := storage.WriteFile(t.Context(), store, name, []byte("x"))
			_, read := storage.ReadFile(t.Context(), store, name)
			if chosen := base == "2"; errors.Is(written, ErrInjected) != chosen || (read != nil) != chosen {
				t.Errorf("file %s: writing gave %v, and reading %v", base, written, read)
			}
		}
		if opens := store.Opens.Load(); opens != 3 {
			t.Errorf("counted %d opens", opens)
		}
	}
}
