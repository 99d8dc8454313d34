package golang

import (
	"go/types"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// intrinsic is a call of one of gpu's functions with the directive "intrinsic NAME [VARIANT...]".
type intrinsic struct {
	*function
	fn      *types.Func
	variant []string
	args    []value
	result  ir.ID // the type of the first result, if there is one
	pos     span
}

func (f *function) callIntrinsic(target *callee, args []value, pos span) []value {
	results := f.resultsOf(target, pos)
	c := intrinsic{function: f, fn: target.fn, variant: target.directive.words[1:], args: args, pos: pos}
	if len(results) > 0 {
		c.result = results[0].t.id
	}
	switch name := target.directive.words[0]; name {
	case "frexp":
		results[0].id, results[1].id = build.Frexp(f.b, args[0].id)
	case "combine":
		f.requirePresent(args[0], pos)
		f.requirePresent(args[1], pos)
		results[0].place, results[0].parts = args[0].place, args[1:]
	default:
		if id := c.emit(name); len(results) > 0 {
			results[0].id = id
		}
	}
	return results
}

func (c *intrinsic) emit(name string) ir.ID {
	b, x := c.b, c.args[0].id
	switch name {
	case "math":
		return build.Call(b, choice(c, "abs sign min max clamp", build.Abs, build.Sign, build.Min, build.Max, build.Clamp), idsIn(c.args)...)
	case "dot":
		return build.Dot(b, x, c.args[1].id)
	case "mix":
		weight := c.args[2].id
		if b.Type(weight) != c.result {
			weight = build.Splat(b, c.result, weight)
		}
		return b.GLSL(grammar.GLSLFMix, c.result, x, c.args[1].id, weight)
	case "convert":
		return build.Convert(b, x, c.result)
	case "splat":
		return build.Splat(b, c.result, x)
	case "extractBits":
		return build.ExtractBits(b, x, c.args[1].id, c.args[2].id)
	case "insertBits":
		return build.InsertBits(b, x, c.args[1].id, c.args[2].id, c.args[3].id)
	case "derivative":
		if c.stage != front.Fragment {
			c.fail(c.pos, "%s needs neighbouring fragments, so only a fragment shader can use it", c.nameOf(c.fn))
		}
		return build.Derivative(b, choice(c, "x y width", grammar.OpDPdx, grammar.OpDPdy, grammar.OpFwidth), x)
	case "discard":
		return c.discard()
	case "barrier":
		build.Barrier(b, grammar.ScopeWorkgroup,
			grammar.MemorySemanticsWorkgroupMemory|grammar.MemorySemanticsUniformMemory|grammar.MemorySemanticsImageMemory)
		return 0
	case "atomic":
		return c.atomic()
	case "reduce":
		return c.reduce()
	}
	return c.onImage(name)
}

// choice returns the option whose name is the first word of the call's variant.
func choice[T any](c *intrinsic, names string, options ...T) T {
	return options[slices.Index(strings.Fields(names), c.variant[0])]
}

func idsIn(values []value) []ir.ID {
	ids := make([]ir.ID, len(values))
	for i, v := range values {
		ids[i] = v.id
	}
	return ids
}

// discard keeps the invocation as a helper where SPIR-V can, so that its neighbours' derivatives stay defined.
func (c *intrinsic) discard() ir.ID {
	if c.m.Version >= grammar.V1_6 {
		return c.b.Emit(grammar.OpDemoteToHelperInvocation, 0)
	}
	return c.b.Emit(grammar.OpKill, 0)
}

func (c *intrinsic) atomic() ir.ID {
	op := choice(c, "load store add min max and or xor exchange compareExchange", build.AtomicLoad, build.AtomicStore, build.AtomicAdd, build.AtomicMin, build.AtomicMax,
		build.AtomicAnd, build.AtomicOr, build.AtomicXor, build.AtomicExchange, build.AtomicCompareExchange)
	c.requirePresent(c.args[0], c.pos)
	p, values := c.args[0].place, idsIn(c.args[1:])
	if op != build.AtomicLoad {
		c.requireWritable(p.root, c.pos)
	}
	if op != build.AtomicStore {
		c.requireReadable(p.root, c.pos)
	}
	if !p.root.isShared() {
		c.fail(c.pos, "atomics work on buffers and shared memory, and %s is neither; no other invocation sees it, so use a plain assignment", p.root.name)
	}
	pointer := c.pointer(p)
	if c.args[0].t.kind == kindHandle {
		if build.ImageTypeOf(c.m, p.t.id).Format != grammar.ImageFormatR32ui {
			c.fail(c.pos, "atomics need %s to be tagged format=r32ui", p.root.name)
		}
		pointer = c.markNonUniform(p, build.TexelPointer(c.b, c.result, c.markNonUniform(p, pointer), values[0], 0))
		values = values[1:]
	}
	return build.Atomically(c.b, op, pointer, build.Relaxed(c.m, grammar.ScopeDevice), values...)
}

func (c *intrinsic) reduce() ir.ID {
	c.requireSubgroups(c.nameOf(c.fn), c.pos)
	operation := grammar.GroupOperationReduce
	if slices.Contains(c.variant, "inclusive") {
		operation = grammar.GroupOperationInclusiveScan
	} else if slices.Contains(c.variant, "exclusive") {
		operation = grammar.GroupOperationExclusiveScan
	}
	return build.Reduce(c.b, choice(c, "add mul min max and or xor", build.ReduceAdd, build.ReduceMultiply, build.ReduceMin, build.ReduceMax,
		build.ReduceAnd, build.ReduceOr, build.ReduceXor), operation, c.args[0].id)
}

func (c *compiler) requireSubgroups(what string, pos span) {
	if c.forOpenGL() {
		c.fail(pos, "%s needs subgroups, which SPIR-V for OpenGL lacks; target vulkan1.1 or later", what)
	}
	if c.m.Version < grammar.V1_3 {
		c.fail(pos, "%s needs SPIR-V 1.3; target vulkan1.1 or later", what)
	}
}
