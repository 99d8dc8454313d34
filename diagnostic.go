package goshade

import (
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

// Severity says how bad a [Diagnostic] is.
type Severity int

// The severities.
const (
	SeverityError Severity = iota
	SeverityWarning
	SeverityNote // only in [Diagnostic.Notes]
)

// String returns "error", "warning" or "note".
func (s Severity) String() string { return diag.Severity(s).String() }

// Diagnostic is a message about a place in a shader.
type Diagnostic struct {
	Severity Severity
	File     string
	// Line and Column count from one, and follow #line. Column counts bytes, and is zero
	// if the message is about the whole file.
	Line, Column int
	Length       int // of the text at fault, in bytes
	Message      string
	Notes        []Diagnostic // related places, such as the macros and includes that led here

	excerpt diag.Excerpt
}

// String returns the message as the command prints it, with the source line and the notes.
func (d Diagnostic) String() string { return render([]Diagnostic{d}) }

// Error says that a shader was refused.
type Error struct {
	Diagnostics []Diagnostic // warnings too
}

func (e *Error) Error() string { return render(e.Diagnostics) }

func render(list []Diagnostic) string {
	return strings.TrimSuffix(string(diag.Render(nil, reports(list), false)), "\n")
}

func diagnostics(reports []diag.Report) (list []Diagnostic) {
	for _, r := range reports {
		at := r.Location
		list = append(list, Diagnostic{Severity(r.Severity), at.File, at.Line, at.Column, r.Span.Length(), r.Text, diagnostics(r.Notes), r.Excerpt})
	}
	return list
}

func reports(list []Diagnostic) (out []diag.Report) {
	for _, d := range list {
		out = append(out, diag.Report{
			Severity: diag.Severity(d.Severity), Location: diag.Location{File: d.File, Line: d.Line, Column: d.Column},
			Text: d.Message, Excerpt: d.excerpt, Notes: reports(d.Notes),
		})
	}
	return out
}
