// Package glsl translates a module to GLSL: for Vulkan, for OpenGL from 1.20, and for OpenGL ES and WebGL.
package glsl

import (
	"context"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// writer is the printer's Language, and writes what stands outside the functions.
type writer struct {
	dialect
	m       *ir.Module
	info    *analysis.Info
	index   *ir.Index
	p       *printer.Printer
	options *translation.Options
	entry   analysis.EntryPoint
	history history
	usage   usage
	types   types

	// declarations holds the text for each global that has one. They are written in the module's order.
	declarations map[ir.ID]*string
	preamble     []string // lines that go before those
	mistyped     map[ir.ID]printer.Sign
	widened      map[ir.ID]bool
	payloads     map[ir.ID]uint32
	inConstant   bool // a specialization constant's expression is being written
	hostMap      host.Map
}

// Translate is the back end for the targets glsl, glslNNN and esslNNN.
func Translate(ctx context.Context, m *ir.Module, options *translation.Options) (translation.Result, error) {
	w := &writer{dialect: dialectOf(m, options.Target), m: m, options: options, declarations: map[ir.ID]*string{}}
	w.entry = legalize.EntryOf(m)
	w.needStage(w.entry.Model)
	if err := w.legalize(ctx); err != nil {
		return translation.Result{}, err
	}
	w.entry, w.info = legalize.EntryOf(m), analysis.New(m)
	w.index = w.info.Index
	w.usage = survey(w)
	if w.hasPrecision() {
		w.widened = widenOperands(m, w.index, w.dialect)
	}
	w.p = printer.New(m, w.index, w, w.syntax())
	if err := w.nameEntry(); err != nil {
		return translation.Result{}, err
	}
	w.declareModes()
	if err := w.declareGlobals(); err != nil {
		return translation.Result{}, err
	}
	for i, f := range m.Functions {
		if err := ctx.Err(); err != nil {
			return translation.Result{}, err
		}
		if i > 0 {
			w.p.Write("\n")
		}
		w.function(f)
	}
	functions := w.p.Take()
	for _, id := range w.p.Constants() {
		w.declareConstant(id)
	}
	references := w.declareReferences()
	w.header()
	w.p.Write(references)
	w.hostMap.Entry.Extensions = w.extensions
	return translation.Result{Text: slices.Concat(w.p.Take(), w.p.Helpers(), functions), Map: w.hostMap, Warnings: w.warnings()}, nil
}

// warnings tells of precise arithmetic in a version that has no way to ask for it.
func (w *writer) warnings() []*legalize.Unsupported {
	at := legalize.FirstPrecise(w.m)
	if at == 0 || w.offers(&preciseArithmetic) {
		return nil
	}
	return []*legalize.Unsupported{legalize.Refuse(w.m, at, "precise arithmetic, so a driver may fuse or regroup it", w.firstWith(&preciseArithmetic))}
}

func (w *writer) syntax() *printer.Syntax {
	syntax := &printer.Syntax{Keywords: keywords, Builtins: builtinFunctions, Reserved: isReserved, MaxDepth: maxDepth, ValueArguments: true}
	syntax.Precise = w.offers(&preciseArithmetic)
	syntax.CountedLoops = w.es && w.legacy
	if w.vulkan {
		syntax.NonUniform, syntax.InitializerLists = "nonuniformEXT", true
	}
	switch {
	case !w.options.Lines:
	case w.vulkan:
		syntax.Lines = printer.LinesAndFile
		w.enable("GL_GOOGLE_cpp_style_line_directive")
	case !w.es && w.version < 330:
		syntax.Lines = printer.LinesBefore
	default:
		syntax.Lines = printer.LineNumbers
	}
	return syntax
}

// maxDepth is as deep as SPIR-V lets constructs nest, and within what glslang's and Mesa's parsers take.
const maxDepth = 1023

func (w *writer) nameEntry() error {
	name := w.options.RenameEntry
	if name == "" {
		name = "main"
	} else if name != "main" && !w.p.IsIdentifier(name) {
		return fmt.Errorf("%q cannot be the name of a function in GLSL", name)
	}
	w.p.Claim(name)
	w.p.Bind(w.entry.Function, name)
	w.hostMap.Entry.Name = name
	return nil
}

// declare keeps what write writes as a global's declaration.
func (w *writer) declare(id ir.ID, write func()) {
	text := w.p.Capture(write)
	w.declarations[id] = &text
}

// declareGlobals names what hosts and other stages find by name first, so that nothing takes those names.
func (w *writer) declareGlobals() error {
	var stage, resources, others []analysis.Variable
	for _, id := range w.m.Sections[ir.Globals] {
		if !analysis.IsGlobalVariable(w.m, id) {
			continue
		}
		if w.m.Op(id) != grammar.OpVariable {
			w.refuse(id, "untyped pointers")
		}
		switch v := w.info.Variable(id); {
		case v.Class == grammar.StorageClassInput || v.Class == grammar.StorageClassOutput:
			stage = append(stage, v)
		case v.IsResource:
			resources = append(resources, v)
		default:
			others = append(others, v)
		}
	}
	names := w.nameStageVariables(stage)
	bound, err := w.nameResources(resources)
	if err != nil {
		return err
	}
	w.declareSpecConstants()
	w.declareStageVariables(stage, names)
	for i := range bound {
		w.declareResource(&bound[i])
	}
	w.numberPayloads(others)
	for i := range others {
		w.declareVariable(&others[i])
	}
	return nil
}

func (w *writer) function(f *ir.Function) {
	m, p := w.m, w.p
	if len(f.Blocks) == 0 {
		w.refuse(f.ID, "a function that has no body; link the module first")
	}
	p.Begin(f)
	p.Write(w.precision(f.ID, m.Type(f.ID)), p.TypeName(m.Type(f.ID)), " ", p.Name(f.ID), "(")
	if w.legacy && w.es && legalize.HoldsArray(m, m.Type(f.ID)) {
		w.need(&arrayValues, f.ID)
	}
	for i, param := range f.Params {
		if i > 0 {
			p.Write(", ")
		}
		typ := m.Type(param)
		if m.Op(typ) == grammar.OpTypePointer && m.StorageClass(typ) != grammar.StorageClassPhysicalStorageBuffer {
			if typ = m.Pointee(typ); p.Writes(param) && !isOpaque(m, typ) {
				p.Write("inout ")
			}
		}
		p.Write(w.precision(param, typ), w.declarator(typ, p.Name(param)))
	}
	p.Write(")")
	if f.ID == w.entry.Function {
		p.Write(w.entryAttributes())
	}
	p.Open()
	p.Body()
	p.Close()
}

// Declare writes a local's declaration.
func (w *writer) Declare(local printer.Local) {
	if local.Precise {
		w.need(&preciseArithmetic, local.ID)
		w.p.Write("precise ")
	}
	w.p.Write(w.precision(local.ID, local.Type))
	if w.m.IsArray(local.Type) {
		w.p.Write(w.declarator(local.Type, local.Name))
	} else {
		w.p.Write(w.p.TypeName(local.Type), " ", local.Name)
	}
}

// Hint writes the attributes of GL_EXT_control_flow_attributes, which only Vulkan's compilers have.
func (w *writer) Hint(merge ir.ID) {
	names, control := [...]string{"[[flatten]] ", "[[dont_flatten]] "}, w.m.Arg(merge, 1)
	if w.m.Op(merge) == grammar.OpLoopMerge {
		names, control = [...]string{"[[unroll]] ", "[[dont_unroll]] "}, w.m.Arg(merge, 2)
	}
	if control &= 3; w.vulkan && (control == 1 || control == 2) {
		w.enable("GL_EXT_control_flow_attributes")
		w.p.Write(names[control-1])
	}
}

// header writes all that precedes the helpers and functions.
func (w *writer) header() {
	p := w.p
	if w.usage.nonUniform {
		w.need(&divergentResources, 0)
	}
	p.Line("#version ", w.versionText())
	for _, name := range w.extensions {
		p.Line("#extension ", name, " : require")
	}
	for _, line := range w.directives {
		p.Line(line)
	}
	if w.es {
		p.Line("precision highp float;\nprecision highp int;")
	}
	p.Write("\n")
	if len(w.preamble) > 0 {
		for _, line := range w.preamble {
			p.Line(line)
		}
		p.Write("\n")
	}
	// Blank lines set apart the declarations that take several.
	wasLong, wrote := false, false
	for _, id := range w.m.Sections[ir.Globals] {
		text := w.declarations[id]
		if text == nil || *text == "" {
			continue
		}
		isLong := isMultiline(*text)
		if wrote && (isLong || wasLong) {
			p.Write("\n")
		}
		p.Write(*text)
		*text, wasLong, wrote = "", isLong, true // types that are alike share their text
	}
	if wrote {
		p.Write("\n")
	}
}
