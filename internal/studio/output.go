package studio

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
	"github.com/goshade/goshade/translate"
)

const spirvTarget = "spirv"

type outputRequest struct {
	Target   string
	Optimize bool
}

// outputLine is a line of a translation, and the source line that it came from.
type outputLine struct {
	Text string `json:"text"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`

	id ir.ID
}

func joinLines(lines []outputLine) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

func disassemble(m *ir.Module) (lines []outputLine) {
	printer := asm.NewPrinter(m, asm.Style{})
	for id := range m.All() {
		place := m.Location(id)
		lines = append(lines, outputLine{strings.ReplaceAll(printer.Instruction(id), "\n", " "), place.File, place.Line, id})
	}
	return lines
}

func (s *Studio) rewritten(ctx context.Context, r outputRequest) (*ir.Module, error) {
	_, m, err := s.module(false)
	if err != nil || !r.Optimize {
		return m, err
	}
	handle := m.Handle()
	err = (*spirv.Module)(handle).Optimize(ctx, nil)
	return handle.Module(), err
}

// markSpacing keeps positions so far apart, as line numbers, that a printer must mark every change.
const markSpacing = 1000

// spacedLines is a Locator whose lines name positions, since not every language's marks can name a file.
type spacedLines struct{}

func (spacedLines) Locate(pos diag.Pos) diag.Location {
	return diag.Location{Line: int(pos) * markSpacing}
}

var lineMark = regexp.MustCompile(`^\s*(?:#line |// :)(\d+)`)

func (s *Studio) output(ctx context.Context, r outputRequest) ([]outputLine, error) {
	m, err := s.rewritten(ctx, r)
	if err != nil {
		return nil, err
	}
	if r.Target == spirvTarget {
		return disassemble(m), nil
	}
	table := m.Locator
	m.Locator = spacedLines{}
	result, err := translate.To(ctx, r.Target, (*spirv.Module)(m.Handle()), &translate.Options{Lines: true})
	if refusal, ok := errors.AsType[*translate.UnsupportedError](err); ok {
		place := table.Locate(diag.Pos(refusal.Line / markSpacing))
		refusal.File, refusal.Line = place.File, place.Line
	}
	if err != nil {
		return nil, err
	}
	var lines []outputLine
	var place diag.Location
	for line := range strings.Lines(result.Text) {
		if mark := lineMark.FindStringSubmatch(line); mark != nil {
			number, _ := strconv.Atoi(mark[1])
			place = table.Locate(diag.Pos((number + 1) / markSpacing)) // old GLSL numbers the mark's own line
			continue
		}
		if strings.Trim(line, " }\n") == "" {
			lines = append(lines, outputLine{Text: strings.TrimSuffix(line, "\n")})
		} else {
			lines = append(lines, outputLine{Text: strings.TrimSuffix(line, "\n"), File: place.File, Line: place.Line})
		}
		if strings.HasPrefix(line, "}") { // the function has ended
			place = diag.Location{}
		}
	}
	return lines, nil
}

// export returns the contents of a file for the page to save.
func (s *Studio) export(ctx context.Context, r outputRequest) ([]byte, error) {
	m, err := s.rewritten(ctx, r)
	if err != nil {
		return nil, err
	}
	if r.Target == spirvTarget {
		return m.Encode()
	}
	result, err := translate.To(ctx, r.Target, (*spirv.Module)(m.Handle()), nil)
	if err != nil {
		return nil, err
	}
	return []byte(result.Text), nil
}
