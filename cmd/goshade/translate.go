package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

var translateCommand = command{
	name:     "translate",
	operands: "IN",
	summary:  "Write a shader as GLSL, ESSL, HLSL, MSL or WGSL",
	details: "The targets are glsl (for Vulkan), glsl120 to glsl460, essl100 to essl320, hlsl50, hlsl60, msl and wgsl.\n" +
		"Without --to, the suffix of -o chooses: .glsl or a stage's, .essl, .hlsl, .metal or .wgsl.",
	new: func() action { return &translateAction{output: "-"} },
}

type translateAction struct {
	source       sourceSettings
	options      translation.Options
	output, json string
	convertDepth bool // to the range that the target implies
}

func (a *translateAction) flags() []flag {
	o := &a.options
	return slices.Concat([]flag{
		{"--to", "TARGET", "the language and version to write", a.setTarget},
		outputFlag(&a.output),
		stringFlag("--entry", "NAME", "the entry point to translate, if there are several", &o.Entry),
		stringFlag("--rename-entry", "NAME", "its name in the text, in place of main or main0", &o.RenameEntry),
		stringFlag("--map", "FILE", "write as JSON the name and slot that everything got", &a.json),
		{"--remap", "FROM=TO", "move SET.BINDING, or push, to [GROUP.]INDEX; add ,[GROUP.]INDEX for its sampler", a.addRemap},
		boolFlag("-g", "mark the source's lines in the text", &o.Lines),
	}, a.hostFlags(), rewriteFlags(&a.source.options.Optimize, &a.source.options.Lower), a.source.flags())
}

// hostFlags are those that suit a translation to its host, whatever the shader.
func (a *translateAction) hostFlags() []flag {
	return []flag{
		{"--slots", "ORDER", "sdl numbers resources as SDL3's GPU API expects", a.setSlots},
		boolFlag("--flip-y", "negate the position's y", &a.options.FlipY),
		boolFlag("--depth-range", "convert the position's z: to -1..1 for OpenGL, and otherwise from that to 0..1", &a.convertDepth),
		{"--depth-range=", "RANGE", "convert it to -1..1 or to 0..1, whatever the target", a.setDepthRange},
		boolFlag("--draw-bases", "in HLSL, add the base vertex and first instance, which the host supplies, to the indexes", &a.options.DrawBases),
	}
}

func (a *translateAction) setTarget(name string) (err error) {
	a.options.Target, err = back.FindTarget(name)
	return err
}

func (a *translateAction) setSlots(order string) error {
	if order != "sdl" {
		return fmt.Errorf("unknown order %q; the only one is sdl", order)
	}
	a.options.Slots = translation.SDL
	return nil
}

func (a *translateAction) setDepthRange(name string) error {
	switch name {
	case "-1..1":
		a.options.DepthRange = legalize.MinusOneToOne
	case "0..1":
		a.options.DepthRange = legalize.ZeroToOne
	default:
		return fmt.Errorf("unknown range %q; the ranges are -1..1 and 0..1", name)
	}
	return nil
}

func (a *translateAction) addRemap(text string) error {
	from, to, _ := strings.Cut(text, "=")
	to, samplerText, hasSampler := strings.Cut(to, ",")
	source, sourceOK := parseSlot(from)
	slot, slotOK := parseSlot(to)
	sampler, samplerOK := parseSlot(samplerText)
	remap := host.Remap{Set: source.Group, Binding: source.Index, PushConstants: from == "push", To: slot}
	if !sourceOK && !remap.PushConstants || !slotOK || hasSampler && !samplerOK {
		return fmt.Errorf("%q is not of a form such as 0.1=3, 0.1=2.3,2.4 or push=7", text)
	}
	if hasSampler {
		remap.Sampler = &sampler
	}
	a.options.Remap = append(a.options.Remap, remap)
	return nil
}

