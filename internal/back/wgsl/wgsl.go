// Package wgsl prints a module as WGSL, for WebGPU.
package wgsl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// writer holds the state of one translation.
type writer struct {
	*printer.Printer
	m     *ir.Module
	info  *analysis.Info
	entry analysis.EntryPoint
	use   usage

	hidden   []bool // by ID: a copy that keeps a constant out of constant evaluation
	ports    ports
	structs  structs
	current  *ir.Function
	features []string // for the enable directive
	filters  []string // the diagnostics to turn off
	result   host.Map
}

// Translate is the back end.
func Translate(ctx context.Context, m *ir.Module, options *translation.Options) (translation.Result, error) {
	if options.Slots == translation.SDL {
		return translation.Result{}, errors.New("SDL has no order of slots for WGSL")
	}
	l, err := legalizeModule(ctx, m, options)
	if err != nil {
		return translation.Result{}, err
	}
	w := &writer{m: m, info: analysis.New(m), entry: legalize.EntryOf(m), hidden: l.hidden}
	syntax := printer.Syntax{Keywords: keywords, Builtins: predeclared, Reserved: isTypeName, WGSL: true, Zero: "$T()", MaxDepth: maxDepth}
	if options.Lines {
		syntax.Lines = printer.LineComments
	}
	w.Printer = printer.New(m, w.info.Index, w, &syntax)
	w.use = findUsage(m, w.entry.Function)
	if w.result.Entry.Name = "main"; options.RenameEntry != "" {
		w.result.Entry.Name = options.RenameEntry
	}
	if name := w.result.Entry.Name; !w.IsIdentifier(name) || !w.Claim(name) {
		return translation.Result{}, fmt.Errorf("%q cannot be the name of an entry point in WGSL", name)
	}
	w.Bind(w.entry.Function, w.result.Entry.Name)
	text, err := w.module(ctx, l)
	return translation.Result{Text: text, Map: w.result}, err
}

// maxDepth is a little under WGSL's limit of 127 on nested braces.
const maxDepth = 120

func (w *writer) module(ctx context.Context, l *legalized) ([]byte, error) {
	w.overrides(l.specConstants)
	w.resources(l.slots)
	w.declareStage(l.workgroupSize)
	w.variables()
	declarations := w.Take()
	for _, f := range w.m.Functions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w.function(f)
	}
	functions := w.Take()
	for _, id := range w.Constants() {
		w.Write("const ", w.Name(id), " = ")
		w.Initializer(id)
		w.End()
	}
	declarations = append(declarations, w.Take()...)
	w.declareStructs()
	types := w.Take()
	w.directives()
	return stage.Paragraphs(w.Take(), types, declarations, w.Helpers(), functions), nil
}

func (w *writer) enable(feature string) {
	if !slices.Contains(w.features, feature) {
		w.features = append(w.features, feature)
	}
}

// allowDivergent turns off one of WGSL's uniformity rules, which SPIR-V does not have.
func (w *writer) allowDivergent(rule string) {
	if w.use.branches && !slices.Contains(w.filters, rule) {
		w.filters = append(w.filters, rule)
	}
}

func (w *writer) directives() {
	slices.Sort(w.features)
	for _, feature := range w.features {
		w.Line("enable ", feature, ";")
	}
	for _, rule := range w.filters {
		w.Line("diagnostic(off, ", rule, ");")
	}
	w.result.Entry.Extensions = w.features
}

func (w *writer) overrides(constants []analysis.SpecConstant) {
	first := map[uint32]ir.ID{}
	for _, c := range constants {
		listed := translation.Constant(w.m, c)
		switch twin := first[c.SpecID]; {
		case listed.Frozen:
		case c.SpecID >= 1<<16 || isNotFinite(w.m, c.ID):
			w.Refuse(c.ID, "a specialization constant that is not finite, or whose id is over 65,535", "")
		case twin == 0:
			listed.Name, first[c.SpecID] = w.Name(c.ID), c.ID
			w.Write("@id(", strconv.Itoa(int(c.SpecID)), ") override ", listed.Name, ": ", w.TypeName(w.m.Type(c.ID)), " = ")
			w.Initializer(c.ID)
			w.End()
		default:
			listed.Name = w.Name(twin)
			w.Bind(c.ID, listed.Name)
		}
		w.result.Constants = append(w.result.Constants, listed)
	}
	if len(first) > 0 {
		w.Write("\n")
	}
}

// variables declares those that neither the host nor another stage sees.
func (w *writer) variables() {
	for _, id := range w.m.Sections[ir.Globals] {
		if w.m.Op(id) != grammar.OpVariable {
			continue
		}
		switch class := w.m.StorageClass(w.m.Type(id)); class {
		case grammar.StorageClassPrivate:
			w.private(id)
		case grammar.StorageClassWorkgroup:
			w.Line("var<workgroup> ", w.Name(id), ": ", w.declaredType(id, ir.NoMember, w.m.Pointee(w.m.Type(id))), ";")
		}
	}
}

func (w *writer) private(id ir.ID) {
	w.Write("var<private> ", w.Name(id), ": ", w.TypeName(w.m.Pointee(w.m.Type(id))))
	if w.m.Arg(id, 1) != 0 {
		w.Write(" = ")
		w.Initializer(id)
	}
	w.End()
}

func (w *writer) function(f *ir.Function) {
	w.current = f
	w.Begin(f)
	if f.ID == w.entry.Function {
		w.openEntry()
	} else {
		w.Write("fn ", w.Name(f.ID), "(")
		for i, param := range f.Params {
			if i > 0 {
				w.Write(", ")
			}
			w.Write(w.Name(param), ": ", w.paramType(param))
		}
		if w.Write(")"); w.m.Op(w.m.Type(f.ID)) != grammar.OpTypeVoid {
			w.Write(" -> ", w.TypeName(w.m.Type(f.ID)))
		}
		w.Open()
	}
	w.Body()
	w.Close("\n")
}

// Declare leaves out the type where the value gives it.
func (w *writer) Declare(local printer.Local) {
	switch {
	case !local.Initialized:
		w.Write("var ", local.Name, ": ", w.TypeName(local.Type))
	case local.Mutable || w.m.Op(local.ID) == grammar.OpVariable:
		w.Write("var ", local.Name)
	default:
		w.Write("let ", local.Name)
	}
}

// Hint writes nothing, as WGSL has no hints on control flow.
func (w *writer) Hint(ir.ID) {}

var slotRules = slots.Rules{
	Class:         func(*slots.Binding) (string, int) { return "", 1 },
	Range:         func(string) (first, end uint32) { return 0, 1 << 31 },
	Groups:        true,
	SamplerShift:  100,
	PushConstants: 99,
}
