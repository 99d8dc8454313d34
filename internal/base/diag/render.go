package diag

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Excerpt is a line of source, made safe to print, and the marks to print beneath it.
type Excerpt struct{ Source, Marks string }

// excerptWidth is the most bytes of one line that are shown.
const excerptWidth = 160

func excerpt(text []byte, offset, length int) Excerpt {
	before, after := text[max(offset-excerptWidth, 0):offset], text[offset:min(offset+excerptWidth, len(text))]
	before = before[bytes.LastIndexAny(before, "\r\n")+1:]
	if end := bytes.IndexAny(after, "\r\n"); end >= 0 {
		after = after[:end]
	}
	var head, tail string
	if keep := max(excerptWidth-len(after), excerptWidth/2); len(before) >= keep {
		before, head = before[len(before)-keep:], "..."
	}
	if keep := excerptWidth - len(before); len(after) >= keep {
		after, tail = after[:keep], "..."
	}
	head += printable(string(before))
	marks := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, head)
	marked := utf8.RuneCount(after[:min(length, len(after))])
	return Excerpt{head + printable(string(after)) + tail, marks + "^" + strings.Repeat("~", max(marked-1, 0))}
}

// printable replaces what a terminal would obey or could not show.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return utf8.RuneError
		}
		return r
	}, text)
}

func (l Location) String() string {
	text := l.File
	if l.Line != 0 || l.Column != 0 {
		text += ":" + strconv.Itoa(l.Line)
	}
	if l.Column != 0 {
		text += ":" + strconv.Itoa(l.Column)
	}
	return text
}

// The escape sequences for a terminal.
const (
	bold  = "\x1b[1m"
	green = "\x1b[1;32m"
	plain = "\x1b[0m"
)

var severityColours = [...]string{Error: "\x1b[1;31m", Warning: "\x1b[1;35m", Note: "\x1b[1;36m"}

// detailedBytes is how much is printed in full; after it, a message is its first line.
const detailedBytes = 24 << 10

// Render appends the reports as a compiler prints them.
func Render(out []byte, reports []Report, colour bool) []byte {
	r, start := renderer{out, colour}, len(out)
	for i := range reports {
		if len(r.out)-start < detailedBytes {
			r.report(&reports[i])
		} else {
			r.headline(&reports[i])
		}
	}
	return r.out
}

type renderer struct {
	out    []byte
	colour bool
}

func (r *renderer) write(style, text string) {
	if r.colour && style != "" {
		text = style + text + plain
	}
	r.out = append(r.out, text...)
}

func (r *renderer) headline(report *Report) {
	if report.Location.File != "" {
		r.write(bold, printable(report.Location.String())+": ")
	}
	r.write(severityColours[min(report.Severity, Note)], report.Severity.String()+": ")
	r.write("", printable(report.Text)+"\n")
}

func (r *renderer) report(report *Report) {
	r.headline(report)
	if report.Excerpt.Source != "" {
		number := strconv.Itoa(report.Location.Line)
		margin := strings.Repeat(" ", max(len(number)+1, 5))
		r.write("", margin[len(number):]+number+" | "+report.Excerpt.Source+"\n"+margin+" | ")
		r.write(green, report.Excerpt.Marks)
		r.write("", "\n")
	}
	for i := range report.Notes {
		r.report(&report.Notes[i])
	}
}
