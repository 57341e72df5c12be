package s3

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// Failures in a row may cost up to retryBudget. A quick one costs 1, and one
// that took long or is likely a wrong setting costs more.
const (
	retryBudget      = 8
	stallCost        = 3
	neverReachedCost = 4
)

// retrier repeats one request while it fails in ways that may pass.
type retrier struct {
	object
	spent int
}

// do makes a request, as often as it takes or the budget allows. Its error is
// fit for the user.
func (o object) do(ctx context.Context, request func(*minio.Core) error) error {
	return (&retrier{object: o}).do(ctx, request)
}

// progress says that the request got somewhere, which renews the budget.
func (r *retrier) progress() { r.spent = 0 }

func (r *retrier) do(ctx context.Context, request func(*minio.Core) error) error {
	for ctx.Err() == nil {
		keys, err := r.credentials.GetWithContext(&credentials.CredContext{Client: r.http, Context: ctx})
		if ctx.Err() != nil {
			break
		} else if err != nil {
			return r.fail(r.noCredentials(err))
		}
		client, err := r.client(r.bucket)
		if err != nil {
			return r.fail(fmt.Errorf("%w; correct AWS_ENDPOINT_URL", err))
		}
		if err = request(client.Core); err == nil {
			return nil
		} else if ctx.Err() != nil {
			break
		}

		explained := r.explain(err, keys)
		r.spent += r.cost(err)
		region := redirection(err)
		switch {
		case r.spent >= retryBudget:
			return r.fail(explained)
		case region != "" && region != client.region:
			if _, err := r.connect(r.bucket, region); err != nil {
				return r.fail(explained)
			}
		case errors.Is(explained, storage.ErrUnavailable):
			r.wait(ctx)
		default:
			return r.fail(explained)
		}
	}
	return r.fail(ctx.Err())
}

func (r *retrier) cost(err error) int {
	switch {
	case !r.transport.answered.Load():
		return neverReachedCost
	case errors.Is(err, errStalled):
		return stallCost
	default:
		return 1
	}
}

// wait doubles the pause with each failure, and varies it so that workers that
// failed together do not return together.
func (r *retrier) wait(ctx context.Context) {
	pause := r.pause << min(r.spent-1, 5)
	select {
	case <-time.After(pause/2 + rand.N(pause/2)):
	case <-ctx.Done():
	}
}

// redirection returns the bucket's region, if a refusal may be for want of it.
func redirection(err error) string {
	reply, _ := errors.AsType[minio.ErrorResponse](err)
	switch reply.StatusCode {
	case http.StatusMovedPermanently, http.StatusTemporaryRedirect, http.StatusBadRequest:
		return reply.Region
	default:
		return ""
	}
}
