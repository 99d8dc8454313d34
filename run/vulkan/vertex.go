package vulkan

import (
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const vertexEntry = "goshade.vertex"

// vertexShader builds the stage that covers the picture with one triangle.
type vertexShader struct {
	ir.Builder
	job       *job.Job
	variables []ir.ID
}

// withVertexShader adds that stage to a copy of a fragment shader's module, where its
// outputs can have the very types of the inputs.
func withVertexShader(j *job.Job) *ir.Module {
	b := &vertexShader{job: j}
	b.Attach(j.Module.Clone())
	b.Renumber()
	b.Reintern()
	b.clearOutputs()
	main := b.Reserve()
	b.Begin(main, b.Intern(grammar.OpTypeFunction, 0, b.Void()), 0)
	b.Start(b.NewLabel())

	// The corners are (0, 0), (0, 2) and (2, 0) in u and v, which faces the front.
	float, integer := b.Float(32), b.Int(32, true)
	index := b.Load(b.builtIn(grammar.StorageClassInput, integer, grammar.BuiltInVertexIndex))
	coordinate := func(corner int32, at, elsewhere float32) ir.ID {
		return b.Emit(grammar.OpSelect, float, b.Emit(grammar.OpIEqual, b.Bool(), index, b.ConstInt(corner)), b.ConstFloat(at), b.ConstFloat(elsewhere))
	}
	zero, one, vec4 := b.ConstFloat(0), b.ConstFloat(1), b.Vector(float, 4)
	position := b.Emit(grammar.OpCompositeConstruct, vec4, coordinate(2, 3, -1), coordinate(1, 3, -1), zero, one)
	b.Store(b.builtIn(grammar.StorageClassOutput, vec4, grammar.BuiltInPosition), position)
	place := []ir.ID{coordinate(2, 2, 0), coordinate(1, 2, 0), zero, one}
	for i, v := range j.Variables {
		if v.Class == grammar.StorageClassInput && !v.IsBuiltIn() && slices.Contains(j.Entry.Interface, v.ID) {
			b.feed(v, j.Data[i], place)
		}
	}
	b.Emit(grammar.OpReturn, 0)
	b.End()
	b.Add(grammar.OpEntryPoint, 0, append(ir.AppendText([]ir.Word{ir.Word(grammar.ExecutionModelVertex), main}, vertexEntry), b.variables...)...)
	return b.Module
}

// clearOutputs has the fragment shader start by zeroing its outputs, so that what it leaves
// unwritten is zero here as it is in the interpreter.
func (b *vertexShader) clearOutputs() {
	for _, v := range b.job.Variables {
		if v.Class == grammar.StorageClassOutput && v.Used && !v.IsBuiltIn() && b.Arg(v.ID, 1) == 0 {
			b.store(v.ID, v.Type, 0, func(t *analysis.Type, _ int) ir.ID { return b.number(t, nil) })
		}
	}
	entry := &b.Functions[slices.IndexFunc(b.Functions, func(f *ir.Function) bool { return f.ID == b.job.Entry.Function })].Blocks[0]
	start := 0
	for i, id := range entry.Insts {
		if b.Op(id) == grammar.OpVariable {
			start = i + 1
		}
	}
	entry.Insts = slices.Concat(entry.Insts[:start], b.Take(), entry.Insts[start:])
}

func (b *vertexShader) variable(class grammar.StorageClass, typ ir.ID) ir.ID {
	id := b.Add(grammar.OpVariable, b.Pointer(class, typ), ir.Word(class))
	b.variables = append(b.variables, id)
	return id
}

func (b *vertexShader) builtIn(class grammar.StorageClass, typ ir.ID, which grammar.BuiltIn) ir.ID {
	id := b.variable(class, typ)
	b.Decorate(id, grammar.DecorationBuiltIn, ir.Word(which))
	return id
}

// feed writes an output that matches an input: the bound value, or else the place in the picture.
func (b *vertexShader) feed(v *job.Variable, data []byte, place []ir.ID) {
	output := b.variable(grammar.StorageClassOutput, v.Type.ID)
	for _, decoration := range [...]grammar.Decoration{grammar.DecorationLocation, grammar.DecorationComponent} {
		if value, ok := b.job.Index.Value(v.ID, decoration); ok {
			b.Decorate(output, decoration, ir.Word(value))
		}
	}
	b.store(output, v.Type, 0, func(t *analysis.Type, offset int) ir.ID {
		if data != nil || !b.job.Interpolated(v) {
			return b.number(t, data[min(offset, len(data)):])
		}
		return b.narrow(t, place[offset/t.Size])
	})
}

// store writes a number at a time, which is all that a 16-bit type may allow.
func (b *vertexShader) store(pointer ir.ID, t *analysis.Type, offset int, number func(t *analysis.Type, offset int) ir.ID) {
	if t.Kind == analysis.Number {
		b.Store(pointer, number(t, offset))
	}
	for i := range t.Parts() {
		part := t.Part(i)
		inner := b.Emit(grammar.OpAccessChain, b.Pointer(grammar.StorageClassOutput, part.ID), pointer, b.ConstInt(int32(i)))
		b.store(inner, part.Type, offset+part.Offset, number)
	}
}

// number returns the value at the start of data, or zero if there is none.
func (b *vertexShader) number(t *analysis.Type, data []byte) ir.ID {
	var bits uint64
	if len(data) > 0 {
		bits = job.Get(data, t.Size)
	}
	switch {
	case t.Scalar.Bits() >= 32:
		return b.Const(t.ID, bits)
	case t.Scalar.IsFloat():
		return b.narrow(t, b.ConstFloat(float32(t.Scalar.ToFloat(bits))))
	}
	return b.Emit(grammar.OpSConvert, t.ID, b.ConstUint(uint32(bits)))
}

func (b *vertexShader) narrow(t *analysis.Type, float ir.ID) ir.ID {
	if t.Scalar.Bits() == 32 {
		return float
	}
	return b.Emit(grammar.OpFConvert, t.ID, float)
}
