package golang

import (
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A library's functions take data by value, and a pointer as a pointer to a whole local
// variable, which is how GLSL passes its in and its inout parameters.

func (c *compiler) link(id ir.ID, name string, linkage grammar.LinkageType) {
	c.m.Capability(grammar.CapabilityLinkage)
	c.m.Decorate(id, grammar.DecorationLinkageAttributes, append(ir.AppendText(nil, name), ir.Word(linkage))...)
}

// unlinkable says why a function cannot be exported or imported, or returns "".
func (c *compiler) unlinkable(fn *types.Func) string {
	signature := fn.Signature()
	if signature.Recv() != nil || signature.TypeParams().Len() > 0 {
		return "it is a method or has type parameters"
	}
	for _, each := range slices.Concat(slices.Collect(signature.Params().Variables()), slices.Collect(signature.Results().Variables())) {
		t := c.lookUp(each.Type())
		if t.kind == kindPointer && each.Kind() == types.ParamVar {
			t = t.elem
		}
		if t.id == 0 || t.hasString {
			return "a library cannot pass " + c.spell(each.Type())
		}
	}
	return ""
}

func (c *compiler) exportFunctions() {
	c.stage = front.Fragment // which has the most built-in functions
	exports := 0
	for _, fn := range c.ownFunctions() {
		decl := c.funcs[fn]
		if !fn.Exported() || decl.Recv != nil || decl.Body == nil || c.stageOf(fn) != nil || directiveOf(decl.Doc).verb == "import" {
			continue
		}
		if why := c.unlinkable(fn); why != "" {
			c.WarnAt(spanOf(fn), "%s is left out of the library: %s", fn.Name(), why)
			continue
		}
		attempt(func() { c.export(fn) })
		exports++
	}
	if exports == 0 {
		c.Errorf(diag.Pos(c.syntax[0].Package), "the library would be empty: it takes the functions whose names start with a capital letter")
	}
}

// export defines a function with the library's way of passing, which calls the Go function.
func (c *compiler) export(fn *types.Func) {
	target := c.calleeOf(fn, nil, spanOf(fn))
	f := c.begin(fn.Name(), target)
	f.describeFunction(fn.Name())
	var args []value
	for param := range fn.Signature().Params().Variables() {
		arg := value{t: c.lookUp(param.Type())}
		if arg.t.kind == kindPointer {
			id := f.b.Param(c.m.Pointer(grammar.StorageClassFunction, arg.t.elem.id))
			arg.place = c.newRoot(root{name: param.Name(), id: id, class: grammar.StorageClassFunction, t: arg.t.elem}).whole()
		} else {
			arg.id = f.b.Param(arg.t.id)
		}
		args = append(args, arg)
	}
	f.returnValues(f.apply(target, args, spanOf(fn)))
	f.end(f.resultType(f.resultsOf(target, spanOf(fn)), spanOf(fn)))
	c.link(f.id, fn.Name(), grammar.LinkageTypeExport)
}

// callImport calls a function that a library defines: one with no body, or with the directive "import [NAME]".
func (f *function) callImport(target *callee, args []value, pos span) []value {
	fn := target.fn
	declared := []note{{spanOf(fn), "it is declared here"}}
	if why := f.unlinkable(fn); why != "" {
		f.failWith(declared, pos, "%s cannot come from a library: %s", fn.Name(), why)
	}
	if !f.Imports {
		f.failWith(declared, pos, "%s has no body on a device; give it one, or link a library that exports it", fn.Name())
	}
	operands, copies := make([]ir.ID, len(args)), make([]value, len(args))
	for i, arg := range args {
		if operands[i] = arg.id; arg.t.refers {
			pointee := f.dereference(arg, pos)
			copies[i] = f.inMemory(f.settle(pointee, pointee.t, pos), pos)
			operands[i] = copies[i].place.root.id
		}
	}
	models := f.resultsOf(target, pos)
	result := f.resultType(models, pos)
	if f.imports[fn] == 0 {
		f.imports[fn] = f.declareImport(append(slices.Clip(target.directive.words), fn.Name())[0], target, result, operands)
	}
	id := f.b.Emit(grammar.OpFunctionCall, result, append([]ir.ID{f.imports[fn]}, operands...)...)
	for i, arg := range args {
		if arg.t.refers {
			f.store(f.dereference(arg, pos), copies[i], pos)
		}
	}
	return f.unpack(id, models)
}

func (c *compiler) declareImport(name string, target *callee, result ir.ID, operands []ir.ID) ir.ID {
	f := c.begin(name, target)
	for _, operand := range operands {
		f.b.Param(c.m.Type(operand))
	}
	f.end(result)
	c.link(f.id, name, grammar.LinkageTypeImport)
	return f.id
}
