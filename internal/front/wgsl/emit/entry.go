package emit

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

type entries struct {
	kernels []kernel
	walker  program.Walker

	// These belong to the entry point that is being made.
	function  ir.ID
	stage     front.Stage
	variables []ir.ID // all its inputs and outputs, used or not
	outputs   []ir.ID
	builtins  []builtinInput
}

// kernel is a compute shader.
type kernel struct {
	instance
	size [3]ir.ID
}

type builtinInput struct {
	kind     grammar.BuiltIn
	variable ir.ID
}

func (n *entries) reset() { n.kernels = n.kernels[:0] }

var models = [...]grammar.ExecutionModel{
	front.Vertex: grammar.ExecutionModelVertex, front.Fragment: grammar.ExecutionModelFragment, front.Compute: grammar.ExecutionModelGLCompute,
}

// beginEntryPoint starts the function, readies its memory and binds its parameters to the stage's inputs.
func (e *Emitter) beginEntryPoint(in instance, f *program.Function) {
	n := &e.entries
	n.function, n.stage, n.variables, n.outputs, n.builtins = in.id, f.Stage, n.variables[:0], n.outputs[:0], n.builtins[:0]
	e.begin(in, e.b.Intern(grammar.OpTypeFunction, 0, e.b.Void()))
	e.openBody(in)
	switch f.Stage {
	case front.Compute:
		n.kernels = append(n.kernels, kernel{in, e.workgroupSize(f)})
	case front.Fragment:
		e.mode(grammar.ExecutionModeOriginUpperLeft)
	}
	e.initializeMemory(f)
	for param := range e.List(e.Node(f.Decl).A) {
		mark, t := len(e.words), e.Info(param).Type
		for id := range e.StageVariables(param) {
			e.at(param)
			e.push(e.input(id))
		}
		if t.Kind() == types.Struct {
			e.bindValue(param, e.composite(t, mark), 0)
		} else {
			e.bindValue(param, e.pop(mark)[0], 0)
		}
	}
	if result := e.Node(f.Decl).B; result != 0 {
		for id := range e.StageVariables(result) {
			n.outputs = append(n.outputs, e.output(id))
		}
	}
	if f.Stage == front.Vertex { // WebGPU's points are one pixel wide, and Vulkan's have no size unless it is written
		e.b.Store(e.builtinVariable(grammar.StorageClassOutput, grammar.BuiltInPointSize, "point_size", types.F32), e.filled(types.F32, 1))
	}
	mark := len(e.words)
	e.words = append(ir.AppendText(append(e.words, ir.Word(models[f.Stage]), in.id), e.NameOf(in.decl)), n.variables...)
	words := e.pop(mark)
	if len(words) > ir.MaxOperands {
		e.errorf(in.decl, "this entry point's name and interface are too long for SPIR-V")
	}
	e.b.SetPos(e.b.Add(grammar.OpEntryPoint, 0, words...), e.pos(in.decl))
}

func (e *Emitter) mode(mode grammar.ExecutionMode) {
	e.b.Add(grammar.OpExecutionMode, 0, e.entries.function, ir.Word(mode))
}

func (e *Emitter) workgroupSize(f *program.Function) (size [3]ir.ID) {
	for i, arg := range f.Size {
		switch {
		case arg == 0:
			size[i] = e.uint(1)
		case e.Info(arg).Phase == program.Const:
			size[i] = e.uint(uint32(e.Constants.Int(e.Info(arg).Operand(), 0)))
		case e.Info(arg).Type == types.I32:
			size[i] = e.b.Intern(grammar.OpSpecConstantOp, e.typeOf(types.U32), ir.Word(grammar.OpIAdd), e.specialized(arg), e.uint(0))
		default:
			size[i] = e.specialized(arg)
		}
	}
	return size
}

// finishEntryPoints states the workgroup sizes. Before Vulkan 1.3, one that is an override can only
// be stated for the whole module.
func (e *Emitter) finishEntryPoints() {
	env, stated := e.unit.Options.Target, false
	for _, k := range e.entries.kernels {
		operands, fixed := []ir.Word{k.id, ir.Word(grammar.ExecutionModeLocalSize), 1, 1, 1}, true
		for i, id := range k.size {
			n, known := e.b.ConstBits(id)
			operands[2+i], fixed = ir.Word(max(n, 1)), fixed && known
		}
		if !fixed && env.API == target.Vulkan && env.Version >= 13 {
			e.b.Add(grammar.OpExecutionModeId, 0, k.id, ir.Word(grammar.ExecutionModeLocalSizeId), k.size[0], k.size[1], k.size[2])
			continue
		}
		if e.b.Add(grammar.OpExecutionMode, 0, operands...); !fixed && !stated {
			e.stateModuleSize(k)
			stated = true
		}
	}
}

