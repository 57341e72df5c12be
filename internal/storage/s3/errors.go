package s3

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/sudokuvet/sudokuvet/internal/storage"
)

// failure is an error in words for the user. It keeps nothing else of the
// server's reply, which may quote credentials.
type failure struct {
	text   string
	kind   error // the sentinel that it matches, or nil
	status int
	code   string
}

func (f *failure) Error() string { return f.text }
func (f *failure) Unwrap() error { return f.kind }

var (
	errNoObject = &failure{text: "no such object or prefix", kind: fs.ErrNotExist, status: http.StatusNotFound}
	errChanged  = &failure{text: storage.ErrChanged.Error(), kind: storage.ErrChanged}
)

func refusedWith(err error, statuses ...int) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && slices.Contains(statuses, f.status)
}

func hasCode(err error, code string) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.code == code
}

// explain says what went wrong with a request, and what to do.
func (o object) explain(err error, keys credentials.Value) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	if reply, ok := errors.AsType[minio.ErrorResponse](err); ok {
		f := &failure{status: reply.StatusCode, code: reply.Code}
		f.text, f.kind = o.explainReply(reply, printable(reply.Code+": "+reply.Error(), keys))
		return f
	}
	cause := printable(withoutURL(err).Error(), keys)
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &failure{text: fmt.Sprintf("%s is not trusted (%s); name its authority's certificate in AWS_CA_BUNDLE", o.endpoint, cause)}
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return &failure{text: fmt.Sprintf("%s does not speak TLS; start AWS_ENDPOINT_URL with http://", o.endpoint)}
	}
	what := "lost the connection to"
	if !o.transport.answered.Load() {
		what = "cannot reach"
	}
	return &failure{text: fmt.Sprintf("%s %s (%s); check AWS_ENDPOINT_URL and the network", what, o.endpoint, cause), kind: storage.ErrUnavailable}
}

// explainReply returns the words for a refusal, and the sentinel it matches.
func (o object) explainReply(reply minio.ErrorResponse, said string) (text string, kind error) {
	switch reply.Code {
	case minio.NoSuchKey:
		return errNoObject.text, fs.ErrNotExist
	case minio.NoSuchBucket: // not fs.ErrNotExist, which callers take for a file yet to be written
		return fmt.Sprintf("no such bucket %q at %s; check its name, or create it", o.bucket, o.endpoint), nil
	case "InvalidAccessKeyId":
		return fmt.Sprintf("%s does not know the access key (%s); check %s", o.endpoint, reply.Code, o.source), nil
	case "SignatureDoesNotMatch":
		return fmt.Sprintf("the secret key is wrong (%s); check %s", reply.Code, o.source), nil
	case "ExpiredToken", "InvalidToken", "InvalidTokenId":
		return fmt.Sprintf("the session token is wrong or has expired (%s); renew it, with %s", reply.Code, o.source), nil
	case "RequestTimeTooSkewed":
		return "this machine's clock is too far from the server's; set it", nil
	}
	switch status := reply.StatusCode; {
	case status == http.StatusForbidden && o.source == "":
		return "access denied, and no credentials are set; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY or AWS_PROFILE, or pass --s3-instance-role", fs.ErrPermission
	case status == http.StatusForbidden:
		return fmt.Sprintf("access denied (%s); check the permissions of the key from %s", said, o.source), fs.ErrPermission
	case status >= 500 && status != http.StatusNotImplemented && status != http.StatusInsufficientStorage,
		status == http.StatusTooManyRequests, status == http.StatusRequestTimeout, slices.Contains(passingCodes, reply.Code):
		return fmt.Sprintf("%s keeps failing (HTTP %d, %s); try again later", o.endpoint, status, said), storage.ErrUnavailable
	default:
		return fmt.Sprintf("%s refused the request (HTTP %d, %s)", o.endpoint, status, said), nil
	}
}

// passingCodes are worth a retry whatever status they come with.
var passingCodes = []string{"InternalError", "SlowDown", "RequestTimeout", "IncompleteBody", "BadDigest", "OperationAborted"}

func (s *session) noCredentials(err error) *failure {
	f := &failure{text: fmt.Sprintf("cannot get credentials from %s (%s); check it, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY",
		s.source, printable(withoutURL(err).Error(), credentials.Value{}))}
	if _, ok := errors.AsType[net.Error](err); ok {
		f.kind = storage.ErrUnavailable
	}
	return f
}

func withoutURL(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		return wrapper.Err
	}
	return err
}

// printable makes a server's words one short line, free of credentials.
func printable(text string, keys credentials.Value) string {
	const longest = 240
	for _, secret := range [...]string{keys.SessionToken, keys.SecretAccessKey, keys.AccessKeyID} {
		if secret == "" {
			continue
		}
		text = strings.ReplaceAll(text, secret, "***")
		if len(secret) > 32 { // the client may have cut the reply short within it
			text, _, _ = strings.Cut(text, secret[:16])
		}
	}
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return strings.TrimSuffix(text, ".")
}
