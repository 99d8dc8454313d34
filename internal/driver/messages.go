package driver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

// refuse reports an error about the whole input. It returns nil for nil.
func (u *unit) refuse(err error) error {
	if err == nil || u.ctx.Err() != nil {
		return u.ctx.Err()
	}
	first, rest, _ := strings.Cut(err.Error(), "\n")
	u.Messages.Errorf(0, "%s", first)
	for line := range strings.Lines(rest) {
		u.Messages.Notef(0, "%s", strings.TrimSpace(line))
	}
	return ErrRefused
}

// reportAt reports an error at a place that has no position in the unit: in assembly text, or in a library.
func (u *unit) reportAt(place diag.Location, text string) {
	u.reported = append(u.reported, diag.Report{Severity: diag.Error, Location: place, Text: text})
}

// outcome says whether the compilation can go on.
func (u *unit) outcome() error {
	if err := u.ctx.Err(); err != nil {
		return err
	}
	isWarning := func(m diag.Message) bool { return m.Severity == diag.Warning }
	if u.Messages.Errors > 0 || u.promotesWarnings() && slices.ContainsFunc(u.Messages.Messages, isWarning) {
		return ErrRefused
	}
	return nil
}

func (u *unit) promotesWarnings() bool { return u.options.WarningsAreErrors && !u.options.NoWarnings }

// resolveMessages adds the front end's messages to those reported, in the order of the source.
func (u *unit) resolveMessages() {
	if len(u.Messages.Messages) == 0 {
		return
	}
	var reports []diag.Report
	for _, report := range cmp.Or(u.Positions, new(diag.Files)).Reports(u.Messages.Messages, u.Name) {
		if report.Severity == diag.Warning && u.promotesWarnings() {
			report.Severity = diag.Error
		}
		if report.Severity != diag.Warning || !u.options.NoWarnings {
			reports = append(reports, report)
		}
	}
	if last := len(reports) - 1; u.Messages.Full() {
		reports[last].Notes = append(reports[last].Notes, diag.Report{
			Severity: diag.Note, Location: diag.Location{File: u.Name},
			Text: fmt.Sprintf("stopped at the limit of %d errors", diag.MaxErrors),
		})
	}
	u.reported = append(reports, u.reported...)
}
