package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// crossCommand is what goshade is under the name spirv-cross.
var crossCommand = command{
	name:     "spirv-cross",
	operands: "IN",
	summary:  "Translate a module, with spirv-cross's flags",
	details:  "Without --hlsl, --msl or -V the text is GLSL for OpenGL, by default of the source's version.",
	new: func() action {
		return &crossAction{translateAction: translateAction{output: "-", options: translation.Options{CrossHost: true}}}
	},
}

// crossAction translates its flags into those of translate.
type crossAction struct {
	translateAction
	inputs                []string
	hlsl, msl, vulkan     bool
	es, notES             bool
	version, model        int
	metalVersion          int
	stage                 string
	byBinding, pushBuffer bool
	renames               [][]string // old name, new name and stage
	wanted                int        // operands that the last of those still lacks
}

func (a *crossAction) flags() []flag {
	o := &a.options
	return slices.Concat([]flag{
		stringFlag("--output", "FILE", "write to FILE", &a.output),
		boolFlag("--hlsl", "write HLSL", &a.hlsl),
		boolFlag("--msl", "write MSL", &a.msl),
		boolFlag("--es", "write ESSL", &a.es),
		boolFlag("--no-es", "write desktop GLSL", &a.notES),
		numberFlag("--version", "the version of GLSL or ESSL, such as 330", &a.version),
		numberFlag("--shader-model", "HLSL's: 50, 51, or 60 and later", &a.model),
		numberFlag("--msl-version", "the newest MSL that the text may need, such as 20100", &a.metalVersion),
		boolFlag("--msl-decoration-binding", "give Metal's resources the indexes of their bindings", &a.byBinding),
		boolFlag("--glsl-emit-push-constant-as-ubo", "make push constants a uniform block", &a.pushBuffer),
		stringFlag("--entry", "NAME", "the entry point to translate", &o.Entry),
		stringFlag("--stage", "STAGE", "its stage, if several have that name", &a.stage),
		{"--rename-entry-point", "OLD NEW STAGE", "rename an entry point", func(old string) error {
			a.renames, a.wanted = append(a.renames, []string{old}), 2
			return nil
		}},
		operandFlag(a.seeOperand),
		boolFlag("--flip-vert-y", "negate the position's y", &o.FlipY),
		boolFlag("--fixup-clipspace", "convert the position's z to the target's range", &a.convertDepth),
		boolFlag("--hlsl-support-nonzero-basevertex-baseinstance", "add the draw's bases to the indexes", &o.DrawBases),
		boolFlag("--emit-line-directives", "mark the source's lines", &o.Lines),
		refusedFlag("--reflect", errors.New("its JSON is not written; goshade reflect describes a module")),
	},
		synonyms(boolFlag("--vulkan-semantics", "write GLSL for Vulkan", &a.vulkan), "-V"),
		// These change nothing that a host binds.
		synonyms(ignoredFlag("--remove-unused-variables", ""), "--separate-shader-objects", "--combined-samplers-inherit-bindings",
			"--force-temporary", "--relax-nan-checks", "--no-420pack-extension", "--msl-ios", "--msl-texture-buffer-native",
			"--hlsl-enable-compat", "--hlsl-enable-16bit-types", "--hlsl-flatten-matrix-vertex-input-semantics"),
	)
}

func numberFlag(name, help string, to *int) flag {
	return flag{name, "N", help, func(text string) (err error) {
		if *to, err = strconv.Atoi(text); err != nil {
			return fmt.Errorf("%q is not a number", text)
		}
		return nil
	}}
}

func (a *crossAction) seeOperand(operand string) error {
	if a.wanted == 0 {
		a.inputs = append(a.inputs, operand)
		return nil
	}
	last := &a.renames[len(a.renames)-1]
	*last, a.wanted = append(*last, operand), a.wanted-1
	return nil
}

func (a *crossAction) run(c *console, _ []string) error {
	if a.wanted != 0 {
		return errors.New("--rename-entry-point needs three values: OLD NEW STAGE")
	}
	path, err := oneInput(a.inputs)
	if err != nil {
		return err
	}
	module, err := a.load(c, path)
	if err != nil {
		return err
	}
	if err := cmp.Or(a.setTarget(a.targetName(module)), a.chooseEntry(module)); err != nil {
		return inFile(path, err)
	}
	result, err := a.translateAsPeer(c, path, module)
	if err != nil {
		return err
	}
	if err := a.checkResult(&result.Map); err != nil {
		return inFile(path, err)
	}
	return c.write(a.output, result.Text)
}

