package golang

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// stage describes a kind of entry point.
type stage struct {
	verb     string
	stage    front.Stage
	model    grammar.ExecutionModel
	builtins string // the type in package gpu of its first parameter
	form     string
}

var stages = [...]stage{
	{"compute", front.Compute, grammar.ExecutionModelGLCompute, "Compute", "func(gpu.Compute, *Resources, *Shared)"},
	{"vertex", front.Vertex, grammar.ExecutionModelVertex, "Vertex", "func(gpu.Vertex, *Resources, Inputs) (gpu.Vec4, Outputs)"},
	{"fragment", front.Fragment, grammar.ExecutionModelFragment, "Fragment", "func(gpu.Fragment, *Resources, Inputs) Outputs"},
}

func (c *compiler) stageOf(fn *types.Func) *stage {
	verb := directiveOf(c.funcs[fn].Doc).verb
	if i := slices.IndexFunc(stages[:], func(s stage) bool { return s.verb == verb }); i >= 0 {
		return &stages[i]
	}
	return nil
}

func (c *compiler) compileEntryPoints() {
	entries := slices.DeleteFunc(c.ownFunctions(), func(fn *types.Func) bool { return c.stageOf(fn) == nil })
	var names []string
	for _, fn := range entries {
		names = append(names, fn.Name())
	}
	all, packageClause := entries, diag.Pos(c.syntax[0].Package)
	switch at := slices.Index(names, c.Entry); {
	case len(entries) == 0:
		c.Errorf(packageClause, "there is no entry point; put //gpu:compute, //gpu:vertex or //gpu:fragment above a function, or compile a library")
		return
	case at >= 0:
		entries = entries[at : at+1]
	case c.Entry != "" && (c.Entry != "main" || len(entries) > 1):
		c.Errorf(packageClause, "there is no entry point %s%s", c.Entry, suggest(c.Entry, names))
		return
	}
	var compiled []stageInterface
	for _, fn := range entries {
		name := fn.Name()
		if len(entries) == 1 {
			name = "main"
		}
		attempt(func() { compiled = append(compiled, c.compileEntryPoint(fn, name)) })
	}
	if c.Errors == 0 {
		c.matchStages(compiled, all)
	}
}

// entryPoint is the function that a device calls. It gathers the Go function's arguments, calls
// it, and hands its results on.
type entryPoint struct {
	*function
	kind     *stage
	fn       *types.Func
	settings settings
	stageInterface
}

func (c *compiler) compileEntryPoint(fn *types.Func, name string) stageInterface {
	if signature := fn.Signature(); signature.Recv() != nil || signature.TypeParams().Len() > 0 || signature.Variadic() || c.funcs[fn].Body == nil {
		c.fail(spanOf(fn), "%s: an entry point must be a plain function with a body; its form is %s", fn.Name(), c.stageOf(fn).form)
	}
	target := c.calleeOf(fn, nil, spanOf(fn))
	f, d := c.begin(name, target), target.directive
	f.describeFunction(name)
	e := &entryPoint{f, c.stageOf(fn), fn, settings{c, d.pos, d.words}, stageInterface{name: fn.Name(), model: c.stageOf(fn).model, passed: map[uint32]*root{}}}
	c.stage = e.kind.stage
	c.m.Add(grammar.OpEntryPoint, 0, ir.AppendText([]ir.Word{ir.Word(e.kind.model), f.id}, name)...)

	args, rest := e.commonArguments()
	if c.stage == front.Compute {
		args = append(args, e.kernelArguments(args[0], rest)...)
	} else {
		args = append(args, e.graphicsArguments(rest)...)
	}
	f.untilUnreachable(func() {
		e.writeOutputs(f.apply(target, args, spanOf(fn)))
		f.b.Emit(grammar.OpReturn, 0)
	})
	f.end(c.m.Void())
	return e.stageInterface
}

func (e *entryPoint) refuseSignature(pos span, what string) {
	e.failWith([]note{{e.settings.pos, "it is a " + e.kind.verb + " entry point"}}, pos, "%s: %s; its form is %s", e.fn.Name(), what, e.kind.form)
}

func (e *entryPoint) mode(mode grammar.ExecutionMode, operands ...ir.Word) {
	e.m.Intern(grammar.OpExecutionMode, 0, append([]ir.Word{e.id, ir.Word(mode)}, operands...)...)
}

// commonArguments returns the built-ins and the resources, and the parameters that follow them.
func (e *entryPoint) commonArguments() (args []value, rest []*types.Var) {
	signature := e.fn.Signature()
	rest = slices.Collect(signature.Params().Variables())
	gpu := e.imported[gpuPath]
	if len(rest) == 0 || gpu == nil || !types.Identical(rest[0].Type(), gpu.Scope().Lookup(e.kind.builtins).Type()) {
		e.refuseSignature(spanOf(e.fn), "the first parameter must be a gpu."+e.kind.builtins)
	}
	args, rest = []value{e.builtins(e.lookUp(rest[0].Type()))}, rest[1:]
	if len(rest) == 0 {
		return args, nil
	}
	t := e.lookUp(rest[0].Type())
	if t.kind == kindPointer && t.elem.kind == kindStruct {
		args = append(args, value{t: t, place: e.resources(t.elem).whole()})
		e.resourcesBound = e.bound[t.elem]
		return args, rest[1:]
	}
	if e.stage == front.Compute || t.refers {
		e.refuseSignature(spanOf(rest[0]), "the second parameter must be a pointer to a struct of resources")
	}
	return args, rest
}

