// Package hlsl prints a module as HLSL: shader model 5.0 for FXC, or 6.0 and later for DXC.
//
// A matrix keeps its indexes, so SPIR-V's columns are HLSL's rows, and products are written the other way round.
// Stage variables are statics, which a wrapper fills from its input and copies to its output.
package hlsl

import (
	"context"
	"strconv"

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
	options *translation.Options
	// fxc says that the target is shader model 5.0. Otherwise model is the least that the text needs so far.
	fxc   bool
	model int

	structs   structs
	resources map[ir.ID]resource // by variable
	function  stage.Function
	result    host.Map
}

const (
	maxDepth    = 200 // under DXC's limit of 256 on nested brackets
	maxDepthFXC = 64  // shader model 5.0's limit on nested flow control
)

// Translate is the back end.
func Translate(ctx context.Context, m *ir.Module, options *translation.Options) (translation.Result, error) {
	w := &writer{m: m, options: options, fxc: options.Target.Version < 60, model: options.Target.Version, resources: map[ir.ID]resource{}}
	var err error
	if w.stage, err = legalizeModule(ctx, m, options); err != nil {
		return translation.Result{}, err
	}
	syntax := printer.Syntax{
		Keywords: keywords, Builtins: intrinsics, Reserved: isReserved,
		Precise: true, Aggregates: printer.BareBraces, Zero: "($T)0", Splat: "($T)$p0", MaxDepth: maxDepth,
	}
	if w.fxc {
		syntax.MaxDepth, syntax.NoShortCircuit = maxDepthFXC, true
	} else {
		syntax.NonUniform = "NonUniformResourceIndex"
	}
	if options.Lines {
		syntax.Lines = printer.LinesAndFile
	}
	w.Printer = printer.New(m, w.stage.Info.Index, w, &syntax)
	if w.result, err = w.stage.NewMap(w.Printer, options, "main"); err != nil {
		return translation.Result{}, err
	}
	text, err := w.module(ctx)
	return translation.Result{Text: text, Map: w.result}, err
}

func (w *writer) module(ctx context.Context) ([]byte, error) {
	w.structs.findPadding(w.stage)
	w.result.Constants = w.stage.Constants(w.Printer, w.specConstant)
	constants := w.Take()
	w.declareResources()
	entry := w.newEntry(w.options)
	resources := w.Take()
	w.declareVariables()
	variables := w.Take()
	w.Bind(w.stage.Entry.Function, w.Unique(legalize.EntryOf(w.m).Stage()+"_main"))
	for _, f := range w.m.Functions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w.defineFunction(f)
	}
	entry.write()
	functions := w.Take()
	for _, id := range w.Constants() {
		w.Write("static const ", w.declarator(w.m.Type(id), w.Name(id)), " = ")
		w.initializer(id)
		w.End()
	}
	if w.result.Resources = w.stage.Slots.Resources(); !w.fxc {
		w.result.Entry.Version = modelName(w.model)
	}
	return stage.Paragraphs(constants, w.structs.text, resources, w.Take(), variables, w.Helpers(), functions), nil
}

func modelName(model int) string { return strconv.Itoa(model/10) + "." + strconv.Itoa(model%10) }

// needs notes that an instruction uses a feature of some shader model.
func (w *writer) needs(model int, at ir.ID, feature string) {
	if w.fxc {
		w.Refuse(at, feature, "hlsl60")
	}
	w.model = max(w.model, model)
}

// specConstant declares a constant that a macro can set.
func (w *writer) specConstant(id ir.ID, c *host.Constant) {
	c.Macro = w.options.Macro(c.ID)
	w.Write("#ifndef ", c.Macro, "\n#define ", c.Macro, " ")
	w.Initializer(id)
	w.Write("\n#endif\n")
	w.Line("static const ", w.declarator(w.m.Type(id), c.Name), " = ", c.Macro, ";")
}

// maxSharedBytes is what a thread group has in every shader model.
const maxSharedBytes = 32 << 10

func (w *writer) declareVariables() {
	m, sharedBytes := w.m, 0
	for _, id := range w.stage.Variables(grammar.StorageClassInput, grammar.StorageClassOutput, grammar.StorageClassPrivate, grammar.StorageClassWorkgroup) {
		v := w.stage.Info.Variable(id)
		switch {
		case v.Class == grammar.StorageClassWorkgroup:
			if sharedBytes += v.Type.Size; sharedBytes > maxSharedBytes {
				w.Refuse(id, "more than 32 KiB of shared memory", "")
			}
			w.Write("groupshared ")
		case !w.stage.Uses(id) && m.Arg(id, 1) == 0 && (v.Class == grammar.StorageClassInput || v.BuiltIn.Set), w.isChanging(v):
			continue
		default:
			w.Write("static ")
		}
		if w.Write(w.declarator(m.Pointee(m.Type(id)), w.Name(id))); m.Arg(id, 1) != 0 {
			w.Write(" = ")
			w.initializer(m.Arg(id, 1))
		}
		w.End()
	}
}

func (w *writer) defineFunction(f *ir.Function) {
	m := w.m
	w.function = w.stage.Function(f)
	w.Begin(f)
	w.Write(w.resultType(m.Type(f.ID)), " ", w.Name(f.ID), "(")
	for i, param := range f.Params {
		if i > 0 {
			w.Write(", ")
		}
		typ := m.Type(param)
		if m.Op(typ) == grammar.OpTypePointer {
			if class := m.StorageClass(typ); class != grammar.StorageClassFunction && class != grammar.StorageClassUniformConstant {
				w.Refuse(f.ID, "a "+class.String()+" pointer that is computed at run time", "")
			}
			if typ = m.Pointee(typ); w.Writes(param) {
				w.Write("inout ")
			}
		}
		if m.Op(typ) == grammar.OpTypeSampler {
			w.Write(w.samplerType(param), " ", w.Name(param))
		} else {
			w.Write(w.declarator(typ, w.Name(param)))
		}
	}
	w.Write(")")
	w.Open()
	w.Body()
	w.Close("\n")
}

// Declare zeroes what has no value yet, because both compilers refuse to use an undefined one.
func (w *writer) Declare(local printer.Local) {
	if local.Precise {
		w.Write("precise ")
	}
	if w.m.IsArray(local.Type) {
		w.Write(w.declarator(local.Type, local.Name))
	} else {
		w.Write(w.TypeName(local.Type), " ", local.Name)
	}
	if local.Initialized {
		return
	}
	op := w.m.Op(local.ID)
	isSetAtOnce := op != grammar.OpVariable && op != grammar.OpPhi && w.Op(local.ID).Flags&printer.Statement != 0 && len(w.structs.padding) == 0
	if !isSetAtOnce && w.m.Op(local.Type) != grammar.OpTypeRayQueryKHR {
		w.Write(" = ")
		w.zero(local.Type)
	}
}

// Hint leaves out the attributes that a compiler refuses where it cannot obey them.
func (w *writer) Hint(merge ir.ID) {
	switch selection := grammar.SelectionControl(w.m.Arg(merge, 1)); {
	case w.m.Op(merge) == grammar.OpLoopMerge:
		if grammar.LoopControl(w.m.Arg(merge, 2))&grammar.LoopControlDontUnroll != 0 {
			w.Write("[loop] ")
		}
	case w.fxc:
	case selection&grammar.SelectionControlDontFlatten != 0:
		w.Write("[branch] ")
	case selection&grammar.SelectionControlFlatten != 0:
		w.Write("[flatten] ")
	}
}
