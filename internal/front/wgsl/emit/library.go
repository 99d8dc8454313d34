package emit

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Between modules, data passes by value, and a pointer leads to a whole local variable, which is
// how GLSL passes its in and its inout parameters.

func (e *Emitter) link(id ir.ID, decl syntax.ID, linkage grammar.LinkageType) {
	e.b.Capability(grammar.CapabilityLinkage)
	e.b.Decorate(id, grammar.DecorationLinkageAttributes, append(ir.AppendText(nil, e.NameOf(decl)), ir.Word(linkage))...)
}

// unlinkableParam returns a parameter that cannot pass between modules, or zero.
func (e *Emitter) unlinkableParam(f *program.Function) syntax.ID {
	for param := range e.List(e.Node(f.Decl).A) {
		if t := e.Info(param).Type; t.IsHandle() {
			return param
		} else if t.Kind() == types.Pointer {
			if space, _ := e.Types.Memory(t); space != types.Function {
				return param
			}
		}
	}
	return 0
}

func (e *Emitter) requestExports() {
	prepared := make([]syntax.ID, len(e.Functions)) // a variable that each reaches, and that only an entry point can initialize
	for i := range e.Functions {
		f := &e.Functions[i]
		for _, use := range e.Uses[f.FirstUse:f.EndUse] {
			if e.Kind(use) == syntax.Function {
				prepared[i] = max(prepared[i], prepared[e.Info(use).Index])
			} else if e.Info(use).Space == types.Workgroup || e.isDerived(use) {
				prepared[i] = use
			}
		}
		switch culprit := max(prepared[i], e.unlinkableParam(f)); {
		case f.Stage != front.NoStage || e.Node(f.Decl).C == 0:
		case culprit == 0:
			e.link(e.plainInstance(f), f.Decl, grammar.LinkageTypeExport)
		case e.Kind(culprit) == syntax.Param:
			e.unit.Messages.WarnAt(e.NameRange(f.Decl), "'%s' is not exported, because '%s' cannot pass between modules", e.NameOf(f.Decl), e.NameOf(culprit))
		default:
			e.unit.Messages.WarnAt(e.NameRange(f.Decl), "'%s' is not exported, because only an entry point can initialize '%s'", e.NameOf(f.Decl), e.NameOf(culprit))
		}
	}
}

func (e *Emitter) declareImport(in instance, f *program.Function) {
	signature := e.signature(f, nil)
	e.begin(in, signature)
	for i := 1; i < len(e.b.Args(signature)); i++ {
		e.b.Param(e.b.Arg(signature, i))
	}
	e.b.End()
	e.link(in.id, in.decl, grammar.LinkageTypeImport)
	e.functions.imports = true
}

// callImported copies what each pointer leads to in, and back out.
func (e *Emitter) callImported(call syntax.ID, f *program.Function) ir.ID {
	if param := e.unlinkableParam(f); param != 0 {
		e.errorf(param, "a library's function can take only values and ptr<function>")
		return e.b.Undef(e.typeOf(types.U32))
	}
	type copied struct {
		place
		operand int
	}
	var pointers []copied
	mark := len(e.words)
	e.push(e.plainInstance(f))
	for arg := range e.List(e.Node(call).B) {
		if t := e.Info(arg).Type; t.Kind() == types.Pointer {
			pointers = append(pointers, copied{e.place(arg), len(e.words) - mark})
			e.push(e.b.Local(e.typeOf(e.Types.Elem(t))))
		} else {
			e.push(e.value(arg))
		}
	}
	for _, p := range pointers {
		value := e.load(p.place)
		e.b.Store(e.words[mark+p.operand], value)
	}
	result := e.finishCall(call, f, mark)
	for _, p := range pointers {
		e.store(p.place, e.b.Load(e.b.Arg(result, p.operand)))
	}
	return result
}
