package job

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/sudokuvet/sudokuvet/internal/batch"
	"github.com/sudokuvet/sudokuvet/internal/inputs"
	"github.com/sudokuvet/sudokuvet/internal/storage"
	"github.com/sudokuvet/sudokuvet/reader"
	"github.com/sudokuvet/sudokuvet/writer"
)

// role is one of the outputs that hold records.
type role uint8

const (
	results role = iota
	kept
	rejects
)

var roles = []role{results, kept, rejects}

func (r role) flag() string { return [...]string{"--results", "-o", "--rejects"}[r] }

func (r role) name(s *Spec) string { return [...]string{s.Results, s.Out, s.Rejects}[r] }

// fileFor names an input's file in the role's directory.
func (r role) fileFor(s *Spec, in *inputs.Input) string {
	rel := in.Rel
	_, dataExt, compressionExt, isData := reader.Extension(rel)
	stem := rel[:len(rel)-len(compressionExt)]
	switch {
	case r == results && isData:
		rel = stem[:len(stem)-len(dataExt)] + s.resultsExtension()
	case r == results:
		rel += s.resultsExtension()
	case !canCompress(compressionExt):
		rel = stem + ".gz"
	}
	return storage.Join(r.name(s), rel)
}

func canCompress(extension string) bool {
	extension = strings.ToLower(extension)
	return extension == "" || extension == ".gz" || extension == ".zst"
}

// newSink returns the Sink for a file of this role, whose first input is src.
// Mixed says that later inputs may be in other formats.
func (r role) newSink(s *Spec, w io.Writer, name string, in *inputs.Input, src batch.Source, mixed bool) (batch.Sink, error) {
	if r == results {
		return newResults(s, w)
	}
	layout := src.Layout()
	_, _, compressionExt, isData := reader.Extension(name)
	format, canConvert := writer.FormatOf(name)
	own := IsDirectory(r.name(s)) || isStream(name) || namesOwnFormat(name, in.Name, layout)
	switch {
	case !canCompress(compressionExt) || strings.EqualFold(path.Ext(name), ".zip"):
		return nil, fmt.Errorf("cannot write %s: that compression is read but not written; use .gz or .zst", name)
	case r == rejects && (own || !isData && !slices.Contains(foreignExtensions, strings.ToLower(path.Ext(name))) || isText(layout.Format) && hasExtension(name, ".txt")):
		return src.NewCopier(w, batch.Failed, batch.AsWritten)
	case r == rejects:
		return nil, fmt.Errorf("rejects stay in the input's format, %s, and %s names another; give it the input's extension, or end it with /",
			layout.Format, name)
	case canConvert && (mixed || !own):
		return writer.NewConverter(w, format, batch.Passed, s.Spelling), nil
	case own:
		return src.NewCopier(w, batch.Passed, s.Spelling)
	}
	return nil, fmt.Errorf("cannot write %s, whose name tells no format to convert to; end it with the input's own extension, with %s, or with / for a directory",
		name, writableExtensions)
}

// emptySink returns the Sink for a run with no input, or nil for an empty file.
func (r role) emptySink(s *Spec, w io.Writer, name string) (sink batch.Sink, err error) {
	if r == results {
		return newResults(s, w)
	}
	if format, ok := writer.FormatOf(name); ok {
		sink = writer.NewConverter(w, format, batch.All, batch.AsWritten)
	}
	return sink, nil
}

// Extensions that name a format which is neither read nor written. Any other
// unknown one, such as .bad, names none.
var foreignExtensions = []string{".xlsx", ".xls", ".ods", ".html", ".htm", ".xml", ".yaml", ".yml", ".md", ".pdf", ".db", ".sqlite", ".npz", ".orc", ".avro"}

func newResults(s *Spec, w io.Writer) (batch.Sink, error) {
	format, err := s.resultsFormat()
	if err != nil {
		return nil, err
	}
	return writer.NewResults(w, writer.ResultsOptions{Format: format, OnlyFailed: s.OnlyFailed, With: s.With}), nil
}

// namesOwnFormat reports whether an output's name asks for the input's format.
func namesOwnFormat(output, input string, layout batch.Layout) bool {
	format, extension, _, isData := reader.Extension(output)
	_, inputExtension, _, _ := reader.Extension(input)
	switch {
	case !isData:
		return strings.EqualFold(path.Ext(output), path.Ext(input))
	case !isText(layout.Format):
		return format == layout.Format
	case strings.EqualFold(extension, inputExtension):
		return isText(format)
	case hasExtension(output, ".txt"):
		return layout.Format == batch.Lines || layout.Format == batch.Grids
	case layout.Format == batch.CSV:
		return format == batch.CSV && hasExtension(output, ".tsv") == (layout.Separator == "\t")
	}
	return format == layout.Format
}

func hasExtension(name, want string) bool {
	_, extension, _, _ := reader.Extension(name)
	return strings.EqualFold(extension, want)
}

func isText(format batch.Format) bool {
	return format != batch.Parquet && format != batch.Arrow && format != batch.NPY
}

// mixedFormats reports whether the inputs' names tell of several formats.
func mixedFormats(all []inputs.Input) bool {
	formats := make(map[batch.Format]bool)
	for i := range all {
		if format, _, _, _ := reader.Extension(all[i].Name); hasExtension(all[i].Name, ".tsv") {
			formats["tsv"] = true
		} else if format != "" {
			formats[format] = true
		}
	}
	return len(formats) > 1
}

// extensionOf is the usual extension of a layout's files.
func extensionOf(layout batch.Layout) string {
	switch {
	case layout.Separator == "\t":
		return ".tsv"
	case layout.Format == batch.Lines || layout.Format == batch.Grids:
		return ".txt"
	}
	return "." + string(layout.Format)
}