func (e *Emitter) stateModuleSize(k kernel) {
	for _, other := range e.entries.kernels {
		if other.size != k.size {
			e.errorf(k.decl, "the workgroup size of '%s' has an override, and before Vulkan 1.3 it would be that of '%s' too: "+
				"compile one with --entry, or use --target-env=vulkan1.3", e.NameOf(k.decl), e.NameOf(other.decl))
			return
		}
	}
	size := e.b.Add(grammar.OpSpecConstantComposite, e.typeOf(types.Vector(types.U32, 3)), k.size[:]...)
	e.b.Decorate(size, grammar.DecorationBuiltIn, ir.Word(grammar.BuiltInWorkgroupSize))
}

func (e *Emitter) initializeMemory(f *program.Function) {
	var share share
	for _, id := range e.entries.walker.Reach(e.Program, f.Decl) {
		if e.Kind(id) != syntax.Var {
			continue
		}
		if e.at(id); e.isDerived(id) {
			e.store(e.global(id), e.value(e.Node(id).B))
		} else if e.Info(id).Space == types.Workgroup {
			if share.first == 0 {
				size := e.entries.kernels[len(e.entries.kernels)-1].size
				share.first, share.stride = e.loadBuiltin(grammar.BuiltInLocalInvocationIndex), e.times(e.times(size[0], size[1]), size[2])
			}
			e.clear(cursor{typ: e.Info(id).Type, pointer: e.pointer(e.global(id))}, share)
		}
	}
	if share.first != 0 {
		e.barrier(grammar.MemorySemanticsWorkgroupMemory)
	}
}

// share is an invocation's part of the work of a workgroup: every stride-th item from the first.
type share struct{ first, stride ir.ID }

// clear sets workgroup memory to zero. The invocations share the elements of arrays.
func (e *Emitter) clear(c cursor, s share) {
	if c.typ.Kind() == types.Struct && e.Types.Contents(c.typ)&types.HasArray != 0 && !e.isTooLarge() {
		for i := range e.Types.NumParts(c.typ) {
			e.clear(e.part(c, step{number: uint32(i)}), s)
		}
		return
	}
	if c.typ.Kind() != types.Array {
		e.flow.If(build.Binary(e.b, build.Equal, s.first, e.uint(0)), 0)
		e.b.Store(c.pointer, e.b.Null(e.typeOf(c.typ)))
		e.flow.End()
		return
	}
	e.countedLoop(s.first, e.elementsIn(c.typ), s.stride, func(i ir.ID) {
		for inner := e.Types.Elem(c.typ); inner.Kind() == types.Array; inner = e.Types.Elem(inner) {
			each := e.elementsIn(inner)
			c, i = e.part(c, step{index: build.Binary(e.b, build.Divide, i, each)}), build.Binary(e.b, build.Remainder, i, each)
		}
		c = e.part(c, step{index: i})
		e.b.Store(c.pointer, e.b.Null(e.typeOf(c.typ)))
	})
}

// elementsIn returns how many things that are not arrays an array of arrays has.
func (e *Emitter) elementsIn(t types.Type) ir.ID {
	if t.Kind() != types.Array {
		return e.uint(1)
	}
	return e.times(build.Convert(e.b, e.lengthOf(t), e.typeOf(types.U32)), e.elementsIn(e.Types.Elem(t)))
}

// times multiplies unsigned numbers, which are often constants.
func (e *Emitter) times(x, y ir.ID) ir.ID {
	a, knownA := e.b.ConstBits(x)
	switch b, knownB := e.b.ConstBits(y); {
	case knownA && knownB:
		return e.uint(uint32(a * b))
	case knownB && b == 1:
		return x
	}
	return build.Binary(e.b, build.Multiply, x, y)
}

// linearIndex computes global_invocation_index or workgroup_index.
func (e *Emitter) linearIndex(value builtin.Value) ir.ID {
	b, id, groups := e.b, e.loadBuiltin(builtin.Values[value].SPIRV), e.loadBuiltin(grammar.BuiltInNumWorkgroups)
	index := b.Extract(id, 2)
	for _, axis := range [...]int{1, 0} {
		extent := b.Extract(groups, axis)
		if value == builtin.GlobalIndex {
			extent = e.times(extent, e.entries.kernels[len(e.entries.kernels)-1].size[axis])
		}
		index = build.Binary(b, build.Add, e.times(index, extent), b.Extract(id, axis))
	}
	return index
}