// builtins returns a stage's first parameter. Each field becomes a variable when it is first used.
func (c *compiler) builtins(t *typ) value {
	if c.bundles[t] == nil {
		made := make([]value, len(t.fields))
		c.bundles[t] = c.newRoot(root{name: "the built-ins", t: t, field: func(i int, pos span) value {
			if made[i].t == nil {
				if name, _ := c.tagOf(t.source, i).text("builtin"); strings.Contains(name, "Subgroup") {
					c.requireSubgroups(t.structure().Field(i).Name(), pos)
				}
				r := c.interfaceVariable(t.structure().Field(i), t.fields[i].t, grammar.StorageClassInput)
				r.readOnly = "is an input; copy it to a variable"
				c.decorateBuiltIn(r, c.tagOf(t.source, i))
				made[i] = value{t: r.t, place: r.whole()}
			}
			return made[i]
		}})
	}
	return value{t: t, place: c.bundles[t].whole()}
}

func (e *entryPoint) kernelArguments(builtins value, rest []*types.Var) []value {
	e.settings.allow("a kernel", "size=")
	size := e.workgroupSize()
	e.mode(grammar.ExecutionModeLocalSize, size[:]...)
	if e.fn.Signature().Results().Len() > 0 {
		e.refuseSignature(spanOf(e.fn), "a kernel has no results")
	}
	if len(rest) == 0 {
		return nil
	}
	t := e.usable(rest[0].Type(), spanOf(rest[0]))
	if len(rest) > 1 || t.kind != kindPointer || t.elem.refers {
		e.refuseSignature(spanOf(rest[len(rest)-1]), "the third and last parameter must point to the shared memory, which holds no pointers or slices")
	}
	if t.elem.id == 0 {
		return []value{e.address(e.local(t.elem, "the shared memory", spanOf(rest[0])), spanOf(rest[0]))}
	}
	shared := e.interfaceVariable(rest[0], t.elem, grammar.StorageClassWorkgroup).whole()
	_, path, _ := types.LookupFieldOrMethod(builtins.t.source, false, nil, "LocalIndex")
	e.clearTogether(value{t: t.elem, place: shared}, e.load(e.field(builtins, path[0], nowhere)), uint32(size[0]*size[1]*size[2]))
	build.Barrier(e.b, grammar.ScopeWorkgroup, grammar.MemorySemanticsWorkgroupMemory)
	return []value{{t: t, place: shared}}
}

// workgroupSize reads "size=X,Y,Z", where each is a number or a constant of the package.
func (e *entryPoint) workgroupSize() [3]ir.Word {
	const maxInvocations = 1 << 24
	text, _ := e.settings.text("size")
	size, parts, volume := [3]ir.Word{1, 1, 1}, strings.Split(text, ","), uint64(1)
	for i, part := range parts {
		number, _ := strconv.ParseUint(part, 10, 32)
		if named, ok := e.root.Scope().Lookup(part).(*types.Const); ok {
			number, _ = constant.Uint64Val(constant.ToInt(named.Val()))
		}
		if volume *= min(number, maxInvocations+1); i >= len(size) || volume == 0 || volume > maxInvocations {
			e.failWith([]note{{spanOf(e.fn), "for this kernel"}}, e.settings.pos,
				"a kernel needs its workgroup size as one to three positive numbers or constants, as in size=64 or size=8,8")
		}
		size[i] = ir.Word(number)
	}
	return size
}

// clearTogether zeroes shared memory, with the work spread over the workgroup's invocations.
func (f *function) clearTogether(v value, invocation ir.ID, invocations uint32) {
	clearOne := func(v value) { f.write(v.place, f.zero(v.t)) }
	switch t := v.t; {
	case t.id == 0:
	case !t.hasArray:
		f.choose(f.operate(token.EQL, invocation, f.m.ConstUint(0)), func() { clearOne(v) }, nil)
	case t.kind == kindStruct:
		for i, field := range t.fields {
			if field.exists() {
				f.clearTogether(f.field(v, i, nowhere), invocation, invocations)
			}
		}
	case t.elem.hasArray && t.elem.scalars > t.length:
		f.repeat(f.length(v), func(i ir.ID) { f.clearTogether(f.element(v, i, nowhere), invocation, invocations) })
	default:
		f.count(nil, invocation, f.m.ConstUint(uint32(t.length)), f.m.ConstUint(invocations), func(i ir.ID) { clearOne(f.element(v, i, nowhere)) })
	}
}
