package reader

import (
	"context"
	"errors"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/reader/internal/intake"
	"github.com/sudokuvet/sudokuvet/reader/internal/text"
)

func openText(ctx context.Context, f *intake.Feed, o batch.ReadOptions) (batch.Source, error) {
	s, err := text.NewStream(ctx, f)
	if err != nil {
		return nil, err
	}
	if openJSON != nil {
		return openJSON(ctx, s, o)
	}
	return nil, errors.New("text cannot be read")
}
