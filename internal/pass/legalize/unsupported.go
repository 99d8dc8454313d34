package legalize

import (
	"strconv"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Unsupported is the error for what a target cannot express.
type Unsupported struct {
	Target   string        // back.Translate fills it in
	Feature  string        // a noun phrase: "64-bit floats", "a storage buffer"
	Needs    string        // the first version or target that has it, such as "essl310"; may be empty
	Location diag.Location // Line is zero if unknown
}

// Refuse returns the error for a feature that the instruction uses. at may be zero.
func Refuse(m *ir.Module, at ir.ID, feature, needs string) *Unsupported {
	return &Unsupported{Feature: feature, Needs: needs, Location: m.Location(at)}
}

// Message is the error's text without its source location.
func (e *Unsupported) Message() string {
	text := e.Target + " cannot express " + e.Feature
	if e.Target == "" {
		text = "cannot rewrite " + e.Feature
	}
	if e.Needs != "" {
		text += "; that needs " + e.Needs
	}
	return text
}

func (e *Unsupported) Error() string {
	if e.Location.Line == 0 {
		return e.Message()
	}
	return e.Location.File + ":" + strconv.Itoa(e.Location.Line) + ": " + e.Message()
}
