package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

// messageStyle is how diagnostics are printed.
type messageStyle uint8

const (
	autoMessages messageStyle = iota // in colour on a terminal
	plainMessages
	colourMessages
	jsonMessages
)

func (style *messageStyle) flag() flag {
	return flag{"--diagnostics", "STYLE", "print messages as plain, color or json (an object a line)", func(name string) error {
		for i, known := range [...]string{autoMessages: "auto", plainMessages: "plain", colourMessages: "color", jsonMessages: "json"} {
			if name == known {
				*style = messageStyle(i)
				return nil
			}
		}
		return fmt.Errorf("unknown style %q; the styles are auto, plain, color and json", name)
	}}
}

// settledStyle looks at the terminal, which a run that has nothing to say never does.
func (c *console) settledStyle() messageStyle {
	if c.style == autoMessages {
		if c.style = plainMessages; showsColor(c.stderr) {
			c.style = colourMessages
		}
	}
	return c.style
}

// printReports writes diagnostics to standard error.
func (c *console) printReports(reports ...diag.Report) {
	if c.absolutePaths {
		makeAbsolute(reports)
	}
	switch {
	case len(reports) == 0:
	case c.style == jsonMessages:
		for _, message := range toJSON(reports) {
			json.NewEncoder(c.stderr).Encode(message) //nolint:errcheck // there is nowhere left to report to
		}
	default:
		c.stderr.Write(diag.Render(nil, reports, c.settledStyle() == colourMessages)) //nolint:errcheck // likewise
	}
}

func makeAbsolute(reports []diag.Report) {
	for i := range reports {
		file := &reports[i].Location.File
		if absolute, err := filepath.Abs(*file); err == nil && *file != "" && !strings.HasPrefix(*file, "<") {
			*file = absolute
		}
		makeAbsolute(reports[i].Notes)
	}
}

type jsonMessage struct {
	Severity string        `json:"severity"`
	File     string        `json:"file,omitempty"`
	Line     int           `json:"line,omitempty"`
	Column   int           `json:"column,omitempty"`
	Length   int           `json:"length,omitempty"`
	Message  string        `json:"message"`
	Notes    []jsonMessage `json:"notes,omitempty"`
	Fix      *jsonFix      `json:"fix,omitempty"`
}

type jsonFix struct {
	Title string `json:"title"`
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

func fixOf(e *diag.Edit) *jsonFix {
	if e == nil {
		return nil
	}
	return &jsonFix{e.Title, e.Span.File, e.Span.Start, e.Span.End, e.Text}
}

func toJSON(reports []diag.Report) (messages []jsonMessage) {
	for _, r := range reports {
		at := r.Location
		messages = append(messages, jsonMessage{r.Severity.String(), at.File, at.Line, at.Column, r.Span.Length(), r.Text, toJSON(r.Notes), fixOf(r.Edit)})
	}
	return messages
}
