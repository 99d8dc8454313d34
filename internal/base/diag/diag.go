// Package diag holds source positions and the messages that refer to them.
package diag

import (
	"fmt"
	"strings"
)

// Pos is a place in the source of one compilation. Zero is none.
type Pos uint32

// Range is the text from Start up to, and not including, End. A zero End stands for the end of
// the token at Start, which [Files.TokenLength] finds.
type Range struct{ Start, End Pos }

// Location is a position worked out for people.
type Location struct {
	File         string
	Line, Column int // from one; zero if unknown
}

// Severity says how bad a message is.
type Severity uint8

// The severities. A note adds to the message before it.
const (
	Error Severity = iota
	Warning
	Note
)

func (s Severity) String() string { return [...]string{"error", "warning", "note"}[min(s, Note)] }

// Message is one thing to tell the user.
type Message struct {
	Severity Severity
	Pos, End Pos // as in a Range
	Text     string
	Fix      *Fix // usually nil
}

// MaxErrors is how many errors a compilation reports before it gives up.
const MaxErrors = 100

// MaxWarnings is how many warnings a compilation reports.
const MaxWarnings = 100

// longestText keeps a message readable when it quotes an absurd name.
const longestText = 600

// List collects the messages of one compilation.
type List struct {
	Messages []Message
	Errors   int

	warnings int
	dropping bool // the last error or warning was one too many, so its notes are too
}

// Reset empties the list and keeps its memory.
func (l *List) Reset() { *l = List{Messages: l.Messages[:0]} }

// ErrorAt adds an error about a range of the source.
func (l *List) ErrorAt(at Range, format string, args ...any) {
	l.Errors++
	l.dropping = l.Errors > MaxErrors
	l.add(Error, at, format, args)
}

// WarnAt adds a warning about a range of the source.
func (l *List) WarnAt(at Range, format string, args ...any) {
	l.warnings++
	l.dropping = l.warnings > MaxWarnings || l.Full()
	l.add(Warning, at, format, args)
}

// NoteAt adds a note to the last error or warning.
func (l *List) NoteAt(at Range, format string, args ...any) { l.add(Note, at, format, args) }

// Errorf is ErrorAt for one token, or with a zero position for the whole input.
func (l *List) Errorf(pos Pos, format string, args ...any) {
	l.ErrorAt(Range{Start: pos}, format, args...)
}

// Warnf is WarnAt for one token.
func (l *List) Warnf(pos Pos, format string, args ...any) {
	l.WarnAt(Range{Start: pos}, format, args...)
}

// Notef is NoteAt for one token.
func (l *List) Notef(pos Pos, format string, args ...any) {
	l.NoteAt(Range{Start: pos}, format, args...)
}

// Full reports whether so many errors have been found that the work should stop.
func (l *List) Full() bool { return l.Errors >= MaxErrors }

// IsQuietSince reports whether nothing has been reported since the list had that many messages.
func (l *List) IsQuietSince(messages int) bool { return len(l.Messages) == messages && !l.dropping }

func (l *List) add(severity Severity, at Range, format string, args []any) {
	if l.dropping {
		return
	}
	text := fmt.Sprintf(format, args...)
	if len(text) > longestText {
		text = strings.ToValidUTF8(text[:longestText/2]+"..."+text[len(text)-longestText/2:], "")
	}
	l.Messages = append(l.Messages, Message{Severity: severity, Pos: at.Start, End: at.End, Text: text})
}

// Count returns a number and a regular noun that agrees with it.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
