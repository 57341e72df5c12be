package batch

// Status is a record's verdict. Stored verdicts hold these numbers, so a new
// status goes at the end.
type Status uint8

// The statuses. But for OK, they are in the order in which they are tested.
const (
	OK Status = iota
	Malformed
	Conflict
	BadSolution
	ClueCount
	Unsolvable
	MultipleSolutions
	NotMinimal
	Excluded
	Duplicate

	Statuses = int(Duplicate) + 1
)

var statusNames = [Statuses]string{
	"ok", "malformed", "conflict", "bad_solution", "clue_count",
	"unsolvable", "multiple_solutions", "not_minimal", "excluded", "duplicate",
}

func (s Status) String() string { return statusNames[s] }

// Valid reports whether the record holds a board in which no digit repeats.
func (s Status) Valid() bool { return s != Malformed && s != Conflict }

// Selection says which records an output takes.
type Selection uint8

// The selections.
const (
	All Selection = iota
	Passed
	Failed
)

// Takes reports whether a record of that status is selected.
func (s Selection) Takes(status Status) bool {
	return s == All || (s == Passed) == (status == OK)
}
