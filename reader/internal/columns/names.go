package columns

import (
	"strings"
	"unicode"
)

// role is what a column's name suggests. A near name counts only where the
// content agrees.
type role uint8

const (
	otherName role = iota
	boardName
	solutionName
	idName
	nearBoardName
	nearSolutionName
)

var usualNames = map[string]role{
	"puzzle": boardName, "quizzes": boardName, "question": boardName, "board": boardName,
	"solution": solutionName, "solutions": solutionName, "answer": solutionName,
	"id": idName,
}

var (
	nearSolutionStems = []string{"sol", "answer", "target", "label", "output", "complete", "full"}
	nearBoardStems    = []string{"puzzle", "quiz", "question", "board", "grid", "sudoku", "problem", "given", "input", "mission", "initial"}
)

func roleOf(name string) role {
	name = strings.ToLower(strings.TrimSpace(name))
	if usual, ok := usualNames[name]; ok {
		return usual
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	switch {
	case hasStem(words, nearSolutionStems):
		return nearSolutionName
	case hasStem(words, nearBoardStems):
		return nearBoardName
	}
	return otherName
}

func hasStem(words, stems []string) bool {
	for _, word := range words {
		for _, stem := range stems {
			if strings.HasPrefix(word, stem) {
				return true
			}
		}
	}
	return false
}

// IsBoardName reports whether name is one of the usual names of a board column.
func IsBoardName(name string) bool { return roleOf(name) == boardName }

// IsUsualName reports whether name is one of the usual names of a board,
// solution or id column.
func IsUsualName(name string) bool {
	role := roleOf(name)
	return role == boardName || role == solutionName || role == idName
}

func (c *chooser) named(want role) func(i int) bool {
	return func(i int) bool { return roleOf(c.columns[i].Name) == want }
}

// family is a name with each number as #, so that r1c1 and r9c9 are kin.
func family(name string) string {
	var shape []rune
	for _, r := range strings.TrimSpace(name) {
		if !unicode.IsDigit(r) {
			shape = append(shape, r)
		} else if len(shape) == 0 || shape[len(shape)-1] != '#' {
			shape = append(shape, '#')
		}
	}
	return string(shape)
}
