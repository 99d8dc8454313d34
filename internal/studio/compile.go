package studio

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/base/fileio"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/golang"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

//go:embed starter.glsl
var starter []byte

const starterName = "starter.glsl"

// attempt is one compilation.
type attempt struct {
	inputs   []string // the files whose change calls for another
	sources  []source
	messages []message
	shader   *shader // nil if it failed
}

type source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type message struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Severity string `json:"severity"`
	Text     string `json:"text"`
}

var definesMainImage, definesMain = regexp.MustCompile(`\bvoid\s+mainImage\s*\(`), regexp.MustCompile(`\bvoid\s+main\s*\(`)

func compile(ctx context.Context, o *Options) (a attempt) {
	input, text := driver.Text(starterName, starter), starter
	if o.Path != "" {
		input = driver.File(o.Path)
		text, _ = os.ReadFile(o.Path) // the driver reports a failure
		text = fileio.DecodeText(text)
	}
	input.FallbackStage = front.Fragment
	shadertoy := o.Shadertoy || !ir.IsBinary(text) && definesMainImage.Match(text) && !definesMain.Match(text)
	result, err := load(ctx, o, input, shadertoy, o.Relaxed)
	if errors.Is(err, driver.ErrRefused) && !shadertoy && !o.Relaxed && slices.Contains(result.Forms, driver.GLSL) {
		// Of the two sets of rules, the one that finds less to refuse is the one that the shader was written for.
		if relaxed, relaxedErr := load(ctx, o, input, false, true); relaxedErr == nil || len(relaxed.Reports) < len(result.Reports) {
			result, err = relaxed, relaxedErr
		}
	}
	a.inputs = slices.Concat([]string{o.Path}, result.Read, result.Missed)
	for _, report := range result.Reports {
		a.messages = append(a.messages, message{report.Location.File, report.Location.Line, report.Severity.String(), report.Text})
	}
	if o.Path == "" {
		a.sources = []source{{starterName, string(starter)}}
	} else if len(result.Forms) > 0 && result.Forms[0].IsSource() {
		a.sources = readSources(result.Read)
	}
	if err == nil {
		err = a.adopt(driver.Detach(result.Modules[0]), result.Forms[0], o, shadertoy)
	}
	if err != nil && !errors.Is(err, driver.ErrRefused) {
		a.messages = append(a.messages, message{File: o.Path, Severity: diag.Error.String(), Text: err.Error()})
	}
	return a
}

func load(ctx context.Context, o *Options, input driver.Input, shadertoy, relaxed bool) (driver.Result, error) {
	options := driver.Options{Files: driver.Disk{}, IncludeFolders: o.IncludeFolders, Languages: []front.Language{golang.Language{}}}
	options.Target, _ = target.Parse("vulkan1.1")
	options.Debug, options.NameValues = front.DebugLines, true // so that every variable can be seen
	options.GLSL.Shadertoy, options.GLSL.Relaxed = shadertoy, relaxed
	for _, definition := range o.Defines {
		if err := options.GLSL.DefineFlag(definition); err != nil {
			return driver.Result{}, err
		}
	}
	if err := options.Complete(); err != nil {
		return driver.Result{}, err
	}
	return new(driver.Compiler).Load(ctx, &options, input)
}

func readSources(paths []string) (sources []source) {
	for _, path := range paths {
		if text, err := os.ReadFile(path); err == nil && !strings.HasSuffix(path, "go.mod") {
			sources = append(sources, source{path, string(fileio.DecodeText(text))})
		}
	}
	return sources
}

// adopt leaves a module with one fragment shader. One that came with no source is shown as its own disassembly.
func (a *attempt) adopt(m *ir.Module, form driver.Form, o *Options, shadertoy bool) error {
	if err := validate.Module(m, validate.Permissive(target.Any)); err != nil {
		return err
	}
	entries := analysis.EntryPoints(m)
	at := slices.IndexFunc(entries, func(e analysis.EntryPoint) bool {
		return e.Model == grammar.ExecutionModelFragment && cmp.Or(o.Entry, e.Name) == e.Name
	})
	if at < 0 {
		return errors.New(strings.TrimSpace("there is no fragment shader " + o.Entry))
	}
	if err := legalize.PickEntry(m, entries[at].Name+":frag"); err != nil {
		return err
	}
	legalize.Prune(m, false)
	m.Sections[ir.Sources] = slices.DeleteFunc(m.Sections[ir.Sources], func(id ir.ID) bool { // the page has the text already
		return m.Op(id) == grammar.OpSource || m.Op(id) == grammar.OpSourceContinued
	})
	if form.IsSource() {
		numberLines(m, m.Location)
	} else {
		lines := disassemble(m)
		a.sources = []source{{o.Path, joinLines(lines)}}
		lineOf := map[ir.ID]int{}
		for i, line := range lines {
			lineOf[line.id] = i + 1
		}
		numberLines(m, func(id ir.ID) diag.Location { return diag.Location{File: o.Path, Line: lineOf[id]} })
	}
	a.shader = describe(m, shadertoy)
	return nil
}

// lineTable is the studio's Locator: each source line is one position.
type lineTable []diag.Location

func (t lineTable) Locate(pos diag.Pos) diag.Location {
	if int(pos) >= len(t) {
		return diag.Location{}
	}
	return t[pos]
}

func numberLines(m *ir.Module, locate func(ir.ID) diag.Location) {
	table, positions := lineTable{{}}, map[diag.Location]diag.Pos{{}: 0}
	for id := range m.All() {
		place := locate(id)
		place.Column = 0
		if _, known := positions[place]; !known {
			positions[place], table = diag.Pos(len(table)), append(table, place)
		}
		m.SetPos(id, positions[place])
	}
	m.Locator = table
}
