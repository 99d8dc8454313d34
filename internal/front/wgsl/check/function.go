package check

import (
	"math"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

func (c *Checker) function(id syntax.ID) {
	n, outer := c.Node(id), c.filters
	*c.Info(id) = program.Info{Class: program.Declared, Index: uint32(len(c.Functions))}
	c.Functions = append(c.Functions, program.Function{Decl: id, Result: types.Void, FirstUse: int32(len(c.Uses))})
	c.usage.forbidden = append(c.usage.forbidden, [numStages]syntax.ID{})
	f := c.Function(id)

	a := c.Attributes[c.attributes(id, onFunction)]
	c.functionAttributes(f, &a)
	c.signature(f, f.Stage != front.NoStage || a.Broken)
	if f.MustUse && n.B == 0 {
		c.errorf(a.Nodes[program.MustUse], "@must_use is for a function that returns a value")
	}
	if f.Stage != front.NoStage {
		c.checkInterface(f)
	}
	if n.C != 0 {
		c.functionBody(f)
	} else {
		c.imported(f)
	}
	f.EndUse, c.filters = int32(len(c.Uses)), outer
}

func (c *Checker) functionAttributes(f *program.Function, a *program.Attributes) {
	for i, stage := range stages {
		if at := a.Nodes[program.Vertex+program.Attribute(i)]; at != 0 && f.Stage != front.NoStage {
			c.errorf(at, "'%s' is a %s shader already, and can have only one stage", f.Decl, f.Stage)
			f.Stage, a.Broken = front.NoStage, true
			break
		} else if at != 0 {
			f.Stage = stage
		}
	}
	f.MustUse = a.Has(program.MustUse)
	switch size := a.Nodes[program.WorkgroupSize]; {
	case a.Broken:
	case f.Stage == front.Compute && size == 0:
		c.errorf(f.Decl, "the compute shader '%s' needs @workgroup_size", f.Decl)
	case f.Stage != front.Compute && size != 0:
		c.errorf(size, "@workgroup_size is for a function with @compute")
	case size != 0:
		c.workgroupSize(f, size)
	}
}

func (c *Checker) workgroupSize(f *program.Function, attribute syntax.ID) {
	const subject = "a workgroup's size"
	scalars, count := types.Ints&^types.Abstract, 0
	for arg := range c.List(c.Node(attribute).A) {
		typ := c.value(arg)
		if typ == types.Invalid || !c.checkPhase(arg, program.Override, subject) {
			return
		}
		if !typ.IsScalar() || scalars.Accepting(typ) == 0 {
			c.errorf(arg, "the arguments of @workgroup_size must be all i32 or all u32, and this is '%s'", typ)
			return
		}
		scalars, f.Size[count], count = scalars.Accepting(typ), arg, count+1
	}
	total := 1.0
	for _, arg := range f.Size[:count] {
		if !c.convert(arg, scalars.Best()) || c.Info(arg).Phase != program.Const {
			continue
		}
		if total *= float64(c.intOf(arg)); c.intOf(arg) < 1 {
			c.errorf(arg, "%s must be at least 1, and is %d", subject, c.intOf(arg))
		}
	}
	if total > math.MaxUint32 {
		c.errorf(attribute, "a workgroup must have fewer than 2^32 invocations")
	}
}

func (c *Checker) signature(f *program.Function, isEntryPoint bool) {
	n, at := c.Node(f.Decl), nowhere
	if isEntryPoint {
		at = onStageIO
	}
	if c.Count(n.A) > maxParams {
		c.errorf(f.Decl, "a function can have at most %d parameters", maxParams)
	}
	for param := range c.List(n.A) {
		typ := c.typeOf(c.Node(param).A)
		if !c.checkContents(c.Node(param).A, typ, types.Unconstructible&^types.NotPlain, "a parameter") {
			typ = types.Invalid
		}
		if c.typed(param, typ, at); typ.Kind() == types.Pointer || typ.IsHandle() {
			c.Info(param).Root = param
		}
	}
	if n.B != 0 {
		name := c.Node(n.B).A
		if f.Result = c.typeOf(name); !c.checkContents(name, f.Result, types.Unconstructible, "a function's result") {
			f.Result = types.Invalid
		}
		c.typed(n.B, f.Result, at)
	}
}

func (c *Checker) functionBody(f *program.Function) {
	n := c.Node(f.Decl)
	c.body.function = f
	behavior := c.statement(n.C)
	if c.body.function = nil; n.B != 0 && behavior&program.Next != 0 && n.Flags&syntax.Damaged == 0 && f.Result != types.Invalid {
		c.messages.ErrorAt(diag.Range{Start: n.End - 1, End: n.End}, "'%s' can reach its end without returning a '%s'",
			c.NameOf(f.Decl), c.Types.String(f.Result))
	}
	if !c.options.AllWarnings || n.Flags&syntax.Damaged != 0 {
		return
	}
	for id := range c.Within(n.C) {
		if info := c.Info(id); c.Kind(id).IsDeclaration() && info.Class != program.Invalid && info.Flags&program.Used == 0 {
			c.messages.WarnAt(c.NameRange(id), "'%s' is never used", c.NameOf(id))
		}
	}
}

// imported checks a function that has no body. It may do anything through its pointers.
func (c *Checker) imported(f *program.Function) {
	if !c.options.Imports && !c.options.Library || f.Stage != front.NoStage {
		c.errorf(f.Decl, "'%s' has no body; only a function that a linked library supplies may end with ';'", f.Decl)
	}
	for param := range c.List(c.Node(f.Decl).A) {
		if info := c.Info(param); info.Type.Kind() == types.Pointer {
			_, info.Access = c.Types.Memory(info.Type)
		}
	}
}
