package storage

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
)

// S3Scheme starts the name of everything on S3.
const S3Scheme = "s3://"

// IsS3 reports whether name is on S3.
func IsS3(name string) bool { return strings.HasPrefix(name, S3Scheme) }

// Join returns the name of the slash-separated path rel below dir.
func Join(dir, rel string) string {
	if IsS3(dir) {
		return strings.TrimSuffix(dir, "/") + "/" + rel // keys are never cleaned: "a//b" is not "a/b"
	}
	return filepath.Join(dir, filepath.FromSlash(rel))
}

// Rel undoes Join: it returns the slash-separated path of name, which must be
// below dir.
func Rel(dir, name string) string {
	if IsS3(dir) {
		return strings.TrimPrefix(name, Join(dir, ""))
	}
	if rel, err := filepath.Rel(dir, name); err == nil {
		name = rel
	}
	return filepath.ToSlash(name)
}

var temporaryPattern = regexp.MustCompile(`(?s)^\..+\.sudokuvet-[0-9a-f]{16}\.tmp$`)

// IsTemporary reports whether name is that of a file not yet published.
func IsTemporary(name string) bool {
	return strings.HasSuffix(name, ".tmp") && temporaryPattern.MatchString(filepath.Base(name))
}

// temporaryName returns a fresh hidden name beside target.
func temporaryName(target string) string {
	dir, base := filepath.Split(target)
	return fmt.Sprintf("%s%s%016x.tmp", dir, temporaryPrefix(base), rand.Uint64())
}

// temporaryPrefix starts every temporary name of one file.
func temporaryPrefix(base string) string {
	const longest = 200 // leaves room for the rest within a name's 255 bytes
	if len(base) > longest {
		base = fmt.Sprintf("%s%08x", strings.ToValidUTF8(base[:longest], ""), crc32.ChecksumIEEE([]byte(base)))
	}
	return "." + base + ".sudokuvet-"
}
