package s3

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/minio/minio-go/v7/pkg/credentials"
)

// findCredentials picks the first source that is set up: the environment, the
// profile, then the instance role if allowed. A source that is half set up is
// an error, never a reason to go on to the next.
func findCredentials(p profile, instanceRole bool) (found *credentials.Credentials, source string, err error) {
	if id, secret := os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_SECRET_ACCESS_KEY"); id != "" || secret != "" {
		return static(id, secret, os.Getenv("AWS_SESSION_TOKEN"), "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	source = fmt.Sprintf("the AWS profile %q", p.name)
	id, secret := p.settings["aws_access_key_id"], p.settings["aws_secret_access_key"]
	switch {
	case p.settings == nil && p.name != "default":
		return nil, "", fmt.Errorf("%s is in neither the config nor the credentials file; check AWS_PROFILE", source)
	case p.settings["role_arn"] != "":
		return nil, "", fmt.Errorf("%s assumes a role, which is not supported; set the variables that `aws configure export-credentials --format env` prints", source)
	case id != "" || secret != "":
		return static(id, secret, p.settings["aws_session_token"], "aws_access_key_id and aws_secret_access_key in "+source)
	case p.settings["credential_process"] != "" || p.settings["sso_account_id"] != "":
		return credentials.NewFileAWSCredentials("", p.name), source, nil
	case instanceRole:
		found, err = roleCredentials()
		return found, "the instance role", err
	default:
		return credentials.NewStatic("", "", "", credentials.SignatureAnonymous), "", nil
	}
}

func static(id, secret, token, source string) (*credentials.Credentials, string, error) {
	id, secret, token = strings.TrimSpace(id), strings.TrimSpace(secret), strings.TrimSpace(token)
	if id == "" || secret == "" {
		return nil, "", fmt.Errorf("only one of %s is set; set both", source)
	}
	return credentials.NewStaticV4(id, secret, token), source, nil
}

// roleCredentials asks for the role of the pod, the container or the machine.
func roleCredentials() (*credentials.Credentials, error) {
	// The service is local to the machine, so no proxy may be used.
	role := &credentials.IAM{Client: &http.Client{Transport: &http.Transport{}, Timeout: dialTimeout}}
	switch {
	case os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE") != "":
		role.Client, role.Endpoint = nil, os.Getenv("AWS_ENDPOINT_URL_STS")
	case cmp.Or(os.Getenv("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI"), os.Getenv("AWS_CONTAINER_CREDENTIALS_FULL_URI")) != "":
		// The provider finds a container's service in those variables.
	case strings.EqualFold(os.Getenv("AWS_EC2_METADATA_DISABLED"), "true"):
		return nil, errors.New("AWS_EC2_METADATA_DISABLED forbids asking for the instance role; unset it, or drop --s3-instance-role")
	default:
		role.Endpoint = strings.TrimSuffix(os.Getenv("AWS_EC2_METADATA_SERVICE_ENDPOINT"), "/")
	}
	return credentials.New(role), nil
}
