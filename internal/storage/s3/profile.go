package s3

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"gopkg.in/ini.v1"
)

// profile is the chosen section of the shared config and credentials files.
type profile struct {
	name     string
	settings map[string]string // nil if neither file has the section
}

func loadProfile() (profile, error) {
	p := profile{name: cmp.Or(os.Getenv("AWS_PROFILE"), os.Getenv("AWS_DEFAULT_PROFILE"), "default")}
	if err := p.merge(sharedFile("AWS_CONFIG_FILE", "config"), "profile "+p.name, p.name); err != nil {
		return p, err
	}
	return p, p.merge(sharedFile("AWS_SHARED_CREDENTIALS_FILE", "credentials"), p.name)
}

func sharedFile(variable, base string) string {
	if path := os.Getenv(variable); path != "" {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".aws", base)
}

// merge adds the settings of the first of the sections that the file has.
func (p *profile) merge(path string, sections ...string) error {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot read the AWS settings: %w", err)
	}
	file, err := ini.LoadSources(ini.LoadOptions{AllowNestedValues: true, SpaceBeforeInlineComment: true}, text)
	if err != nil { // it quotes the line, which may hold a secret
		return fmt.Errorf("%s has a line that is neither [section] nor name = value; correct it", path)
	}
	for _, name := range sections {
		if section, err := file.GetSection(name); err == nil {
			if p.settings == nil {
				p.settings = map[string]string{}
			}
			maps.Copy(p.settings, section.KeysHash())
			break
		}
	}
	return nil
}