func (a *crossAction) targetName(m *ir.Module) string {
	switch {
	case a.msl:
		return "msl"
	case a.hlsl && a.model >= 60:
		return "hlsl60"
	case a.hlsl:
		return "hlsl50"
	case a.vulkan:
		return "glsl"
	}
	language, version := grammar.SourceLanguageGLSL, 450
	for _, id := range m.Sections[ir.Sources] {
		if own := grammar.SourceLanguage(m.Arg(id, 0)); m.Op(id) == grammar.OpSource && (own == grammar.SourceLanguageGLSL || own == grammar.SourceLanguageESSL) {
			language, version = own, int(m.Arg(id, 1))
		}
	}
	if a.es || language == grammar.SourceLanguageESSL && !a.notES {
		return "essl" + strconv.Itoa(cmp.Or(a.version, version))
	}
	return "glsl" + strconv.Itoa(cmp.Or(a.version, version))
}

// chooseEntry takes the first that matches, under its new name. Only MSL's keeps that name in the text.
func (a *crossAction) chooseEntry(m *ir.Module) error {
	for _, e := range analysis.EntryPoints(m) {
		name, stage := e.Name, e.Stage()
		for _, rename := range a.renames {
			if rename[0] == name && rename[2] == stage {
				name = rename[1]
			}
		}
		if cmp.Or(a.options.Entry, name) == name && cmp.Or(a.stage, stage) == stage {
			if a.options.Entry = e.Name + ":" + stage; a.msl && name != "main" {
				a.options.RenameEntry = name
			}
			return nil
		}
	}
	return errors.New("the module has no such entry point")
}

// translateAsPeer numbers Metal's resources as spirv-cross does: those in use, from zero, in the order of their ids.
// Where bindings give the indexes, only push constants are left to be numbered.
func (a *crossAction) translateAsPeer(c *console, path string, m *ir.Module) (translation.Result, error) {
	if !a.msl {
		return a.translate(c, path, m)
	}
	trial, err := a.translate(c, path, m.Clone())
	if err != nil {
		return trial, err
	}
	if a.byBinding {
		isFirstBuffer := func(r host.Resource) bool { return r.Class == "buffer" && r.Slot.Index == 0 }
		if !slices.ContainsFunc(trial.Map.Resources, isFirstBuffer) {
			a.options.Remap = []host.Remap{{PushConstants: true}}
		}
		return a.translate(c, path, m)
	}
	info, next := analysis.New(m), map[string]uint32{}
	variables := slices.DeleteFunc(slices.Clone(m.Sections[ir.Globals]), func(id ir.ID) bool { return !analysis.IsGlobalVariable(m, id) })
	slices.SortStableFunc(variables, func(a, b ir.ID) int { return cmp.Compare(m.Decoded(a), m.Decoded(b)) })
	for _, id := range variables {
		v := info.Variable(id)
		remap := host.Remap{Set: v.Set.Value, Binding: v.Binding.Value, PushConstants: v.Descriptor == analysis.DescriptorPushConstants}
		var slots []host.Slot
		for _, r := range trial.Map.Resources {
			if v.IsResource && r.Source == v.Name && r.Set == remap.Set && r.Binding == remap.Binding && (r.Kind == "pushConstants") == remap.PushConstants {
				slots = append(slots, host.Slot{Index: next[r.Class]})
				next[r.Class] += uint32(max(r.Count, 1))
			}
		}
		if len(slots) > 0 {
			remap.To, remap.Sampler = slots[0], &slots[len(slots)-1]
			a.options.Remap = append(a.options.Remap, remap)
		}
	}
	return a.translate(c, path, m)
}

// checkResult refuses a text that a host written for spirv-cross's could not use.
func (a *crossAction) checkResult(m *host.Map) error {
	var major, minor int
	if _, err := fmt.Sscanf(m.Entry.Version, "%d.%d", &major, &minor); err == nil {
		if a.msl && a.metalVersion != 0 && 10000*major+100*minor > a.metalVersion || a.hlsl && a.model >= 60 && 10*major+minor > a.model {
			return fmt.Errorf("the text needs version %s", m.Entry.Version)
		}
	}
	if a.hlsl && a.model < 50 {
		return errors.New("HLSL needs --shader-model 50 or later")
	}
	for _, r := range m.Resources {
		switch {
		case a.hlsl && a.model == 51 && r.Set != 0:
			return errors.New("register spaces need --shader-model 60 or later")
		case r.Kind == "pushConstants" && !a.hlsl && !a.msl && !a.vulkan && !a.pushBuffer && r.Uniforms == nil:
			return errors.New("push constants become a uniform block; pass --glsl-emit-push-constant-as-ubo and bind one")
		}
	}
	return nil
}