// parseSlot reads [GROUP.]INDEX.
func parseSlot(text string) (slot host.Slot, ok bool) {
	groupText, indexText, found := strings.Cut(text, ".")
	if !found {
		groupText, indexText = "0", text
	}
	group, groupErr := strconv.ParseUint(groupText, 10, 32)
	index, indexErr := strconv.ParseUint(indexText, 10, 32)
	return host.Slot{Group: uint32(group), Index: uint32(index)}, groupErr == nil && indexErr == nil
}

var targetsBySuffix = [...]struct{ suffix, target string }{
	{"glsl", "glsl"}, {"essl", "essl300"}, {"hlsl", "hlsl60"}, {"metal", "msl"}, {"msl", "msl"}, {"wgsl", "wgsl"},
}

func (a *translateAction) settleTarget() error {
	if a.options.Target.Name != "" {
		return nil
	}
	suffix := strings.TrimPrefix(filepath.Ext(a.output), ".")
	for _, row := range &targetsBySuffix {
		if row.suffix == suffix {
			return a.setTarget(row.target)
		}
	}
	if front.FindStage(suffix) != front.NoStage {
		return a.setTarget("glsl")
	}
	return fmt.Errorf("name a target with --to: %s", strings.Join(back.TargetNames(), ", "))
}

func (a *translateAction) run(c *console, operands []string) error {
	path, err := oneInput(operands)
	if err == nil {
		err = a.settleTarget()
	}
	if err != nil {
		return err
	}
	if a.json != "" && sameOutput(a.json, a.output) {
		return errors.New("--map and -o name the same file")
	}
	c.files.endsWith(a.output, cmp.Or(a.json, a.output))
	module, err := a.load(c, path)
	if err != nil {
		return err
	}
	result, err := a.translate(c, path, module)
	if err == nil {
		err = c.write(a.output, result.Text)
	}
	if err != nil || a.json == "" {
		return err
	}
	text, err := json.MarshalIndent(result.Map, "", "  ")
	if err != nil {
		return err
	}
	return c.write(a.json, append(text, '\n'))
}

func (a *translateAction) load(c *console, path string) (*ir.Module, error) {
	isSource := a.source.formOf(path).IsSource()
	if isSource && !a.source.envGiven { // every target has what Vulkan 1.1 added, or says that it does not
		_ = a.source.setEnv("vulkan1.1")
	}
	a.source.options.NameValues = true
	a.options.Entry = a.source.pickEntry(path, a.options.Entry)
	modules, err := c.loadValidModules([]string{path}, &a.source)
	if err != nil {
		return nil, err
	}
	return modules[0], nil
}

func (a *translateAction) translate(c *console, path string, module *ir.Module) (translation.Result, error) {
	if language := a.options.Target.Language; a.convertDepth && (language == translation.GLSL || language == translation.ESSL) {
		a.options.DepthRange = legalize.MinusOneToOne
	} else if a.convertDepth {
		a.options.DepthRange = legalize.ZeroToOne
	}
	result, err := driver.Translate(c.context(), module, a.options)
	if refusal, ok := errors.AsType[*legalize.Unsupported](err); ok {
		c.printReports(reportOf(diag.Error, path, refusal))
		return result, errReported
	}
	if err == nil {
		err = a.warn(c, path, result.Warnings)
	}
	if errors.Is(err, diag.ErrInternal) {
		err = &crash{strings.TrimPrefix(err.Error(), diag.ErrInternal.Error()+": ")}
	}
	return result, inFile(path, err)
}

func (a *translateAction) warn(c *console, path string, warnings []*legalize.Unsupported) (err error) {
	o := &a.source.options
	if o.NoWarnings {
		return nil
	}
	for _, warning := range warnings {
		report := reportOf(diag.Warning, path, warning)
		if o.WarningsAreErrors {
			report.Severity, err = diag.Error, errReported
		}
		c.printReports(report)
	}
	return err
}

// reportOf places what a target lacks at its source line, or else in the input as a whole.
func reportOf(severity diag.Severity, path string, lack *legalize.Unsupported) diag.Report {
	at := lack.Location
	if at.Line == 0 {
		at.File = displayName(path)
	} else {
		at.Column = max(at.Column, 1)
	}
	return diag.Report{Severity: severity, Location: at, Text: lack.Message()}
}
