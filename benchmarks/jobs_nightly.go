package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// copies fills a new directory with copies of a corpus.
func (b *bench) copies(dir, corpus string, files int) (string, error) {
	dir = b.path(dir)
	content, err := os.ReadFile(corpus)
	if err == nil {
		err = os.Mkdir(dir, 0o700)
	}
	for i := 0; i < files && err == nil; i++ {
		err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("%05d.csv", i)), content, 0o600)
	}
	return dir, err
}

func (b *bench) directory(files int, rowsEach int64) (string, error) {
	corpus, err := b.corpus("csv", rowsEach)
	if err != nil {
		return "", err
	}
	return b.copies("files", corpus, files)
}

func nightArgs(input, root string) []string {
	return []string{"check", input, "--state", root + "/state", "--results", root + "/results/"}
}

// nightlyJob sets a night on which nothing has changed beside the first.
func nightlyJob(b *bench) error {
	const files = 1000
	dir, err := b.directory(files, b.rows/files)
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	second := b.ours("second run", nightArgs(dir, b.path("night")))
	if _, err := b.runOnce(second); err != nil {
		return err
	}
	_, err = b.compare(titled("--state on 1,000 files", b.rows), b.ours("first run", nightArgs(dir, b.outputPath("night"))), second)
	return err
}

func smallFilesJob(b *bench) error {
	const files, rowsEach = 10_000, 10
	dir, err := b.directory(files, rowsEach)
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	results, err := b.compare(titled("10,000 small files", files*rowsEach),
		b.ours("summary only", []string{"check", dir}),
		b.ours("--state, and a Parquet file of results for each", nightArgs(dir, b.outputPath("night"))),
	)
	if err == nil {
		b.note("CPU for each file: %v, and %v.", (results[0].cpu / files).Round(time.Microsecond), (results[1].cpu / files).Round(time.Microsecond))
	}
	return err
}

func reportJob(b *bench) error {
	corpus, err := b.corpus("csv", b.rows)
	if err == nil {
		_, err = b.compare(titled("The report", b.rows),
			b.ours("sudokuvet check", []string{"check", corpus}),
			b.ours("sudokuvet check --report", []string{"check", corpus, "--report", b.outputPath("report.html")}),
		)
	}
	return err
}
