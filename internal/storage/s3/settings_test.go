package s3

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/internal/storage/storagetest"
)

func fileWith(t *testing.T, format string, args ...any) string {
	path := filepath.Join(t.TempDir(), "settings")
	if err := os.WriteFile(path, fmt.Appendf(nil, format, args...), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mock(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// Every case keeps a loopback endpoint in AWS_ENDPOINT_URL.
func TestSettings(t *testing.T) {
	server := storagetest.StartMinIO(t)
	public := server.NewBucket(t)
	server.MakePublic(t, public)
	server.Put(t, public, "in", "x")
	server.Put(t, server.Bucket, "in", "x")

	var roleRequests atomic.Int32
	metadata := mock(t, func(w http.ResponseWriter, r *http.Request) {
		roleRequests.Add(1)
		if !strings.HasSuffix(r.URL.Path, "/nightly") {
			fmt.Fprint(w, "nightly") // serves as the token and as the list of roles
			return
		}
		_ = json.NewEncoder(w).Encode(map[string]any{
			"Code": "Success", "AccessKeyId": server.AccessKey, "SecretAccessKey": server.SecretKey, "Expiration": time.Now().Add(time.Hour),
		})
	})
	echo := mock(t, func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, fmt.Sprint("\x1b[31m", r.Header.Get("X-Amz-Security-Token"), r.Header.Get("Authorization")), http.StatusBadRequest)
	})
	const secret = "not-for-printing"
	nowhere := "http://" + storagetest.FreeAddress(t)
	keys := fmt.Sprintf("aws_access_key_id = %s\naws_secret_access_key = %s\n", server.AccessKey, server.SecretKey)
	keyless := func(env ...string) []string { return append(env, "AWS_ACCESS_KEY_ID=", "AWS_SECRET_ACCESS_KEY=") }
	withRole := func(endpoint string) []string {
		return keyless("AWS_EC2_METADATA_DISABLED=", "AWS_EC2_METADATA_SERVICE_ENDPOINT="+endpoint)
	}

	for _, test := range []struct {
		name, bucket string
		env          []string
		instanceRole bool
		want         string // in the error
		transient    bool
	}{
		{name: "no region", env: []string{"AWS_REGION="}},
		{name: "another region", env: []string{"AWS_REGION=", "AWS_DEFAULT_REGION=us-west-2"}},
		{name: "endpoint for S3", env: []string{"AWS_ENDPOINT_URL=" + nowhere, "AWS_ENDPOINT_URL_S3=" + server.Endpoint + "/"}},
		{name: "credentials file", env: keyless("AWS_SHARED_CREDENTIALS_FILE=" + fileWith(t, "[default]\n%s", keys))},
		{name: "config file", env: keyless("AWS_PROFILE=night", "AWS_CONFIG_FILE="+fileWith(t, "[profile night]\n%ss3 =\n  max_queue_size = 5\n", keys))},
		{name: "public bucket", bucket: public, env: keyless()},
		{name: "instance role", env: withRole(metadata), instanceRole: true},
		{name: "instance role not allowed", env: withRole(metadata), want: "--s3-instance-role"},
		{name: "instance role down", env: withRole(nowhere), instanceRole: true, want: "cannot get credentials from the instance role", transient: true},
		{name: "instance role disabled", env: keyless(), instanceRole: true, want: "AWS_EC2_METADATA_DISABLED"},
		{name: "wrong secret", env: []string{"AWS_SECRET_ACCESS_KEY=" + secret}, want: "the secret key is wrong"},
		{name: "wrong key", env: []string{"AWS_ACCESS_KEY_ID=" + secret}, want: "does not know the access key"},
		{name: "wrong token", env: []string{"AWS_SESSION_TOKEN=" + secret}, want: "session token"},
		{name: "half a key", env: []string{"AWS_ACCESS_KEY_ID="}, want: "set both"},
		{name: "unknown profile", env: keyless("AWS_PROFILE=night"), want: "check AWS_PROFILE"},
		{name: "assumed role", env: keyless("AWS_CONFIG_FILE=" + fileWith(t, "[default]\nrole_arn = x\n")), want: "assumes a role"},
		{name: "damaged file", env: []string{"AWS_CONFIG_FILE=" + fileWith(t, "[default]\n%s\n", secret)}, want: "correct it"},
		{name: "missing bucket", bucket: "absent", want: `no such bucket "absent"`},
		{name: "bad bucket", bucket: "a", want: "s3://bucket/key"},
		{name: "unreachable", env: []string{"AWS_ENDPOINT_URL=" + nowhere}, want: "cannot reach", transient: true},
		{name: "not TLS", env: []string{"AWS_ENDPOINT_URL=" + strings.Replace(echo, "http", "https", 1)}, want: "does not speak TLS"},
		{name: "password in endpoint", env: []string{"AWS_ENDPOINT_URL=" + strings.Replace(echo, "//", "//me:"+secret+"@", 1)}, want: "correct AWS_ENDPOINT_URL"},
		{name: "server quotes secrets", env: []string{"AWS_ENDPOINT_URL=" + echo, "AWS_SESSION_TOKEN=" + secret}, want: "HTTP 400"},
	} {
		t.Run(test.name, func(t *testing.T) {
			storagetest.Setenv(t, append(server.Env(), test.env...)...)
			roleRequests.Store(0)
			name := server.URL("in")
			if test.bucket != "" {
				name = "s3://" + test.bucket + "/in"
			}
			s := impatient(Options{InstanceRole: test.instanceRole})
			_, err := storage.ReadFile(t.Context(), s, name)
			if !test.instanceRole && roleRequests.Load() > 0 {
				t.Error("asked for the instance role")
			}
			if test.want == "" {
				if err != nil {
					t.Fatal(err)
				}
				return
			}
			for _, err := range []error{err, storage.WriteFile(t.Context(), s, name, nil)} {
				text := fmt.Sprint(err)
				t.Log(text)
				if !strings.HasPrefix(text, name) || !strings.Contains(text, test.want) || storage.Transient(err) != test.transient || errors.Is(err, fs.ErrNotExist) {
					t.Errorf("want an error with %q, transient %v", test.want, test.transient)
				}
				for _, forbidden := range []string{secret, server.AccessKey, server.SecretKey, "\x1b"} {
					if strings.Contains(text, forbidden) {
						t.Errorf("the error holds %q", forbidden)
					}
				}
			}
		})
	}
}

func TestProfileGivesEndpointAndRegion(t *testing.T) {
	storagetest.Setenv(t, new(storagetest.MinIO).Env()...)
	storagetest.Setenv(t, "AWS_REGION=", "AWS_CONFIG_FILE="+fileWith(t, "[default]\nregion = eu-west-3\nendpoint_url = http://127.0.0.1:9\n"))
	s, err := newSession(Options{}) // sends nothing
	if err != nil {
		t.Fatal(err)
	}
	if s.region != "eu-west-3" || s.endpoint.Host != "127.0.0.1:9" {
		t.Errorf("region %s at %s", s.region, s.endpoint)
	}
}
