package s3

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// session is the settings, the connections, and what is known of each bucket.
type session struct {
	endpoint    *url.URL
	amazon      bool
	region      string // to try first
	credentials *credentials.Credentials
	source      string // of the credentials, in words; empty when anonymous
	transport   *transport
	http        *http.Client // for fetching credentials

	clients sync.Map // by bucket: regionalClient
	checked sync.Map // the buckets that are known to exist
}

type regionalClient struct {
	*minio.Core
	region string
}

func newSession(options Options) (*session, error) {
	p, err := loadProfile()
	if err != nil {
		return nil, err
	}
	s := &session{}
	s.region = cmp.Or(os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION"), p.settings["region"])
	s.endpoint, err = parseEndpoint(cmp.Or(os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), p.settings["endpoint_url"], amazonEndpoint(s.region)))
	if err != nil {
		return nil, err
	}
	s.amazon = s3utils.IsAmazonEndpoint(*s.endpoint)
	s.region = cmp.Or(s.region, s3utils.GetRegionFromURL(*s.endpoint), "us-east-1")
	if s.credentials, s.source, err = findCredentials(p, options.InstanceRole); err != nil {
		return nil, err
	}
	if s.transport, err = newTransport(options.StallTimeout, cmp.Or(os.Getenv("AWS_CA_BUNDLE"), p.settings["ca_bundle"])); err != nil {
		return nil, err
	}
	s.http = &http.Client{Transport: s.transport.base, Timeout: options.StallTimeout}
	return s, nil
}

// amazonEndpoint returns the partition's host. The client picks the region's.
func amazonEndpoint(region string) string {
	switch {
	case strings.HasPrefix(region, "cn-"):
		return "https://s3." + region + ".amazonaws.com.cn"
	case strings.HasPrefix(region, "us-gov-"):
		return "https://s3." + region + ".amazonaws.com"
	default:
		return "https://s3.amazonaws.com"
	}
}

// parseEndpoint never quotes its argument, which may hold a password.
func parseEndpoint(text string) (*url.URL, error) {
	endpoint, err := url.Parse(strings.TrimRight(strings.TrimSpace(text), "/"))
	if err != nil || endpoint.Hostname() == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" ||
		endpoint.User != nil || endpoint.Path != "" || endpoint.RawQuery != "" || endpoint.Fragment != "" {
		return nil, errors.New("the S3 endpoint is not of the form https://host or http://host:port; correct AWS_ENDPOINT_URL")
	}
	return endpoint, nil
}

func (s *session) client(bucket string) (regionalClient, error) {
	if client, ok := s.clients.Load(bucket); ok {
		return client.(regionalClient), nil
	}
	return s.connect(bucket, s.region)
}

// connect makes the client through which a bucket is reached from now on.
func (s *session) connect(bucket, region string) (regionalClient, error) {
	core, err := minio.NewCore(s.endpoint.Host, &minio.Options{
		Creds:      s.credentials,
		Secure:     s.endpoint.Scheme == "https",
		Transport:  s.transport,
		Region:     region,
		MaxRetries: 1, // a retrier does it, as only that can resume a body
	})
	if err != nil {
		return regionalClient{}, err
	}
	core.SetS3EnableDualstack(false) // VPC endpoints serve only the plain host names
	client := regionalClient{core, region}
	s.clients.Store(bucket, client)
	return client, nil
}
