package terminal

// Style is a way to set text off, as the parameters of an SGR sequence.
type Style string

// The styles. They use the terminal's own palette, so they suit its theme.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Good    Style = "1;32"
	Bad     Style = "1;31"
	Warning Style = "1;33"
	Accent  Style = "36"
	// The marks are in reverse video, to be seen without colour vision too.
	BadMark     Style = "1;7;31"
	WarningMark Style = "1;7;33"
)

// Colour says whether output may hold styles.
type Colour bool

// Paint returns text in that style, or as it is if there is no colour.
func (c Colour) Paint(style Style, text string) string {
	if !c || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}
