// Package terminal makes text fit to show to a person: users' text without
// control characters, words that a shell reads back, figures and colour.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe returns text with an escape, such as \n, \x1b or \u202e, in place of
// each character that could move the cursor, reorder a line or hide in it, and
// of each byte that is not UTF-8.
func Safe(text string) string {
	var safe strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case isPlain(r, size):
			safe.WriteString(text[:size])
		case size == 1:
			safe.WriteString(escapeByte(text[0]))
		case r <= 0xffff:
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			fmt.Fprintf(&safe, `\U%08x`, r)
		}
		text = text[size:]
	}
	return safe.String()
}

// isPlain reports whether a decoded character is one that only shows itself.
func isPlain(r rune, size int) bool {
	if r < utf8.RuneSelf {
		return ' ' <= r && r <= '~'
	}
	return (r != utf8.RuneError || size > 1) && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

func escapeByte(c byte) string {
	switch c {
	case '\n':
		return `\n`
	case '\r':
		return `\r`
	case '\t':
		return `\t`
	}
	return fmt.Sprintf(`\x%02x`, c)
}

// Quote returns word as a POSIX shell reads it back, quoted only if it must
// be. The result is safe for a terminal: a word that is not takes the $'…' form.
func Quote(word string) string {
	switch {
	case word != "" && word[0] != '=' && !strings.ContainsFunc(word, needsQuotes):
		return word
	case Safe(word) == word:
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	quoted := []byte("$'")
	for len(word) > 0 {
		r, size := utf8.DecodeRuneInString(word)
		switch {
		case r == '\'' || r == '\\':
			quoted = append(quoted, '\\', word[0])
		case isPlain(r, size):
			quoted = append(quoted, word[:size]...)
		default:
			// Shells disagree on where a hexadecimal escape ends, but not an octal one.
			for i := range size {
				quoted = fmt.Appendf(quoted, `\%03o`, word[i])
			}
		}
		word = word[size:]
	}
	return string(append(quoted, '\''))
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+./:,=@%", r)
}
