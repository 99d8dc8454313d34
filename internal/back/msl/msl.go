// Package msl prints a module in the Metal Shading Language.
//
// Metal has no global variables that can change, and resources are arguments of the entry point. So the entry point
// declares them all, and passes to each function those that it needs, under the same names.
package msl

import (
	"context"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// writer holds the state of one translation.
type writer struct {
	*printer.Printer
	m       *ir.Module
	stage   *stage.Stage
	version int // the least that the text needs so far, such as 21
	// exact says that the shader asks for arithmetic that fast math would change.
	exact bool
	// sizesIndex is that of the buffer of sizes.
	sizesIndex uint32

	layouts   layouts
	types     types
	resources map[ir.ID]*resource // by variable
	globals   globals
	entry     entry

	function stage.Function
	result   host.Map
}

const (
	firstVersion = 21
	maxDepth     = 200 // under clang's limit of 256 on nested brackets
)

// Translate is the back end.
func Translate(ctx context.Context, m *ir.Module, options *translation.Options) (translation.Result, error) {
	w := &writer{m: m, version: firstVersion, sizesIndex: firstExtraBuffer, resources: map[ir.ID]*resource{}}
	if options.CrossHost {
		w.sizesIndex = crossSizesBuffer
	}
	w.globals = globals{of: map[ir.ID][]int{}, sets: map[ir.ID][]int{}}
	var err error
	if w.stage, err = legalizeModule(ctx, m, options); err != nil {
		return translation.Result{}, err
	}
	syntax := printer.Syntax{Keywords: keywords, Builtins: library, Reserved: isReserved, Aggregates: printer.TypedBraces, Zero: "$T{}", MaxDepth: maxDepth}
	if options.Lines {
		syntax.Lines = printer.LinesAndFile
	}
	w.Printer = printer.New(m, w.stage.Info.Index, w, &syntax)
	if w.result, err = w.stage.NewMap(w.Printer, options, "main0"); err != nil {
		return translation.Result{}, err
	}
	w.Bind(w.stage.Entry.Function, w.result.Entry.Name)
	text, err := w.module(ctx)
	return translation.Result{Text: text, Map: w.result}, err
}

func (w *writer) module(ctx context.Context) ([]byte, error) {
	w.bindNullPointers()
	w.declareFunctionConstants()
	constants := w.Take()
	w.declareInterface()
	structs := w.Take()
	w.declareResources()
	w.declareVariables()
	for _, f := range w.m.Functions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w.defineFunction(f)
	}
	functions := w.Take()
	for _, id := range w.Constants() {
		w.Write("constant ", w.TypeName(w.m.Type(id)), " ", w.Name(id), " = ")
		w.Initializer(id)
		w.End()
	}
	constants = append(constants, w.Take()...)
	w.declarePointees()
	w.result.Resources, w.result.Entry.Version = w.stage.Slots.Resources(), strconv.Itoa(w.version/10)+"."+strconv.Itoa(w.version%10)
	w.header()
	return stage.Paragraphs(w.Take(), w.types.text, constants, structs, w.Helpers(), functions), nil
}

func (w *writer) header() {
	w.Write("// Metal ", w.result.Entry.Version, " or later\n#include <metal_stdlib>\nusing namespace metal;\n")
	isPrecise := legalize.FirstPrecise(w.m) != 0
	if isPrecise || w.exact || w.stage.HasMode(grammar.ExecutionModeSignedZeroInfNanPreserve) {
		w.Write("#pragma METAL fp math_mode(safe)\n")
	}
	if isPrecise {
		w.Write("#pragma METAL fp contract(off)\n")
	}
}

// needs notes that the text uses a feature of some version.
func (w *writer) needs(version int) { w.version = max(w.version, version) }

// declareFunctionConstants gives each a twin that has the default where the host sets no value.
func (w *writer) declareFunctionConstants() {
	type settable struct {
		name string
		typ  ir.ID
	}
	byID := map[uint32]settable{}
	w.result.Constants = w.stage.Constants(w.Printer, func(id ir.ID, c *host.Constant) {
		typ := w.TypeName(w.m.Type(id))
		if c.ID >= 1<<16 {
			w.Refuse(id, "a specialization constant whose id is over 65,535", "")
		}
		set, found := byID[c.ID]
		if !found {
			set = settable{w.Unique(c.Name + "_set"), w.m.Type(id)}
			byID[c.ID] = set
			w.Line("constant ", typ, " ", set.name, " [[function_constant(", strconv.Itoa(int(c.ID)), ")]];")
		}
		value := set.name
		if own := w.m.Type(id); own != set.typ { // constants that share an id get the same bits
			if w.m.Width(own) != w.m.Width(set.typ) {
				w.Refuse(id, "specialization constants that share an id but differ in size", "")
			}
			value = "as_type<" + typ + ">(" + value + ")"
		}
		w.Write("constant ", typ, " ", c.Name, " = is_function_constant_defined(", set.name, ") ? ", value, " : ")
		w.Initializer(id)
		w.End()
	})
}

func (w *writer) defineFunction(f *ir.Function) {
	w.function = w.stage.Function(f)
	captured := w.captureIn(f)
	w.Begin(f)
	if f.ID == w.stage.Entry.Function {
		w.openEntry()
	} else {
		var params []string
		for _, param := range f.Params {
			params = append(params, w.parameterType(param)+" "+w.Name(param))
		}
		for _, g := range captured {
			params = append(params, w.globals.list[g].typ+" "+w.globals.list[g].name)
		}
		w.Write("static ", w.TypeName(w.m.Type(f.ID)), " ", w.Name(f.ID), "(", strings.Join(params, ", "), ")")
		w.Open()
	}
	w.Body()
	w.Close("\n")
}

func (w *writer) parameterType(param ir.ID) string {
	m, typ := w.m, w.m.Type(param)
	if class := m.StorageClass(typ); m.Op(typ) == grammar.OpTypePointer && class != grammar.StorageClassPhysicalStorageBuffer {
		switch typ = m.Pointee(typ); class {
		case grammar.StorageClassFunction, grammar.StorageClassPrivate, grammar.StorageClassWorkgroup:
			return addressSpace(class) + " " + w.TypeName(typ) + "&"
		case grammar.StorageClassUniformConstant:
		default:
			w.Refuse(w.function.ID, "a "+class.String()+" pointer that is computed at run time", "")
		}
	}
	if m.Op(typ) == grammar.OpTypeImage {
		return w.textureType(typ, param, "")
	}
	return w.TypeName(typ)
}

// Declare zeroes what is small, because a branch on an unset value would let the compiler do anything.
func (w *writer) Declare(local printer.Local) {
	w.Write(w.TypeName(local.Type), " ", local.Name)
	if !local.Initialized {
		w.Write(w.zeroIfSmall(local.Type))
	}
}

func (w *writer) zeroIfSmall(typ ir.ID) string {
	if w.stage.Info.Type(typ).Slots <= 16 {
		return " = {}"
	}
	return ""
}

// Hint writes nothing, as Metal documents no hints on control flow.
func (w *writer) Hint(ir.ID) {}
