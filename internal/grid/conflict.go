package grid

// Unit is a kind of group in which no digit may repeat.
type Unit uint8

// The units, in the order in which a conflict is charged to them.
const (
	Row Unit = iota
	Column
	Box
)

func (u Unit) String() string { return [...]string{"row", "column", "box"}[u] }

// Of returns which unit of this kind holds the cell, 0 to 8.
func (u Unit) Of(c Cell) int {
	switch u {
	case Row:
		return c.Row()
	case Column:
		return c.Column()
	default:
		return c.Box()
	}
}

// Conflict is a digit that stands twice in one unit.
type Conflict struct {
	Digit         byte // '1' to '9'
	Unit          Unit
	First, Second Cell // in reading order
}

// Append appends the conflict in words: "8 twice in box 1: r1c1 and r3c3".
func (c Conflict) Append(dst []byte) []byte {
	dst = append(dst, c.Digit)
	dst = append(dst, " twice in "...)
	dst = append(dst, c.Unit.String()...)
	dst = append(dst, ' ', '1'+byte(c.Unit.Of(c.Second)), ':', ' ')
	dst = append(c.First.Append(dst), " and "...)
	return c.Second.Append(dst)
}

func (c Conflict) String() string { return string(c.Append(nil)) }

// FirstConflict finds the first cell in reading order that repeats an earlier
// digit. Its row goes before its column, and its column before its box.
func (t *Text) FirstConflict() (Conflict, bool) {
	var seen [3][9][9]Cell // by unit and digit: the cell, plus one
	for i, digit := range t {
		if !IsClue(digit) {
			continue
		}
		cell := Cell(i)
		for unit := Row; unit <= Box; unit++ {
			earlier := &seen[unit][unit.Of(cell)][digit-'1']
			if *earlier != 0 {
				return Conflict{digit, unit, *earlier - 1, cell}, true
			}
			*earlier = cell + 1
		}
	}
	return Conflict{}, false
}
